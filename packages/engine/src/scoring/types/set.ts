import type { KeyOfType, Question } from '../../pack.ts';
import { jaccardDistance } from '../distances.ts';
import { type Choice, choiceSpelt, choicesOf, labelFormOf, mentionsIn } from '../reading/labels.ts';
import { mayGiveMembers, memberFormsOf, readList } from '../reading/lists.ts';
import { hasNegation, offersAlternative, withoutMarkup } from '../reading/prose.ts';
import type { Reading } from '../reading/reading.ts';
import { statesAnswer } from '../reading/statements.ts';
import { type TypeRules, jsonFormatLine, jsonReply } from '../type-rules.ts';
import { reasonIfEqual } from '../verdict.ts';

const MAX_MEMBER_LENGTH = 500;

export const set: TypeRules<KeyOfType<'set'>, string[]> = {
  traits: { isLiteral: true, hasMembers: true },
  fields: ['accept', 'choices'],
  varietyAdvice: 'Vary the keys, and offer more choices that do not belong.',
  judgeNote: 'The order does not matter, and no member may be missing or added.',
  read: readSet,
  show: (answer, question) =>
    [...new Set(answer.map((member) => labelFormOf(member, question)))].sort().join(', ') || '(none)',
  compare: (answer, expected, task) => reasonIfEqual(distanceOf(answer, expected, task) === 0),
  mayGive: mayGiveMembers,
  distance: distanceOf,
  keyText: (expected) => expected.join(', '),
  replyWith: jsonReply,
  formatLine: () => jsonFormatLine('["<item>", ...]'),
};

function readSet(reply: string, question: Question): Reading<string[]> {
  const reading = readList(reply, question);
  if (!reading.answer) return reading;
  const choices = question.choices?.length ? choicesOf(question) : [];
  const isSpelt = (member: string): boolean => choiceSpelt(member, choices, question) !== undefined;
  // "AC" names two options.
  const members = reading.answer.flatMap((member) => {
    const letters = withoutMarkup(member).split('');
    return choices[0]?.letter && !isSpelt(member) && letters.every(isSpelt) ? letters : [member];
  });
  const answer = members.flatMap((member) => labelsIn(member, choices, question));
  if (reading.strength !== 'inferred' || choices.length === 0) return { ...reading, answer };
  if (members.every(isSpelt) && statesAnswer(reply)) return { answer, strength: 'stated' };
  // Which of a sentence's choices a negation leaves out is known only in English.
  const isInDoubt = members.some((member) => !isSpelt(member) && hasNegation(member) && !/\bnot\b/.test(member));
  return { answer, strength: isInDoubt ? 'weak' : 'inferred' };
}

/** The choices that one member of a list names, or else the member as it was written. */
function labelsIn(member: string, choices: readonly Choice[], question: Question): string[] {
  const spelt = choiceSpelt(member, choices, question);
  if (spelt) return [spelt.label];
  if (/^none(?: of (?:them|these|the above))?$/i.test(member)) return [];
  if (member.length > MAX_MEMBER_LENGTH || member.split(' ').some(offersAlternative)) return [member];
  const named = mentionsIn(member, choices, question).map(({ value }) => value.label);
  return named.length > 0 || (choices.length > 0 && /^(?:but )?not /.test(member)) ? named : [member];
}

function distanceOf(answer: readonly string[], expected: readonly (string | number)[], question: Question): number {
  const [given, wanted] = memberFormsOf(answer, expected, question);
  return jaccardDistance(new Set(given), new Set(wanted));
}
