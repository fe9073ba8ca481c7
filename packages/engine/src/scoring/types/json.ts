import type { JsonObject, KeyOfType, Question } from '../../pack.ts';
import { checkAgainstSchema } from '../json/json-schema.ts';
import { isObject, sortedJson } from '../json/values.ts';
import { type Match, distanceOf, matchValue } from '../json/match-value.ts';
import { exampleOf, fieldPathsOf } from '../json/matchers.ts';
import { closingBracketOf, parseLooseJson, parseStrictJson } from '../reading/loose-json.ts';
import { ownWordsOf } from '../reading/own-words.ts';
import { type TypeRules, jsonFormatLine, jsonReply } from '../type-rules.ts';
import { reasonIfEqual } from '../verdict.ts';

type JsonKey = KeyOfType<'json'>;

/** Each brace that never closes costs a pass over the rest of the reply. */
const MAX_UNCLOSED = 8;

export const json: TypeRules<JsonKey, JsonObject> = {
  traits: { isLiteral: true, hasMatchers: true },
  fields: ['accept'],
  varietyAdvice: 'Vary the values, and leave out fields that are the same in every key.',
  read: (reply, { prompt = '' }) => ({ answer: lastObjectIn(ownWordsOf(reply, prompt)), strength: 'stated' }),
  show: (answer) => sortedJson(unwrapped(answer)),
  compare(answer, expected, task) {
    const { wrongPaths, isUnchecked } = compare(answer, expected, task);
    return isUnchecked ? 'check-not-finished' : reasonIfEqual(wrongPaths.length === 0);
  },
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

/** The format line asks for the object under "answer". */
function unwrapped(object: JsonObject): JsonObject {
  return isObject(object.answer) ? object.answer : object;
}

/** An answer can meet the key and still be one that its schema refuses, as with "High" for the enum value "high". */
function compare(answer: JsonObject | null, expected: JsonObject, task: JsonKey): Match & { isUnchecked?: boolean } {
  if (answer === null) return matchKey(undefined, expected, task);
  // A key may have an "answer" of its own, and the reply's is then no wrapper.
  const readings = 'answer' in expected ? [answer, unwrapped(answer)] : [unwrapped(answer)];
  const match = readings
    .map((reading) => matchKey(reading, expected, task))
    .reduce((best, other) => (distanceOf(other) < distanceOf(best) ? other : best));
  const { response_schema: schema } = task;
  if (!schema || match.wrongPaths.length > 0) return match;

  // The schema may describe the reply with its wrapper, or without.
  const results = [...new Set([unwrapped(answer), answer])].map((value) => checkAgainstSchema(value, schema));
  if (results.some((violations) => violations?.length === 0)) return match;
  if (results.includes(null)) return { ...match, isUnchecked: true };
  return { ...match, wrongPaths: [...new Set(results[0]!.map(({ path }) => path))] };
}

function matchKey(answer: JsonObject | undefined, expected: JsonObject, { scoring = {} }: Question): Match {
  return matchValue(answer, expected, (value) => {
    if (typeof value !== 'string') return JSON.stringify(value);
    const text = value.trim();
    // A number in quotes is that number, except to a program that parses the reply.
    if (!scoring.strict_json && Number.isFinite(Number(text)) && String(Number(text)) === text) return text;
    return JSON.stringify(scoring.case_sensitive ? text : text.toLowerCase());
  });
}
