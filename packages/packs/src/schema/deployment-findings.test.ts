import { expect, test } from 'vitest';
import { packFileOf } from '../pack-file.ts';
import { checkSchema } from './check-schema.ts';

function errorsIn(task, more = {}) {
  const tasks = [{ id: 't', type: 'tool_call', prompt: 'Hello.', expected: [], ...task }];
  const { findings } = checkSchema(packFileOf({ theme: 't', system: 's', tasks, ...more }));
  return findings.filter(({ severity }) => severity === 'error').map(({ message }) => message);
}

const checks = (...expected) => ({ type: 'checks', expected });
const calling = { role: 'assistant', tool_calls: [{ name: 'f' }] };
const result = { role: 'tool', name: 'f', content: '' };

test.each([
  [checks({ contain: 'a' }), 'unknown field "contain"'],
  [checks({ not: true }), 'needs one of contains'],
  [checks({ contains: 'a', equals: 'b' }), 'both "contains" and "equals"'],
  [checks({ any_of: [{ contains: 'a', min: 2 }] }), '"min" has no effect'],
  [checks({ regex: '(?i)a' }), 'Invalid regular expression'],
  [checks({ json: false }), 'must be true or a schema'],
  [checks({ json: { $ref: 'other.json' } }), 'not in the schema'],
  [{ ...checks({ json: true }), accept: [[]] }, '"accept" has no effect'],
  [{ expected: [{ name: 'f', args: {} }] }, 'unknown field "args"'],
  [{ expected: [{ name: 'f', arguments: { a: { $near: 1 } } }] }, '"$near" is miswritten'],
  [{ tools: [{ name: 'f' }, { name: 'f' }] }, 'Two tools'],
  [{ tools: [{ name: 'f', parameters: { type: 'dict' } }] }, '"dict" is not one of the types'],
  [{ history: [calling] }, 'has no result'],
  [{ history: [calling, result, result] }, 'follows no call'],
])('%j is refused', (task, message) => expect(errorsIn(task)).toEqual([expect.stringContaining(message)]));

test('a call with its result needs no text', () => {
  expect(errorsIn({ history: [{ role: 'user', content: 'Hi.' }, calling, result] })).toEqual([]);
});

test("a fault in the pack's own tools is reported once", () => {
  expect(errorsIn({}, { tools: [null] })).toHaveLength(1);
  expect(errorsIn({}, { response_schema: { type: 'dict' } })).toHaveLength(1);
});
