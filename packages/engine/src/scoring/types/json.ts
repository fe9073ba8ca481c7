import type { JsonObject, KeyOfType, Question } from '../../pack.ts';
import { isObject, sortedJson } from '../json/values.ts';
import { type Match, distanceOf, matchValue } from '../json/match-value.ts';
import { exampleOf, fieldPathsOf } from '../json/matchers.ts';
import { closingBracketOf, parseLooseJson, parseStrictJson } from '../reading/loose-json.ts';
import { ownWordsOf } from '../reading/own-words.ts';
import { type TypeRules, jsonFormatLine, jsonReply } from '../type-rules.ts';
import { reasonIfEqual } from '../verdict.ts';

/** Each brace that never closes costs a pass over the rest of the reply. */
const MAX_UNCLOSED = 8;

export const json: TypeRules<KeyOfType<'json'>, JsonObject> = {
  traits: { isLiteral: true, hasMatchers: true },
  fields: ['accept'],
  varietyAdvice: 'Vary the values, and leave out fields that are the same in every key.',
  read(reply, question) {
    const object = lastObjectIn(ownWordsOf(reply, question.prompt ?? ''));
    return { answer: object && isObject(object.answer) ? object.answer : object, strength: 'stated' };
  },
  show: (answer) => sortedJson(answer),
  compare: (answer, expected, task) => reasonIfEqual(compare(answer, expected, task).wrongPaths.length === 0),
  distance: (answer, expected, task) => distanceOf(compare(answer, expected, task)),
  wrongPaths: (answer, expected, task) => compare(answer, expected, task).wrongPaths,
  fieldPaths: (expected) => fieldPathsOf(expected),
  keepsFormat: (reply) => isObject(parseStrictJson(reply)),
  keyText: (expected) => JSON.stringify(expected),
  replyWith: (expected) => jsonReply(exampleOf(expected)),
  formatLine: () => jsonFormatLine('<object>'),
};

function lastObjectIn(text: string): JsonObject | null {
  const opening = /\{\s{0,80}(?:["'}/]|\w{1,80} ?:)/g;
  const objects: string[] = [];
  for (let match, unclosed = 0; unclosed < MAX_UNCLOSED && (match = opening.exec(text));) {
    const end = closingBracketOf(text, match.index, { skipsStrings: true });
    if (end === null) unclosed++;
    else objects.push(text.slice(match.index, (opening.lastIndex = end + 1)));
  }
  return objects.slice(-MAX_UNCLOSED).map(parseLooseJson).findLast(isObject) ?? null;
}

function compare(answer: JsonObject | null, expected: JsonObject, { scoring = {} }: Question): Match {
  return matchValue(answer ?? undefined, expected, (value) => {
    if (typeof value !== 'string') return JSON.stringify(value);
    const text = value.trim();
    // A number in quotes is that number, except to a program that parses the reply.
    if (!scoring.strict_json && Number.isFinite(Number(text)) && String(Number(text)) === text) return text;
    return JSON.stringify(scoring.case_sensitive ? text : text.toLowerCase());
  });
}
