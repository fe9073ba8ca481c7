import { expect, test } from 'vitest';
import { journalEntryFormat } from './journal.ts';

const migrate = (kind, value) =>
  journalEntryFormat.parse({ version: 2, id: 'a', after: null, kind, seconds: 1, value }, 'a journal').value;

test('a reply of version 2 keeps its calls, and its signed reasoning in order', () => {
  const thinking = { type: 'reasoning', text: 'Hm.', providerOptions: { anthropic: { signature: 's' } } };
  const call = { id: 'c1', name: 'bash', input: { command: 'ls' } };
  const content = [thinking, { type: 'tool-call', toolCallId: 'c1', toolName: 'bash', input: call.input }];
  expect(migrate('reply', { text: '', toolUse: { toolCalls: [call], content } })).toEqual({
    text: '',
    toolCalls: [call],
    parts: [thinking, { type: 'tool-call', ...call }],
  });
});

test('the other steps of version 2 keep their meaning', () => {
  const malformed = { text: '', toolUse: { toolCalls: [], content: [], isUnparsed: true } };
  expect(migrate('reply', malformed)).toMatchObject({ hasMalformedCall: true });
  expect(migrate('reply', { text: 'Approve.' })).toEqual({ text: 'Approve.', toolCalls: [] });
  expect(migrate('reply', null)).toBeNull();
  expect(migrate('tool', { text: 'a.txt' })).toEqual({ text: 'a.txt' });
});
