import { join } from 'node:path';
import { plainRequest } from '@swarph/models';
import { folder } from '@swarph/tooling';
import { expect, test, vi } from 'vitest';
import { withKeys } from '../call.ts';
import { readLedger } from './ledger-file.ts';
import { recordOf } from './record.ts';
import { openReplyStore } from './reply-store.ts';

const USAGE = { tokensIn: 1, tokensThought: 0, tokensOut: 1, estimated: false };

function scene({ isUncached = false } = {}) {
  const [home, ledger] = [folder(), join(folder(), 'ledger.jsonl')];
  const model = { spec: { id: 'm', backend: 'b', label: 'm' }, endpoint: 'e', price: null, isUncached };
  const calls = withKeys(
    ['a', 'b', 'c'].map((taskId) => ({ model, taskId, repeat: 0, request: plainRequest({ prompt: taskId }) })),
  );
  /** One command, which saves `text` for the first `saves` of its missing calls. Gives the replies that it replayed. */
  function command(text, { saves = Infinity, truncated = false, latencyMs = 1, ...options } = {}) {
    vi.setSystemTime(Date.now() + 1000);
    const defaults = { home, ledger, isLedgerKept: true, useCache: true, readOnly: false, warn: () => {} };
    const store = openReplyStore({ ...defaults, ...options });
    const replayed = new Map();
    const missing = store.replay(calls, ({ taskId }, { reply }) => replayed.set(taskId, reply));
    store.prepareFor(missing);
    const completion = { text, toolCalls: [], truncated, usage: USAGE, costUsd: 0 };
    for (const call of missing.slice(0, saves)) store.save(call, recordOf(call, completion, latencyMs));
    store.close();
    return calls.map((call) => (missing.includes(call) ? null : replayed.get(call.taskId)));
  }
  return { command, ledger };
}

const NO_LEDGER = { ledger: undefined, isLedgerKept: false };

test('a reply is found in the cache or in the ledger, and each gets into the ledger once', () => {
  const { command, ledger } = scene();
  command('cached', { ...NO_LEDGER, saves: 1 });
  expect(command('new')).toEqual(['cached', null, null]);
  expect(command('unused', { home: folder() })).toEqual(['cached', 'new', 'new']);
  expect([...readLedger(ledger)]).toHaveLength(3);
});

test('the replies of a model that is not cached are not replayed from a ledger either', () => {
  const { command, ledger } = scene({ isUncached: true });
  command('old');
  expect(command('new')).toEqual([null, null, null]);
  expect([...readLedger(ledger)].at(-1).reply).toBe('new');
});

test.each([[{}], [NO_LEDGER]])('--no-cache asks again, and the run that resumes it gets no older reply', (where) => {
  const { command } = scene();
  command('old', where);
  expect(command('new', { ...where, useCache: false, saves: 1 })).toEqual([null, null, null]);
  expect(command('newer', where)).toEqual(['new', null, null]);
  expect(command('unused', where)).toEqual(['new', 'newer', 'newer']);
});

test("--no-cache without the ledger leaves the ledger's replies alone", () => {
  const { command } = scene();
  command('old');
  command('new', { ...NO_LEDGER, useCache: false });
  expect(command('unused')).toEqual(['old', 'old', 'old']);
});

test("a batch's cut reply that an earlier release stored is asked again", () => {
  const { command } = scene();
  command('The answer is 7. But let me check', { truncated: true, latencyMs: null });
  expect(command('whole')).toEqual([null, null, null]);
});
