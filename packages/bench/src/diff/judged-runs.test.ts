import { join } from 'node:path';
import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { makeControls } from '../judging/judge-prompt.ts';
import { RUBRIC_CONTROLS } from '../judging/rubric.ts';
import { runPack } from '../run/run-pack.ts';
import { diffRuns } from './diff-runs.ts';
import { rescore } from './rescore.ts';

const tasks = ['Oslo', 'Lima', 'Rome'].map((city, n) => ({
  id: `t${n}`,
  type: 'text',
  prompt: `${n}`,
  expected: city,
}));
const pack = { theme: 't', system: 's', tasks };
const model = { label: 'm', answer: ({ prompt }) => `It is ${tasks[prompt].expected}.` };
const run = (options, given = pack) => runPack(given, { env: { SWARPH_HOME: folder({}) }, ...options });
const verdictsIn = ({ detail }) => detail.m.map(({ correct }) => correct);

/** Passes the controls, and is `onLima` on the second task. */
function judgeThat(onLima) {
  function answer({ prompt }) {
    const control = makeControls(tasks).find((each) => each.prompt === prompt);
    if (control) return control.expected ? 'correct' : 'incorrect';
    return prompt.includes('Lima') ? onLima() : 'correct';
  }
  return { label: 'judge', answer };
}

test('a run whose judge failed its controls does not pass the gate', async () => {
  const before = await run({ models: [model], judge: judgeThat(() => 'correct') });
  const after = await run({ models: [model], judge: { label: 'judge', answer: () => 'correct' } });
  expect([diffRuns(before, before).outcome, diffRuns(before, after).outcome]).toEqual(['passed', 'not-run']);
});

test('runs under different judges get no verdict, unless no judge decided a reply', async () => {
  const judge = judgeThat(() => 'correct');
  const before = await run({ models: [model], judge });
  const stricter = await run({ models: [model], judge: { ...judgeThat(() => 'incorrect'), label: 'other' } });
  for (const after of [stricter, await run({ models: [model] })]) {
    const errors = [expect.stringContaining('the same --judge')];
    expect(diffRuns(before, after)).toMatchObject({ outcome: 'not-run', errors, models: [] });
  }
  const models = [{ label: 'm', answer: ({ prompt }) => tasks[prompt].expected }];
  expect(diffRuns(await run({ models, judge }), await run({ models })).outcome).toBe('passed');
});

test('a reply that the judge never saw is unsure in a replay too', async () => {
  const ledger = join(folder({}), 'ledger.jsonl');
  const judge = judgeThat(() => Promise.reject(new Error('offline')));
  expect(verdictsIn(await run({ models: [model], judge, ledger }))).toEqual([true, null, true]);
  expect(verdictsIn(await run({ replies: ledger }))).toEqual([true, null, true]);
});

async function scoredTwice(given, options) {
  const file = join(folder({ 'p.json': JSON.stringify(given) }), 'p.json');
  let texts;
  const report = await run({ ...options, onTexts: (saved) => (texts = saved) }, file);
  return [report, rescore(report, texts, [file])];
}

test('scoring again keeps what the judge left unsure, and the wording of the run', async () => {
  const models = [{ ...model, system: 'Be brief.', template: '{{prompt}}' }];
  const [report, again] = await scoredTwice(pack, { models, judge: judgeThat(() => 'unsure') });
  expect(verdictsIn(again)).toEqual([true, null, true]);
  expect(again.board).toEqual(report.board);
});

test('scoring again keeps the partial credit of criteria', async () => {
  const expected = [{ rubric: 'Names a city.' }, { contains: 'Lima' }];
  const given = { ...pack, scoring: { partial_credit: true }, tasks: [{ ...tasks[0], type: 'checks', expected }] };
  const answer = ({ prompt }) =>
    RUBRIC_CONTROLS.some((control) => control.prompt === prompt && !control.expected) ? 'unmet' : 'met';
  const reports = await scoredTwice(given, { models: [model], judge: { label: 'judge', answer } });
  expect(reports.map(({ detail }) => detail.m[0].distance)).toEqual([0.5, 0.5]);
});
