import { plainRequest } from '@swarph/models';
import { expect, test } from 'vitest';
import { taskRequest } from './task-request.ts';

test('a task of plain text makes the request that stored replies were keyed by', () => {
  const task = { prompt: 'And now?', history: [{ role: 'user', content: 'Hi.' }] };
  expect(taskRequest(task, { system: 'Be brief.' })).toEqual(plainRequest({ ...task, system: 'Be brief.' }));
});

test('each result in the history answers the call of its name', () => {
  const history = [
    { role: 'assistant', content: '', tool_calls: [{ name: 'a' }, { name: 'b', arguments: { n: 1 } }] },
    { role: 'tool', name: 'b', content: 'B' },
    { role: 'tool', name: 'a', content: 'A' },
  ];
  const [calls, ...results] = taskRequest({ prompt: 'Next?', history }, {}).messages.slice(0, 3);
  const [a, b] = calls.parts;
  expect([a.id === b.id, b.input]).toEqual([false, { n: 1 }]);
  expect(results.map(({ parts }) => parts[0].callId)).toEqual([b.id, a.id]);
});
