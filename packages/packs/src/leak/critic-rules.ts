// The findings of a model that reads the tasks. `@swarph/bench` asks it.
import type { Task } from '@swarph/engine';
import type { JsonPath } from '../finding.ts';
import type { RuleEntry } from '../structure/rule.ts';
import { originOf, readText, spansOf, wordsOf } from '../structure/text.ts';
import { TAKE_IT_OUT } from './mention-rules.ts';

export const CRITIC_RULES = {
  leak: { id: 'leak/critic', advice: TAKE_IT_OUT },
  defect: { id: 'schema/critic', advice: 'Add what is missing, or list the other answer in "accept".' },
  unsure: { id: 'leak/critic-unsure', advice: 'Read these tasks yourself, or name a stronger --critic-model.' },
} as const satisfies Record<string, Pick<RuleEntry, 'id' | 'advice'>>;

/** A passage of a task, as the task spells it. */
export interface Passage {
  /** From the task, or `['system']`. */
  field: JsonPath;
  offset: number;
  text: string;
}

/** Where a quote appears. Its words must match, and its case, spacing and punctuation need not. */
export function findPassage(quote: string, task: Task, system: string = ''): Passage | undefined {
  const wanted = wordsOf(readText(quote).folded);
  const fields: [JsonPath, string][] = [
    [['prompt'], task.prompt],
    ...(task.history ?? []).map(({ content }, turn): [JsonPath, string] => [['history', turn, 'content'], content]),
    [['system'], system],
  ];
  for (const [field, original] of fields) {
    // A mark such as a tick has no words.
    const exact = quote.trim() === '' ? -1 : original.indexOf(quote.trim());
    if (wanted.length === 0 && exact >= 0) return { field, offset: exact, text: quote.trim() };
    const text = readText(original);
    const words = spansOf(text.folded);
    const line = ` ${words.map((word) => word.text).join(' ')} `;
    const at = wanted.length > 0 ? line.indexOf(` ${wanted.join(' ')} `) : -1;
    if (at < 0) continue;
    const first = line.slice(0, at + 1).split(' ').length - 2;
    const [start, end] = [words[first]!.start, words[first + wanted.length - 1]!.end].map((place) =>
      originOf(text, place),
    );
    return { field, offset: start!, text: original.slice(start, end) };
  }
  return undefined;
}
