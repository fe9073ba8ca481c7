import { join } from 'node:path';
import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { estimateRun, runPack } from './run-pack.ts';

const taskOf = (id, more) => ({ id, type: 'checks', prompt: id, expected: [{ contains: 'Friday' }], ...more });
const packOf = (...tasks) => ({ theme: 't', system: 's', tasks });
const working = { label: 'app', answer: () => 'On Friday.' };
const env = () => ({ SWARPH_HOME: folder({}) });

test('a run names the tasks that lost assertions on import', async () => {
  const pack = packOf(taskOf('a'), taskOf('b', { meta: { not_imported: ['"python"'] } }));
  const { warnings } = await runPack(pack, { env: env(), models: [working] });
  expect(warnings.join()).toContain('Import left assertions out of 1 task (b)');
});

test('a replay names the replies that a later run did not renew', async () => {
  const [pack, ledger] = [packOf(taskOf('a'), taskOf('b')), join(folder({}), 'ledger.jsonl')];
  const broken = {
    label: 'app',
    answer: ({ prompt }) => (prompt === 'a' ? 'Soon.' : Promise.reject(new Error('down'))),
  };
  async function recordAndReplay(model) {
    await runPack(pack, { env: env(), models: [model], ledger });
    return (await runPack(pack, { env: env(), replies: ledger })).warnings.join();
  }
  expect(await recordAndReplay(working)).toBe('');
  expect(await recordAndReplay(broken)).toContain('app was recorded again, but not for b');
});

test("a dry run counts the judge's calls on criteria", async () => {
  const pack = packOf(taskOf('a', { expected: [{ rubric: 'Is kind.' }, { rubric: 'Is brief.' }] }));
  const options = { env: env(), models: [working], judge: { ...working, label: 'judge' }, repeats: 3 };
  expect((await estimateRun(pack, options)).warnings.join()).toContain('up to 6 calls on rubric criteria');
});
