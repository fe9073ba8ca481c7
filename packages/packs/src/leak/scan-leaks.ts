import { quote } from '@swarph/base';
import type { Pack, Task } from '@swarph/engine';
import type { Finding } from '../finding.ts';
import { isAllowedToLeak, isExtractive, listWaivers } from './waivers.ts';

const ANNOUNCED = /\b(?:answer|solution|result|expected|correct)(?: is|"?:) *["[$]*([^\n]{1,400})/gi;
const ANOTHER_FOLLOWS = /^(?:\w|[.,/]\d|"? *(?:or\b|if\b|[,|/]))/;
const ADVICE = 'Remove the passage, or waive it with meta.allow_leak: "reason" on the task.';

/** The leak gate: finds text that gives a task's answer away, and lists the waivers. */
export function scanLeaks(pack: Pack): Finding[] {
  const findings = listWaivers(pack);
  for (const [index, task] of pack.tasks.entries()) {
    if (isAllowedToLeak(task) || isExtractive(pack, task)) continue;
    const match = [...task.prompt.matchAll(ANNOUNCED)].find(([, rest = '']) => startsWithAnswer(rest, task));
    if (!match) continue;
    findings.push({
      rule: 'leak/stated-answer',
      severity: 'error',
      task_id: task.id,
      message: `The prompt states the answer: ${quote(match[0])}`,
      advice: ADVICE,
      path: ['tasks', index, 'prompt'],
      offset: match.index,
    });
  }
  return findings;
}

function startsWithAnswer(text: string, { expected }: Task): boolean {
  const answer = Array.isArray(expected) ? expected.join(', ') : String(expected);
  return text.toLowerCase().startsWith(answer.toLowerCase()) && !ANOTHER_FOLLOWS.test(text.slice(answer.length));
}
