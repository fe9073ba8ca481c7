import type { Member, Question } from '../../pack.ts';
import { AND, lazyPattern } from './cues.ts';
import { labelFormOf } from './labels.ts';
import { parseLooseJson } from './loose-json.ts';
import { withoutAsides } from './own-words.ts';
import { edgesOf, sentencesIn, withoutMarkup } from './prose.ts';
import { NOTHING_READ, type Reading } from './reading.ts';
import { type Statement, statementsIn, statesAnswer } from './statements.ts';
import { placesOf, wordsIn } from './words.ts';

const MAX_MEMBERS = 10_000;

const LIST_ITEM = /^\s{0,8}(?:\d{1,4}[.):]|[-*•])\s+(.+)/;
const SEPARATOR = /->|=>|[>→<;\n、，；،]|,(?!\d{3}\b)/;
const lastJoint = lazyPattern(` (?:and (?:then|finally)|then|${AND}) `, 'u');
const LEADING_WORD = /^(?:(?:and|then|finally|followed by) )+/i;

/** The members of the list that a reply gives, as they were written. */
export function readList(reply: string, question: Question): Reading<string[]> {
  for (const statement of statementsIn(reply, question)) {
    const answer = listIn(statement);
    if (statement.source === 'field' && !statement.isOneOfSeveral) return { answer, strength: 'stated' };
    if (!answer) continue;
    return { answer, strength: statement.isOneOfSeveral ? 'weak' : 'inferred' };
  }
  return NOTHING_READ;
}

function listIn({ source, text }: Statement): string[] | null {
  const isProse = source === 'whole' || source === 'announced';
  const bare = withoutMarkup(isProse ? withoutAsides(text) : text);
  const parsed = /^\[[^[\]]*\]$/.test(bare) || source === 'field' ? parseLooseJson(bare) : undefined;
  if (Array.isArray(parsed)) return parsed.some((member) => typeof member === 'object') ? null : parsed.map(String);

  const lines = bare.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('```'));
  const isItem = (line: string): boolean => LIST_ITEM.test(line);
  const lastItem = lines.findLastIndex(isItem);
  const endsWithChain = lastItem < lines.length - 1 && /[>→].*[>→]|:.*,.*,/.test(lines.at(-1)!.slice(0, 500));
  if (lastItem >= 0 && !endsWithChain) {
    const firstItem = lines.findLastIndex((line, at) => at < lastItem && !isItem(line)) + 1;
    return lines.slice(firstItem, lastItem + 1).map((line) => LIST_ITEM.exec(line)![1]!.trim());
  }
  const arePlainLines = lines.length > 1 && lines.every((line) => !/[,>→]|[.:!?]$/.test(line));
  if (arePlainLines) return lines.map((line) => line.trim());
  if (source === 'field' || source === 'marked') return splitList(bare);

  // A list may be longer than the part of prose that is read.
  const parts = lines.length === 1 && !bare.includes('. ') ? lines : sentencesIn(bare);
  const sentence = source === 'announced' ? parts[0] : (parts.findLast((part) => SEPARATOR.test(part)) ?? parts.at(-1));
  return splitList(withoutMarkup(withoutIntroduction(sentence ?? '')));
}

function withoutIntroduction(sentence: string): string {
  const colon = Math.max(sentence.lastIndexOf(': '), sentence.lastIndexOf('：'), sentence.lastIndexOf('】'));
  return colon >= 0 ? sentence.slice(colon + 1) : sentence.replace(/^[^>→]{0,200} (?:is|are|be) /, '');
}

function splitList(text: string): string[] | null {
  const parts = (/^\([^()]*\)$/.test(text) ? text.slice(1, -1) : text.replace(/^[[{]|[\]}]$/g, '')).split(
    SEPARATOR,
    MAX_MEMBERS,
  );
  const members = [...parts.slice(0, -1), ...parts.at(-1)!.split(lastJoint())]
    .map((member) => member.trim().replace(LEADING_WORD, ''))
    .filter((member) => member !== '');
  return members.length > 0 ? members : null;
}

/** The forms of an answer's members and of a key's. A remark after a member, as in "ant (2 mm)", is dropped. */
export function memberFormsOf(
  answer: readonly string[],
  expected: readonly (string | number)[],
  question: Question,
): [given: string[], wanted: string[]] {
  const formOf = (member: string | number): string => labelFormOf(withoutMarkup(String(member)), question);
  const wanted = expected.map(formOf);
  const known = new Set(wanted);
  const given = answer.map((member) =>
    known.has(formOf(member)) ? formOf(member) : formOf(member.split(/ [-–—(]|: /, 1)[0]!),
  );
  // Members that only spaces part, or that hold a separator themselves, are split as the key splits them.
  const wordsOf = (members: readonly string[]): string =>
    members.join(' ').replaceAll(',', '').split(lastJoint()).join(' ');
  if (given.length !== wanted.length && wordsOf(given) === wordsOf(wanted)) return [wanted, wanted];
  return [given.length === 1 && !known.has(given[0]!) ? given[0]!.split(' ') : given, wanted];
}

/** Whether a reply names every member of a key, and the list that was read lacks one or may not be its answer. */
export function mayGiveMembers(
  { text, answer }: { text: string; answer: readonly string[] | null },
  expected: readonly Member[],
  question: Question,
): boolean {
  const [given, wanted] = memberFormsOf(answer ?? [], expected, question);
  const words = wordsIn(edgesOf(text));
  const namesAll = wanted.every((member) => placesOf(wordsIn(member), words).length > 0);
  const holdsAll = wanted.every((member) => given.includes(member));
  const isOnlyList = statesAnswer(text) || sentencesIn(text).length <= given.length + 1;
  return namesAll && !(holdsAll && isOnlyList && wanted.length + given.length > 1);
}
