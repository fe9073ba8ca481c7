import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { addPack } from '../add-pack.ts';
import { runPack } from './run-pack.ts';

const png = (content: string) => Buffer.from(`\x89PNG\r\n\x1a\n${content}`, 'latin1');
const urlOf = (content: string) => `data:image/png;base64,${png(content).toString('base64')}`;

function project(task: object) {
  const tasks = [{ id: 't', type: 'numeric', prompt: 'How many? $&', expected: 3, ...task }];
  const cwd = folder({ 'p.json': { theme: 'shapes', system: 'Look.', tasks } });
  writeFileSync(join(cwd, 'a.png'), png('a'));
  const asked = [];
  const app = { label: 'app', answer: (request) => (asked.push(request), '3') };
  const options = { env: { SWARPH_HOME: folder() } };
  return { cwd, file: join(cwd, 'p.json'), ledger: join(cwd, 'ledger.jsonl'), app, asked, options };
}

test('an image is sent, is kept for pages, and is part of the question', async () => {
  const { cwd, file, ledger, app, asked, options } = project({ images: ['a.png'] });
  let texts;
  const run = () =>
    runPack(file, { ...options, ledger, models: [{ ...app, cache: true }], onTexts: (t) => (texts = t) });
  const first = await run();
  await run();
  expect(texts.tasks[0].images).toEqual([{ name: 'a.png', url: urlOf('a') }]);
  writeFileSync(join(cwd, 'a.png'), png('b'));
  await expect(runPack(file, { ...options, replies: ledger })).rejects.toThrow('stale');
  const [before, after] = [first, await run()].map(({ fingerprints }) => fingerprints[0]);
  expect(asked.map(({ images }) => images)).toEqual([[urlOf('a')], [urlOf('b')]]);
  expect([after.question === before.question, after.key === before.key]).toEqual([false, true]);
});

test("an installed pack's images still fit its recorded replies", async () => {
  const { file, ledger, app, options } = project({ images: ['a.png'] });
  await runPack(file, { ...options, ledger, models: [app] });
  const { written } = await addPack(file, { ...options, packsDir: folder() });
  expect((await runPack(written[0], { ...options, replies: ledger })).board[0].accuracy).toBe(1);
});

test('the judge sees the image, and its verdict is replayed', async () => {
  const { file, ledger, options } = project({ type: 'text', expected: 'a red circle', images: ['a.png'] });
  const answer = ({ prompt, images }) =>
    images[0] === urlOf('a') || prompt.endsWith('Candidate answer: "a red circle"') ? 'correct' : 'incorrect';
  const models = [{ label: 'app', answer: () => 'A crimson ring.' }];
  const live = await runPack(file, { ...options, ledger, models, judge: { label: 'judge', answer } });
  const replayed = await runPack(file, { ...options, replies: ledger });
  for (const { detail } of [live, replayed]) expect(detail.app).toMatchObject([{ correct: true, by_judge: true }]);
});

test('each variant has its own template and system text, live and recorded', async () => {
  const { file, ledger, app, asked, options } = project({});
  const template = '{{ prompt }} Use {{context}}.';
  let texts;
  const models = [app, { ...app, label: 'new', template, system: 'Count.' }];
  const { warnings } = await runPack(file, { ...options, ledger, models, onTexts: (t) => (texts = t) });
  expect(asked.map(({ prompt }) => prompt)).toEqual(['How many? $&', 'How many? $& Use {{context}}.']);
  expect(texts.variants).toEqual({ new: { system: 'Count.', template } });
  expect(warnings.join()).toContain('{{context}}');

  await expect(runPack(file, { ...options, replies: ledger })).rejects.toThrow('stale');
  const recorded = { replies: ledger, recordedSystems: ['Count.'], recordedTemplates: [template] };
  expect((await runPack(file, { ...options, ...recorded })).ok).toBe(true);
  await expect(runPack(file, { ...options, models: [{ ...app, template: 'Hi' }] })).rejects.toThrow('no {{prompt}}');
});
