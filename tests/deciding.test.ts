import { describe, expect, test } from 'vitest';
import { diffRuns, runPack } from '../packages/library/src/index.ts';
import {
  answer,
  byName,
  chatServer,
  cleanEnv,
  folder,
  productIn,
  products,
  rightAnswer,
  swarph,
} from '../tooling/src/index.ts';

const quietly = () => ({ env: cleanEnv(folder()) });
const indexIn = (prompt) => Number(/What is (\d+)/.exec(prompt)[1]) - 11;
/** An application that is right on the tasks whose index passes. */
const application = (label, isRight) => ({
  label,
  answer: ({ prompt }) => String(isRight(indexIn(prompt)) ? productIn(prompt) : 0),
});
const accuracies = ({ board }) => Object.fromEntries(board.map(({ label, accuracy }) => [label, accuracy]));

test('each system text makes a row, and a ranking that flips between them is named', async () => {
  const { env } = await chatServer((call) =>
    call.body.messages[0].content === call.model ? rightAnswer(call) : answer(0),
  );
  const cwd = folder({ 'p.json': products(20), 'a.txt': 'a\r\n', 'b.txt': 'b' });
  const args = 'bench run --pack p.json --models a,b --system a.txt --system b.txt --json'.split(' ');
  const { json } = await swarph(args, { cwd, env });
  expect(accuracies(json)).toEqual({ 'a (a.txt)': 1, 'b (b.txt)': 1, 'a (b.txt)': 0, 'b (a.txt)': 0 });
  expect(json.warnings.join()).toMatch(/flips/);
});

test('a function is never cached unless asked, and one that throws did not run', async () => {
  const options = quietly();
  let calls = 0;
  const counting = { label: 'app', answer: () => String(++calls) };
  for (const cache of [false, false, true, true])
    await runPack(products(3), { ...options, models: [{ ...counting, cache }] });
  expect(calls).toBe(9);
  const { ok, board } = await runPack(products(3), {
    ...options,
    models: [{ label: 'app', answer: () => Promise.reject(new Error('down')) }],
  });
  expect([ok, board[0].accuracy, board[0].rank]).toEqual([false, null, null]);
});

test('a run stops once it is decided, and the rest comes later with no call made twice', async () => {
  const { env, calls } = await chatServer(byName);
  const options = { models: 'bad,good', env: cleanEnv(folder(), env) };
  const { stopping, board, pairs } = await runPack(products(200), { ...options, untilDecided: true });
  expect([stopping.decided, stopping.calls, board[0].label, pairs[0].significant]).toEqual([
    true,
    calls.length,
    'good',
    true,
  ]);
  expect(calls.length).toBeLessThan(100);
  await runPack(products(200), options);
  expect(calls).toHaveLength(400);
});

test('the cheapest model within the margin is named only once that is shown', async () => {
  const pack = products(300);
  const repliesOf = (model, cost_usd, misses) =>
    pack.tasks.map(({ id, expected }, index) => ({
      model,
      task_id: id,
      cost_usd,
      reply: String(index < misses ? 0 : expected),
    }));
  const replies = [...repliesOf('dear', 0.01, 0), ...repliesOf('cheap', 0.001, 3)];
  const within = async (margin) => (await runPack(pack, { ...quietly(), replies, margin })).good_enough;
  expect(await within(0.05)).toMatchObject({ label: 'cheap', share_saved: 0.9 });
  expect(await within(0.02)).toMatchObject({ label: 'dear', undecided: { label: 'cheap' } });
});

describe('the merge gate', () => {
  const pack = products(200);
  pack.tasks = pack.tasks.map((task, index) => ({
    ...task,
    meta: { class: index < 10 ? 'rare' : 'usual', must_pass: index === 50 },
  }));
  const run = (isRight) => runPack(pack, { ...quietly(), models: [application('app', isRight)] });
  const usually = (index) => index % 9 > 0 || index < 10;

  test.each([
    ['noise', (index) => index % 9 !== 1 || index < 10, {}, undefined],
    ['a class that collapses', (index) => index >= 10 && index % 9 !== 1, {}, 'The class "rare" fell'],
    ['a task that must pass', (index) => usually(index) && index !== 50, {}, 'must pass'],
    ['a floor', usually, { minAccuracy: 0.95 }, 'below --min-accuracy'],
    ['noise, under a margin', (index) => index % 9 !== 1 || index < 10, { margin: 0.01 }, 'not shown to be within'],
  ])('%s', async (_, isRight, options, failure) => {
    const { outcome, models } = diffRuns(await run(usually), await run(isRight), options);
    expect([outcome, models[0].failures]).toEqual(
      failure ? ['rejected', [expect.stringContaining(failure)]] : ['passed', []],
    );
  });
});
