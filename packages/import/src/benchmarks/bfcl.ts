// The Berkeley Function Calling Leaderboard's single-turn categories, by the rules of its AST checker.
import { isRecord, quote } from '@swarph/base';
import type { JsonObject, JsonValue, NamedCall, Tool } from '@swarph/engine';
import { isMessageList, readChat } from '../chat.ts';
import { RowError } from '../diagnostics.ts';
import { type Cell, textOf } from '../table.ts';
import type { Benchmark } from './benchmark.ts';

/** BFCL names types as Python does. `any` has no type. */
const JSON_TYPES = new Map<unknown, string | undefined>([
  ['dict', 'object'],
  ['float', 'number'],
  ['tuple', 'array'],
  ['any', undefined],
  ...['object', 'number', 'array', 'string', 'integer', 'boolean'].map((type) => [type, type] as const),
]);

/** By the category in a row's id. */
const REFUSED: [category: RegExp, reason: string][] = [
  [/^(?:simple_)?java(?:script)?$/, 'its arguments are Java or JavaScript source code, which only BFCL can parse'],
  [/^(?:multi_turn|memory|web_search|exec|rest)/, 'BFCL scores it by running the calls, and a pack runs nothing'],
  [/^live_relevance$/, 'any call to any tool is right, which a key cannot say'],
];

/** Among a parameter's accepted values, this one means that it may be left out. */
const LEFT_OUT = '';

export const bfcl: Benchmark = {
  name: 'BFCL',
  headings: ['id', 'question', 'function'],
  scoring: { loose_arguments: true },
  convert(field) {
    const id = textOf(field('id'));
    const category = id.replace(/_[\d-]+$/, '');
    const refused = REFUSED.find(([pattern]) => pattern.test(category));
    if (refused) throw new RowError(`the category ${category} cannot come over: ${refused[1]}.`);

    const tools = listOf(field('function')).map(readTool);
    const calls = listOf(field('ground_truth'));
    if (calls.length === 0 && !category.endsWith('irrelevance')) {
      throw new RowError('it has no "ground_truth". Give the file from possible_answer with --keys FILE.');
    }
    const expected = calls.map((call) => readCall(call, tools));
    const key = { type: 'tool_call', tools, expected } as const;
    return { id, ...readChat(readTurn(field('question'))), key, meta: { class: category } };
  },
};

function listOf(cell: Cell): JsonValue[] {
  return cell === '' ? [] : [cell].flat();
}

function readTurn(question: Cell): JsonObject[] {
  if (typeof question === 'string' && question !== '') return [{ role: 'user', content: question }];
  if (isMessageList(question)) return question;
  const [turn, ...later] = listOf(question);
  if (later.length > 0) throw new RowError('the question has several turns, each scored by running its calls.');
  if (!isMessageList(turn)) throw new RowError('"question" is not a list of messages.');
  return turn;
}

function readTool(value: JsonValue): Tool {
  if (!isRecord(value) || typeof value.name !== 'string')
    throw new RowError(`the function ${quote(value)} has no name.`);
  const { name, description, parameters } = value;
  return { name, description: textOf(description), parameters: toJsonSchema(isRecord(parameters) ? parameters : {}) };
}

/** `optional` is BFCL's own keyword, and says nothing that `required` does not. */
function toJsonSchema(given: JsonObject): JsonObject {
  const { type, properties, items, optional: _optional, ...rest } = given;
  if (type !== undefined && !JSON_TYPES.has(type)) throw new RowError(`the type ${quote(type)} has no form in JSON.`);
  const jsonType = JSON_TYPES.get(type);
  const convert = (schema: JsonValue): JsonValue => (isRecord(schema) ? toJsonSchema(schema) : schema);
  return {
    ...(jsonType && { type: jsonType }),
    ...rest,
    ...(isRecord(properties) && { properties: mapFields(properties, convert) }),
    ...(items !== undefined && { items: convert(items) }),
  };
}

function readCall(call: JsonValue, tools: readonly Tool[]): NamedCall {
  const [entry, ...others] = isRecord(call) ? Object.entries(call) : [];
  if (!entry || others.length > 0 || !isOptionsByField(entry[1])) {
    throw new RowError(`the key ${quote(call)} is not a function's name with a list of values for each parameter.`);
  }
  const [name, parameters] = entry;
  const schema = tools.find((tool) => tool.name === name)?.parameters ?? {};
  const required = [schema.required ?? []].flat();
  // The checker refuses a parameter that the function lacks, so an optional one of those must be left out.
  const known = Object.entries(parameters).filter(
    ([parameter, options]) => schemaOfField(schema, parameter) !== undefined || !options.includes(LEFT_OUT),
  );
  const wanted = known.map(([parameter, options]) => [
    parameter,
    toMatcher(options, schemaOfField(schema, parameter), required.includes(parameter)),
  ]);
  return { name, arguments: Object.fromEntries(wanted) };
}

function toMatcher(options: readonly JsonValue[], schema: JsonValue | undefined, isRequired: boolean): JsonValue {
  const given = options.filter((option) => option !== LEFT_OUT).map((option) => toWanted(option, schema));
  const values = given.length > 0 ? given : [LEFT_OUT];
  const value = values.length === 1 ? values[0]! : { $any_of: values };
  return options.includes(LEFT_OUT) && !isRequired ? { $optional: value } : value;
}

/** The fields of an object have lists of accepted values, as parameters do. */
function toWanted(value: JsonValue, schema: JsonValue | undefined): JsonValue {
  if (Array.isArray(value)) return value.map((item) => toWanted(item, isRecord(schema) ? schema.items : undefined));
  if (!isOptionsByField(value)) return value;
  return mapFields(value, (options, name) => toMatcher(options, schemaOfField(schema, name), false));
}

function isOptionsByField(value: JsonValue): value is Record<string, JsonValue[]> {
  return isRecord(value) && Object.values(value).every((options) => Array.isArray(options));
}

function schemaOfField(schema: JsonValue | undefined, name: string): JsonValue | undefined {
  const properties = isRecord(schema) ? schema.properties : undefined;
  return isRecord(properties) && Object.hasOwn(properties, name) ? properties[name] : undefined;
}

function mapFields<Value>(
  object: Record<string, Value>,
  convert: (value: Value, name: string) => JsonValue,
): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, convert(value, name)]));
}
