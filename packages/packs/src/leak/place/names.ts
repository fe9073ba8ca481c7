import type { Place, Subject } from '../subject.ts';
import { REACH, originalOf } from '../text/text.ts';
import { isTalk } from '../text/vocabulary.ts';

const NAME = /^[A-Z]\S*(?: [A-Z]\S*){0,2}$/;
/** A capital within a sentence, or at its start before a verb. */
const CAPITALISED = /(?<=[a-z,] )[A-Z][a-z]+|^[A-Z][a-z]+(?= (?:is|was|has|and|beat|\w+ed)\b)/g;

export function isName(written: string): boolean {
  return NAME.test(written);
}

/** Among other names, which the question does not give, the answer is one candidate of several. */
export function hasOtherNames({ text, isAsked }: Subject, { mention, sentence }: Place): boolean {
  if (!isName(originalOf(text, mention))) return false;
  const before = originalOf(text, { start: Math.max(sentence.line.start, mention.start - REACH), end: mention.start });
  const after = originalOf(text, { start: mention.end, end: Math.min(sentence.line.end, mention.end + REACH) });
  const names = `${before}it${after}`.match(CAPITALISED) ?? [];
  return names.map((name) => name.toLowerCase()).some((name) => !isTalk(name) && !isAsked(name));
}
