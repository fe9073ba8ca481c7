// A key that asks for what the model is told not to give.
import { isRecord, quote } from '@swarph/base';
import {
  type JsonObject,
  type JsonValue,
  type SchemaViolation,
  type Task,
  type Tool,
  acceptedKeysOf,
  callsOf,
  checkAgainstSchema,
  examplesOf,
  rulesOf,
} from '@swarph/engine';
import type { Example, Hit, Rule } from '../structure/rule.ts';

const BOOK_TABLE: Tool = {
  name: 'book',
  parameters: { type: 'object', properties: { seats: { type: 'integer' } }, required: ['seats'] },
};

function booking(name: string, wanted: JsonObject): Example {
  return {
    type: 'tool_call',
    prompt: 'Book a table for 4.',
    tools: [BOOK_TABLE],
    expected: [{ name, arguments: wanted }],
  };
}

export const keyAgainstSchema: Rule = {
  id: 'schema/key-against-schema',
  description:
    "The key calls a tool that is not offered, or has values that the tool's schema or `response_schema` rejects. " +
    "It is a warning if only some of a matcher's alternatives are rejected.",
  advice: 'Correct the key or the schema. A model that keeps to the schema cannot give this key.',
  examples: {
    flagged: [
      booking('book', { seats: '4' }),
      booking('reserve', { seats: 4 }),
      booking('book', {}),
      booking('book', { seats: 4, terrace: true }),
      booking('book', { seats: { $any_of: [4, 'four'] } }),
      booking('book', { seats: { $optional: 4 } }),
      {
        type: 'json',
        prompt: 'What do 3 pens at 4 cost?',
        expected: { sum: 12 },
        response_schema: { required: ['total'] },
      },
    ],
    clean: [booking('book', { seats: 4 }), booking('book', { seats: { $ignore: true } })],
  },
  find: ({ task }) => [task, ...acceptedKeysOf(task)].flatMap((key) => [...checkCalls(key), ...checkResponse(key)]),
};

/** With no tools in the pack, they are an application's own. */
function checkCalls(task: Task): Hit[] {
  const { tools } = task;
  if (!tools) return [];
  return callsOf(task).flatMap(({ name, arguments: wanted = {} }): Hit[] => {
    const tool = tools.find((each) => each.name === name);
    if (!tool) return [{ severity: 'error', message: `The key calls ${quote(name)}, which is not among the tools.` }];
    // A model cannot know of a parameter that the tool does not list.
    const { parameters = { properties: {} } } = tool;
    const schema = 'properties' in parameters ? { unevaluatedProperties: false, ...parameters } : parameters;
    return checkKey(wanted, schema, `The schema of ${quote(name)}`);
  });
}

function checkResponse(task: Task): Hit[] {
  const { expected, response_schema: schema } = task;
  if (!schema || !rulesOf(task).traits.hasMatchers || !isRecord(expected)) return [];
  // A reply may hold the object under "answer".
  const isWrapped = isRecord(schema.properties) && 'answer' in schema.properties && !('answer' in expected);
  return checkKey(isWrapped ? { answer: expected } : expected, schema, '"response_schema"');
}

function checkKey(wanted: JsonValue, schema: JsonObject, whose: string): Hit[] {
  // An ignored value is tried both as left out and as null, and only a fault that both have is the key's.
  const [leftOut, asNull] = [undefined, null].map((ignored) =>
    examplesOf(wanted, ignored).map((example) => checkAgainstSchema(example ?? {}, schema) ?? []),
  );
  const byExample = leftOut!.map((violations, place) => violations.filter((each) => isAmong(asNull![place]!, each)));
  const [first] = byExample.flat();
  if (!first) return [];
  const certain = byExample
    .flat()
    .find(({ path }) => byExample.every((others) => others.some((each) => each.path === path)));
  const { path, keyword, message } = certain ?? first;
  const why = keyword === 'false' ? 'It is not in the schema.' : message;
  const what = `${certain ? 'the key' : 'an alternative in the key'}${path && ` at ${quote(path)}`}`;
  return [{ severity: certain ? 'error' : 'warning', message: `${whose} rejects ${what}. ${why}` }];
}

function isAmong(violations: readonly SchemaViolation[], { path, message }: SchemaViolation): boolean {
  return violations.some((each) => each.path === path && each.message === message);
}
