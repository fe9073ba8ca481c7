// How to get the replies that a file lacks.
import { shellWord } from '@swarph/base';
import type { ModelAnswers } from './model-answers.ts';

const MOST_TASKS_NAMED = 10;
const FLAG_OF_SETTING = new Map([
  ['temperature', '--temperature'],
  ['max_tokens', '--max-tokens'],
  ['reasoning_effort', '--reasoning-effort'],
  ['pin_providers', '--pin-providers'],
]);

export interface MissingReplies extends Pick<ModelAnswers, 'spec' | 'settings' | 'system' | 'template'> {
  /** Absent if the pack was given as an object. */
  packFile?: string;
  /** The providers file that was named, which may define the model's backend. */
  providers?: string;
  /** Absent unless the replies are in a file that swarph wrote. */
  ledger?: string;
  taskIds: readonly string[];
  repeats: number;
}

/** Gives a command only where it can be run as it is. A ledger resumes, so only the missing replies are paid for. */
export function recordingAdvice(missing: MissingReplies): string {
  const { spec, settings, system, template, packFile, providers, ledger, taskIds, repeats } = missing;
  if (ledger === undefined) return `Add replies of ${spec.label} to the current prompts.`;
  // Replies under other settings would replace the recorded ones, and not add to them.
  const given = Object.entries(settings ?? {});
  const hasFlags = given.every(([name]) => FLAG_OF_SETTING.has(name)) && (system ?? template) === undefined;
  if (packFile === undefined || spec.backend === 'function' || !hasFlags) {
    return `To record what is missing, repeat the run that wrote ${ledger}.`;
  }
  const words = [
    ['--pack', packFile, '--models', `${spec.id}:${spec.backend}:${spec.label}`],
    given.flatMap(([name, value]) => [FLAG_OF_SETTING.get(name)!, String(value)]),
    repeats > 1 ? ['--repeats', String(repeats)] : [],
    taskIds.length <= MOST_TASKS_NAMED ? ['--tasks', taskIds.join(',')] : [],
    providers === undefined ? [] : ['--providers', providers],
    ['--ledger', ledger],
  ].flat();
  return `Record what is missing with \`swarph bench run ${words.map(shellWord).join(' ')}\`.`;
}
