import type { JsonObject, JsonValue, KeyOfType, Question } from '../../pack.ts';
import { closingBracketOf, parseLooseJson, parseStrictJson } from '../reading/loose-json.ts';
import { ownWordsOf } from '../reading/own-words.ts';
import { type TypeRules, jsonFormatLine, jsonReply } from '../type-rules.ts';
import { reasonIfEqual } from '../verdict.ts';

/** Each brace that never closes costs a pass over the rest of the reply. */
const MAX_UNCLOSED = 8;

export const json: TypeRules<KeyOfType<'json'>, JsonObject> = {
  traits: { isLiteral: true },
  read(reply, question) {
    const object = lastObjectIn(ownWordsOf(reply, question.prompt ?? ''));
    return { answer: object && isObject(object.answer) ? object.answer : object, strength: 'stated' };
  },
  show: (answer) =>
    JSON.stringify(answer, (_, value: JsonValue) => (isObject(value) ? withSortedFields(value) : value)),
  compare: (answer, expected, task) => reasonIfEqual(distanceOf(answer, expected, task) === 0),
  distance: distanceOf,
  keepsFormat: (reply) => isObject(parseStrictJson(reply)),
  keyText: (expected) => JSON.stringify(expected),
  replyWith: jsonReply,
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

/** The share of values, by their path, that are wrong, missing or extra. */
function distanceOf(answer: JsonObject, expected: JsonObject, question: Question): number {
  const [given, wanted] = [new Map(leavesOf(answer, '', question)), new Map(leavesOf(expected, '', question))];
  const paths = new Set([...given.keys(), ...wanted.keys()]);
  return [...paths].filter((path) => given.get(path) !== wanted.get(path)).length / paths.size;
}

function leavesOf(value: JsonValue, path: string, question: Question): [path: string, form: string][] {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (entries.length > 0) {
    const step = (name: string): string => (Array.isArray(value) ? `[${name}]` : JSON.stringify(name));
    return entries.flatMap(([name, member]) => leavesOf(member, path + step(name), question));
  }
  if (typeof value !== 'string') return [[path, JSON.stringify(value)]];
  const { case_sensitive: isCaseSensitive, strict_json: isStrict } = question.scoring ?? {};
  const text = value.trim();
  // A number in quotes is that number, except to a program that parses the reply.
  if (!isStrict && Number.isFinite(Number(text)) && String(Number(text)) === text) return [[path, text]];
  return [[path, JSON.stringify(isCaseSensitive ? text : text.toLowerCase())]];
}

function isObject(value: JsonValue | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function withSortedFields(object: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1)));
}
