// Unsure replies stay in the total, never pass a gate, and are settled by a judge.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runReportFormat } from '../packages/bench/src/index.ts';
import { diffRuns, runPack, validatePack } from '../packages/library/src/index.ts';
import { ROOT, chatServer, cleanEnv, folder, products } from '../tooling/src/index.ts';

const quietly = () => ({ env: cleanEnv(folder()) });
const sentence = (id, meta) => ({
  id,
  type: 'text',
  prompt: `Why is there ${id}?`,
  expected: `It is water from the air that makes ${id}.`,
  meta,
});
const packOf = (sums, sentences) => ({ ...products(1), tasks: [...products(sums).tasks, ...sentences] });
const sentences = (count) => Array.from({ length: count }, (_, i) => sentence(`fog${i}`));
const REWORDED = 'Water in the air condenses.';
/** Each task gets its key, unless `replyTo` gives another reply. */
const repliesOf = (pack, replyTo = () => undefined, model = 'm') =>
  pack.tasks.map((task, i) => ({ model, task_id: task.id, reply: replyTo(task, i) ?? String(task.expected) }));
const run = (pack, replyTo, options) => runPack(pack, { ...quietly(), replies: repliesOf(pack, replyTo), ...options });
const reword = ({ type }) => (type === 'text' ? REWORDED : undefined);

describe('the board', () => {
  test('gives a range, and a warning says what settles it', async () => {
    const { ok, board, warnings, detail } = await run(packOf(6, sentences(2)), reword);
    expect([ok, board[0].accuracy, board[0].unsure, board[0].accuracy_interval[1]]).toEqual([true, 0.75, 0.25, 1]);
    expect(warnings).toEqual([expect.stringMatching(/^2 replies are unsure.*--judge/)]);
    expect(detail.m.map(({ reason }) => reason).slice(-3)).toEqual([undefined, 'sentence-key', 'sentence-key']);
  });

  test('is not ok if it is mostly unsure', async () => {
    const { ok, errors } = await run(packOf(2, sentences(6)), reword);
    expect([ok, errors]).toEqual([false, [expect.stringContaining('m (75.0%)')]]);
  });

  test('drops no model for its unsure replies', async () => {
    const pack = packOf(100, sentences(60));
    const replies = [...repliesOf(pack, undefined, 'exact'), ...repliesOf(pack, reword, 'reworded')];
    const { stopping, pairs } = await runPack(pack, { ...quietly(), replies, untilDecided: true });
    expect([stopping.decided, pairs[0].significant, pairs[0].unsure]).toEqual([false, false, true]);
  });
});

describe('the merge gate', () => {
  const mixed = packOf(80, sentences(20));
  const pack = { ...mixed, tasks: mixed.tasks.map((task) => ({ ...task, meta: { class: 'one' } })) };
  const rewordFirst = (count) => (_, i) => (i >= 80 && i < 80 + count ? REWORDED : undefined);
  const outcomeOf = async (before, after, options) =>
    diffRuns(await run(pack, before), await run(pack, after), options).outcome;

  test.each([
    ['a few unsure replies', undefined, rewordFirst(2), {}, 'passed'],
    ['a fall that rests on unsure replies', undefined, rewordFirst(15), {}, 'not-run'],
    ['a fall that they may hide', rewordFirst(15), (task, i) => (i < 15 ? '0' : undefined), {}, 'not-run'],
    ['a fall either way', undefined, (task, i) => (i < 15 ? '0' : rewordFirst(3)(task, i)), {}, 'rejected'],
    ['a floor inside the range', rewordFirst(15), rewordFirst(15), { minAccuracy: 0.9 }, 'not-run'],
    ['a floor below the range', rewordFirst(15), rewordFirst(15), { minAccuracy: 0.8 }, 'passed'],
  ])('%s', async (_, before, after, options, outcome) => {
    expect(await outcomeOf(before, after, options)).toBe(outcome);
  });

  test('gives no verdict if over a fifth of the tasks are unsure', async () => {
    const report = await run(packOf(7, sentences(3)), reword);
    expect(diffRuns(report, report)).toMatchObject({
      outcome: 'not-run',
      errors: [expect.stringMatching(/fifth.*--judge/)],
    });
  });

  test.each([
    ['is unsure', [sentence('rain', { must_pass: true })], reword],
    ['was removed', [], undefined],
    ['has a new key', [{ ...sentence('rain'), expected: 'Clouds' }], undefined],
  ])('gives no verdict if a task that must pass %s', async (_, tasks, replyTo) => {
    const before = await run(packOf(20, [sentence('rain', { must_pass: true })]));
    const diff = diffRuns(before, await run(packOf(20, tasks), replyTo));
    expect(diff).toMatchObject({ outcome: 'not-run', errors: [expect.stringMatching(/must pass.*rain/)] });
  });

  test('counts the tasks on one passage as one', async () => {
    const passage = (ship) => `The ship ${ship} sailed on to another harbour, and then to a third, `.repeat(4);
    const tasks = products(80).tasks.map((task, i) => ({ ...task, prompt: `${passage(i % 8)}\n${task.prompt}` }));
    const onPassages = { ...products(1), tasks };
    const after = await run(onPassages, (_, i) => (i % 8 === 0 ? '0' : undefined));
    expect(diffRuns(await run(onPassages), after).models[0].verdict).toBe('unproven');
  });
});

test.each([
  [0.3, 'pass'],
  [0.2, 'not-run'],
  [0.05, 'fail'],
])('a calibration bound of %d, on distances of 0.125 to 0.25, gives %s', async (most, status) => {
  const pack = packOf(7, sentences(1));
  const calibration = { model: 'm', task_ids: pack.tasks.map(({ id }) => id), expected_mean_distance_max: most };
  const replies = repliesOf(pack, (task, i) => (i === 0 ? '0' : reword(task)));
  const { gates } = await validatePack({ ...pack, meta: { calibration } }, { ...quietly(), replies, offline: true });
  expect(gates.calibration).toBe(status);
});

describe('a judge', () => {
  const pack = {
    theme: 'weather',
    system: 'Explain.',
    tasks: ['rain', 'snow', 'hail', 'mist'].map((id) => sentence(id)),
  };
  const fieldIn = (prompt, title) => JSON.parse(new RegExp(`^${title} answer: (.*)`, 'm').exec(prompt)[1]);
  /** It passes the key and "Moisture", and cannot make up its mind on "Perhaps". */
  function verdictOn({ prompt }) {
    const candidate = fieldIn(prompt, 'Candidate');
    if (candidate.startsWith('Perhaps')) return 'PARTIALLY CORRECT';
    const isRight = candidate === fieldIn(prompt, 'Reference') || candidate.startsWith('Moisture');
    return JSON.stringify({ verdict: isRight ? 'correct' : 'incorrect' });
  }
  const judge = { label: 'mine', answer: verdictOn };
  const REPLIES = { rain: 'Moisture falls.', snow: 'Spirits send it.', hail: 'Perhaps water in the air.' };
  const replyTo = ({ id }) => REPLIES[id];
  const verdictsIn = ({ detail }) => Object.values(detail)[0].map(({ correct }) => correct);

  test('may be a function, and anything but a verdict leaves a reply unsure', async () => {
    const report = await run(pack, replyTo, { judge });
    expect([report.judge, verdictsIn(report)]).toEqual(['mine', [true, false, null, true]]);
    expect(report.detail.m.map(({ by_judge }) => by_judge)).toEqual([true, true, undefined, undefined]);
  });

  test.each([{}, { partial_credit: true }])(
    'gets every text reply but the listed answers, under %j',
    async (scoring) => {
      const replies = ['Oslo', 'It is Oslo, in Sweden.', 'Moisture town', 'Moisture'];
      const tasks = replies.map((_, i) => ({
        id: `t${i}`,
        type: 'text',
        prompt: `City ${i}?`,
        expected: 'Oslo',
        reject: ['Moisture'],
      }));
      const report = await run({ ...pack, scoring, tasks }, (_, i) => replies[i], { judge });
      expect(report.detail.m.map(({ distance }) => distance)).toEqual([0, 1, 0, 1]);
    },
  );

  test.each([true, false])(
    'is sent a schema if it takes one (%s), and replays from the ledger',
    async (takesSchema) => {
      const { env, calls } = await chatServer((call) => {
        if (call.model === 'app')
          return { content: replyTo({ id: /there (\w+)/.exec(call.prompt)[1] }) ?? 'Moisture.' };
        return call.body.response_format && !takesSchema ? { status: 400 } : { content: verdictOn(call) };
      });
      const ledger = join(folder(), 'ledger.jsonl');
      const live = await runPack(pack, { models: 'app', judge: 'judge', ledger, env: cleanEnv(folder(), env) });
      expect([live.ok, verdictsIn(live)]).toEqual([true, [true, false, null, true]]);
      expect(Boolean(calls.at(-1).body.response_format)).toBe(takesSchema);
      expect(verdictsIn(await runPack(pack, { ...quietly(), replies: ledger }))).toEqual(verdictsIn(live));
    },
  );

  test('that passes everything fails its controls, and decides nothing', async () => {
    const { ok, errors, detail } = await run(pack, replyTo, { judge: { label: 'kind', answer: () => 'correct' } });
    expect([ok, errors[0]]).toEqual([false, expect.stringContaining('failed 9 of 12 controls')]);
    expect(detail.m.filter(({ by_judge }) => by_judge)).toEqual([]);
  });
});

describe('what engine 2 stored', () => {
  const stored = (name) => join(ROOT, 'tests/fixtures/engine-2', name);

  test('a run that left tasks out keeps its scores, and passes no gate', () => {
    const report = runReportFormat.read(stored('unjudged-run.json'));
    expect(report).toMatchObject({ version: 3, left_out: ['rain', 'hail'], board: [{ accuracy: 1, unsure: null }] });
    expect(report.detail).toEqual(JSON.parse(readFileSync(stored('unjudged-run.json'), 'utf8')).detail);
    const unmoved = { ...report, pack: { ...report.pack, file: null } };
    expect(diffRuns(unmoved, unmoved).outcome).toBe('not-run');
  });

  test("a ledger's judge still decides", async () => {
    const { ok, board, judge } = await runPack(stored('pack.json'), { ...quietly(), replies: stored('ledger.jsonl') });
    expect([ok, judge, board[0].accuracy, board[0].unsure]).toEqual([true, 'j (judge)', 0.6667, 0]);
  });

  test("a run that is scored again keeps its judge's verdicts", async () => {
    const old = JSON.parse(readFileSync(stored('judged-run.json'), 'utf8'));
    const moved = { ...old, recorded: stored('ledger.jsonl'), pack: { ...old.pack, file: stored('pack.json') } };
    expect(diffRuns(moved, moved)).toMatchObject({
      outcome: 'passed',
      warnings: [expect.stringContaining('scored again')],
      models: [{ after: 0.3333, unsure_after: 0 }],
    });
  });
});
