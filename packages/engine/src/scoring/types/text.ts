import type { AnswerKey, KeyOfType } from '../../pack.ts';
import { textDistance } from '../distances.ts';
import { withoutAsides } from '../reading/own-words.ts';
import { edgesOf } from '../reading/prose.ts';
import { NOTHING_READ } from '../reading/reading.ts';
import { statementsIn } from '../reading/statements.ts';
import { wordsIn } from '../reading/words.ts';
import type { TypeRules } from '../type-rules.ts';
import { compareWithKey, isSentence, mentionsPhrase } from '../whole-key.ts';

type TextKey = KeyOfType<'text'>;

/** "The answer is in the second act: ..." announces nothing, so a long announcement is read with what led to it. */
const MAX_ANNOUNCED_LENGTH = 200;

export const text: TypeRules<TextKey, string> = {
  traits: { isLiteral: true, isProse: true },
  fields: ['accept', 'reject'],
  varietyAdvice: 'Vary the keys, and word them differently from their prompts.',
  read(reply, question) {
    const statements = statementsIn(reply, question);
    const [first] = statements;
    const statement =
      first?.source === 'announced' && first.text.length > MAX_ANNOUNCED_LENGTH ? statements.at(-1) : first;
    const answer = edgesOf(statement?.text.trim() ?? '');
    if (!statement || answer === '') return NOTHING_READ;
    if (statement.isOneOfSeveral) return { answer, strength: 'weak' };
    const isCutFromProse =
      statement.source === 'announced' || (statement.source === 'whole' && statement.text !== answer);
    return { answer, strength: isCutFromProse ? 'inferred' : 'stated' };
  },
  show: (answer, { scoring }) =>
    (scoring?.case_sensitive ? answer : answer.toLowerCase()).replace(/\s+/g, ' ').replace(/\.$/, ''),
  compare(whole, expected, task) {
    if (isSameText(whole, expected, task)) return 'whole-key';
    const answer = withoutAsides(whole);
    if (isSameText(answer, expected, task)) return 'whole-key';
    const rejected = task.reject ?? [];
    if (rejected.some((wrong) => isSameText(answer, wrong, task))) return 'rejected';
    const reason = compareWithKey(answer, expected, task);
    // "York" may be rejected beside the key "New York", and is then no evidence against a reply that has the key.
    const isRejected = (wrong: string): boolean =>
      !mentionsPhrase(expected, wrong, task) && compareWithKey(answer, wrong, task) === 'whole-key';
    return rejected.some(isRejected) ? 'rejected' : reason;
  },
  mayGive: ({ text: words }, expected, task) => isSentence(expected) || mentionsPhrase(words, expected, task),
  distance: textDistance,
  keepsFormat: () => true,
  needsJudge: ({ expected, accept = [] }) => 2 * [expected, ...accept].filter(isSentence).length > 1 + accept.length,
  keyText: (expected) => expected,
  replyWith: (expected) => expected,
  formatLine: () => 'Reply with the answer only.',
};

/** Whether a reply to a text task is nothing more than the key or an `accept`, so that no judge need see it. */
export function isBareKey(task: AnswerKey, reply: string): boolean {
  return task.type === 'text' && [task.expected, ...(task.accept ?? [])].some((key) => isSameText(reply, key, task));
}

function isSameText(a: string, b: string, { scoring }: TextKey): boolean {
  const formOf = (written: string): string =>
    wordsIn(written, { isCaseSensitive: scoring?.case_sensitive })
      .map(({ form }) => form)
      .join(' ') || written.trim();
  return a.length < 2 * b.length + 20 && formOf(a) === formOf(b);
}
