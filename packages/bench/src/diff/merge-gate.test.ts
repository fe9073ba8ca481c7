import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { runPack } from '../run/run-pack.ts';
import { diffRuns } from './diff-runs.ts';

test.each([
  ['numeric', 100_000, '100001', 'rejected'],
  ['text', 'Oslo to Lima', 'Lima to Oslo', 'not-run'],
])(
  'under partial credit, a %s task that must pass is not met by a near miss',
  async (type, expected, miss, outcome) => {
    const tasks = [{ id: 't', type, prompt: 'What was booked?', expected, meta: { must_pass: true } }];
    const pack = { theme: 't', system: 's', scoring: { partial_credit: true }, tasks };
    const run = (reply) =>
      runPack(pack, { env: { SWARPH_HOME: folder({}) }, replies: [{ model: 'm', task_id: 't', reply }] });
    expect(diffRuns(await run(String(expected)), await run(miss)).outcome).toBe(outcome);
  },
);
