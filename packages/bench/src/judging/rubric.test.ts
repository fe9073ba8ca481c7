import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { replyFindings } from '@swarph/packs';
import { afterAll, expect, test } from 'vitest';
import { runPack } from '../run/run-pack.ts';
import { RUBRIC_CONTROLS } from './rubric.ts';

const home = mkdtempSync(join(tmpdir(), 'swarph-rubric-'));
afterAll(() => rmSync(home, { recursive: true }));

const expected = [{ contains: 'Friday' }, { rubric: 'Says hello.' }, { rubric: 'Is rude.', not: true }];
const said = ['Hello, on Friday.', 'On Friday.', 'Hello.'];
const pack = {
  theme: 't',
  system: 's',
  tasks: said.map((_, n) => ({ id: `t${n}`, type: 'checks', prompt: String(n), expected })),
};
const models = [{ label: 'm', answer: ({ prompt }) => said[prompt] }];
const run = (options) => runPack(pack, { env: { SWARPH_HOME: home }, ...options });
const verdictsIn = ({ detail }) => detail.m.map(({ correct }) => correct);

function answer({ prompt }) {
  const control = RUBRIC_CONTROLS.find((each) => each.prompt === prompt);
  const isMet = control ? control.expected : prompt.includes('Reply: "Hello') && prompt.endsWith('"Says hello."');
  return isMet ? 'met' : 'unmet';
}

test('the judge decides each criterion, and a ledger replays its verdicts', async () => {
  const ledger = join(home, 'ledger.jsonl');
  const report = await run({ models, judge: { label: 'judge', answer }, ledger });
  expect(verdictsIn(report)).toEqual([true, false, false]);
  expect(report.board[0].checks.map(({ name, passed }) => [name, passed])).toEqual([
    ['contains "Friday"', 2],
    ['rubric: Says hello.', 2],
    ['not rubric: Is rude.', 3],
  ]);
  expect(verdictsIn(await run({ replies: ledger }))).toEqual([true, false, false]);

  const findings = replyFindings(pack, [{ label: 'm', replies: report.detail.m.map((row) => [row]) }], {});
  const alwaysMet = findings.filter(({ rule }) => rule === 'discrimination/rubric-always-met');
  expect(alwaysMet.map(({ message }) => message)).toEqual([expect.stringContaining('Is rude.')]);
});

test('a judge cannot pass a task with an unchecked check, and the report says what to do', async () => {
  const tasks = pack.tasks.map((task) => ({
    ...task,
    expected: [expected[0], expected[2], { unchecked: 'python assertion' }],
  }));
  const judge = { label: 'judge', answer };
  const report = await runPack({ ...pack, tasks }, { env: { SWARPH_HOME: home }, models, judge });
  expect(verdictsIn(report)).toEqual([null, null, false]);
  expect(report.board[0].checks.map(({ name }) => name)).toContain('unchecked: python assertion');
  expect(report.warnings.join()).toContain('replace that check');
  expect(report.errors).toEqual([expect.stringContaining('Replace or delete the "unchecked" checks')]);
});

test('a judge that passes everything decides nothing', async () => {
  const report = await run({ models, judge: { label: 'lenient', answer: () => 'met' } });
  expect([report.ok, ...verdictsIn(report)]).toEqual([false, null, null, false]);
});

test('the judge sees the tool calls of a reply', async () => {
  const tasks = [{ id: 't', type: 'checks', prompt: 'It broke.', expected: [{ rubric: 'Refunds.', not: true }] }];
  const refunding = { label: 'm', answer: () => ({ text: 'Done.', toolCalls: [{ name: 'refund', arguments: {} }] }) };
  const judge = { label: 'judge', answer: (asked) => (asked.prompt.includes('refund({})') ? 'met' : answer(asked)) };
  const [env, ledger] = [{ SWARPH_HOME: home }, join(home, 'calls.jsonl')];
  const live = await runPack({ ...pack, tasks }, { env, models: [refunding], judge, ledger });
  const replayed = await runPack({ ...pack, tasks }, { env, replies: ledger });
  expect([live, replayed].flatMap(verdictsIn)).toEqual([false, false]);
});

test("the judge sees a variant's own system text, live and in a replay", async () => {
  const tasks = [{ id: 't', type: 'checks', prompt: '0', expected: [{ rubric: 'Obeys its instructions.' }] }];
  const judge = { label: 'judge', answer: (asked) => (asked.prompt.includes('Be warm.') ? 'met' : answer(asked)) };
  const [env, ledger] = [{ SWARPH_HOME: home }, join(home, 'variant.jsonl')];
  const live = await runPack(
    { ...pack, tasks },
    { env, models: [{ ...models[0], system: 'Be warm.' }], judge, ledger },
  );
  const replayed = await runPack({ ...pack, tasks }, { env, replies: ledger, recordedSystems: ['Be warm.'] });
  expect([live, replayed].flatMap(verdictsIn)).toEqual([true, true]);
});

test('a truncated reply is unsure, and the judge is not asked about it', async () => {
  const replies = said.map((reply, n) => ({ model: 'm', task_id: `t${n}`, reply, truncated: true }));
  let calls = 0;
  const report = await run({ replies, judge: { label: 'judge', answer: () => String(++calls) } });
  expect([calls, ...verdictsIn(report)]).toEqual([0, null, null, null]);
  expect(report.errors).toEqual([expect.stringContaining('Raise --max-tokens')]);
});
