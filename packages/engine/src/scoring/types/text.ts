import type { AnswerKey, KeyOfType } from '../../pack.ts';
import { textDistance } from '../distances.ts';
import { edgesOf } from '../reading/prose.ts';
import { statementsIn } from '../reading/statements.ts';
import { wordsIn } from '../reading/words.ts';
import { matchOf } from '../short-answers.ts';
import type { TypeRules } from '../type-rules.ts';

type TextKey = KeyOfType<'text'>;

const CLAUSE_WORD =
  /\b(?:is|are|was|were|has|have|had|do|does|did|can|cannot|could|will|would|may|should|must|not|you|it|they|there)\b|^(?:It|You|They|There|Nothing|No,|Yes,) /;

export const text: TypeRules<TextKey, string> = {
  read(reply, question) {
    // "The answer is in the second act: ..." announces nothing, so a long announcement is read with what led to it.
    const statements = statementsIn(reply, question);
    const statement =
      statements[0]?.source === 'announced' && statements[0].text.length > 200 ? statements.at(-1) : statements[0];
    return edgesOf(statement?.text.trim() ?? '') || null;
  },
  show: (answer, { scoring }) =>
    (scoring?.case_sensitive ? answer : answer.toLowerCase()).replace(/\s+/g, ' ').replace(/\.$/, ''),
  matches(answer, expected, task) {
    if (isSameText(answer, expected, task)) return true;
    const rejected = task.reject ?? [];
    if (rejected.some((wrong) => isSameText(answer, wrong, task))) return false;
    if (needsJudge(task)) return null;
    const match = matchOf(answer, expected, task);
    // "York" may be rejected beside the key "New York", and the reverse.
    const isRejected = (wrong: string): boolean =>
      matchOf(answer, wrong, task) === 'phrase' && !(match === 'phrase' && matchOf(expected, wrong, task) === 'phrase');
    return match !== null && !rejected.some(isRejected);
  },
  distance: textDistance,
  strictDistance: textDistance,
  keepsFormat: () => true,
  needsJudge,
  keyText: (expected) => expected,
  replyWith: (expected) => expected,
  formatLine: () => 'Reply with the answer only.',
};

/** Whether a reply to a text task is nothing more than the key or an `accept`, so that no judge need see it. */
export function isBareKey(task: AnswerKey, reply: string): boolean {
  return task.type === 'text' && [task.expected, ...(task.accept ?? [])].some((key) => isSameText(reply, key, task));
}

/** Shared words cannot tell a sentence from its opposite. One short right answer among sentences does not change that. */
function needsJudge({ expected, accept = [], reject = [] }: TextKey): boolean {
  const answers = [expected, ...accept, ...reject];
  return 2 * answers.filter(isSentence).length > answers.length || (isSentence(expected) && reject.length > 0);
}

/** A name or a title has capitals, however long it is. */
function isSentence(key: string): boolean {
  const words = key.trim().split(/\s+/);
  const inLowerCase = words.filter((word) => /^\p{Ll}/u.test(word)).length;
  return inLowerCase >= 8 || (words.length >= 4 && inLowerCase >= 2 && CLAUSE_WORD.test(key));
}

function isSameText(a: string, b: string, { scoring }: TextKey): boolean {
  const formOf = (written: string): string =>
    wordsIn(written, { isCaseSensitive: scoring?.case_sensitive })
      .map(({ form }) => form)
      .join(' ') || written.trim();
  return a.length < 2 * b.length + 20 && formOf(a) === formOf(b);
}
