import { expect, test } from 'vitest';
import { historyOf } from './history.ts';

const VERDICTS = {
  '+': { correct: true, distance: 0 },
  '-': { correct: false, distance: 1 },
  '?': { correct: null, distance: null },
  '!': { correct: null, distance: null, error: 'refused' },
};

/** A character for each task: right, wrong, unsure, no reply, or a space for a task that the run lacks. */
function run(id, replies, { system = 's', hash = 'h', edits = {} } = {}) {
  const tasks = replies.split('').flatMap((mark, index) => (mark === ' ' ? [] : { id: `t${index}`, mark }));
  const report = {
    pack: { hash },
    board: [{ label: 'm', system_hash: system, settings: {} }],
    detail: { m: tasks.map((task) => ({ task_id: task.id, weight: 1, error: null, ...VERDICTS[task.mark] })) },
    fingerprints: tasks.map((task) => ({ id: task.id, key: 'k', question: 'q', ...edits[task.id] })),
  };
  return { id, report };
}

const modelsOf = ({ runs }) => runs.map(({ models }) => models[0]);

test('tasks that were added, or whose key was edited, count in no run', () => {
  const grown = run('new', '++?-+++', { hash: 'other', edits: { t4: { key: 'other' } } });
  const history = historyOf('p', [grown, run('old', '+----')]);
  expect(history).toMatchObject({
    tasks: 4,
    runs: [
      { id: 'old', changes: [] },
      { id: 'new', changes: ['pack'] },
    ],
  });
  expect(modelsOf(history)).toMatchObject([
    { accuracy: 0.25, unsure: 0 },
    { accuracy: 0.5, unsure: 0.25 },
  ]);
});

test('a small sample is left out and named, even when it is the newest', () => {
  const history = historyOf('p', [run('sample', '++'), run('b', '+++---'), run('a', '++++++')]);
  expect(history).toMatchObject({ tasks: 6, left_out: [{ id: 'sample' }] });
});

test('a model that lacks a reply has no accuracy', () => {
  expect(modelsOf(historyOf('p', [run('b', '+++!'), run('a', '++--')]))).toMatchObject([
    { accuracy: 0.5 },
    { accuracy: null },
  ]);
});

test('a change of a prompt is marked once, where it happens', () => {
  const edited = { system: 'other', edits: { t0: { question: 'other' } } };
  const { runs } = historyOf('p', [run('c', '++', edited), run('b', '++', edited), run('a', '++')]);
  expect(runs.map(({ changes, models }) => [...changes, ...models[0].changes])).toEqual([
    [],
    ['prompts', 'system prompt'],
    [],
  ]);
});
