import { expect, test } from 'vitest';
import { itemsOf } from './items.ts';

const task = (id, prompt, extra = {}) => ({ id, prompt, type: 'numeric', expected: 1, ...extra });
const groupsOf = (...tasks) => itemsOf(tasks).map(({ group }) => group);

test('copies of one prompt are one unit', () => {
  expect(groupsOf(task('b', 'One?'), task('c', 'Two?'), task('a', 'One?\n'))).toEqual(['a', undefined, 'a']);
});

test('the same prompt after other turns is another question', () => {
  const after = (content) => ({ history: [{ role: 'user', content }] });
  const tasks = [task('a', 'Why?', after('x')), task('b', 'Why?', after('y')), task('c', 'Why?', after('x'))];
  expect(groupsOf(...tasks, task('d', 'Why?'))).toEqual(['a', undefined, 'a', undefined]);
});

test('a copy joins the groups that hold it', () => {
  const within = (group) => ({ meta: { group } });
  const tasks = [task('d', 'P', within(1)), task('c', 'Q', within('1')), task('b', 'R', within(2))];
  expect(groupsOf(...tasks)).toEqual(['c', 'c', undefined]);
  expect(groupsOf(...tasks, task('a', 'Q', within(2)))).toEqual(['a', 'a', 'a', 'a']);
});

const passage = (name) =>
  Array.from({ length: 6 }, (_, day) => `On day ${day} the ship ${name} sailed on to another harbour.`).join(' ');
const unitCount = (tasks) => new Set(itemsOf(tasks).map(({ id, group }) => group ?? id)).size;
const tasksWith = (count, write, extra) => Array.from({ length: count }, (_, i) => task(`t${i}`, write(i), extra?.(i)));

test.each([
  ['before the question', (i) => `${passage(i % 4)}\n\nWhere was it on day ${i}?`, 4],
  ['after the question, on its line', (i) => `Where was it on day ${i}? ${passage(i % 4)}`, 4],
  ['under one instruction', (i) => `${passage('Example')}\n${passage(i % 4)}\nDay ${i}?`, 4],
  ['in Chinese', (i) => `${`第${i % 4}号船在那一天驶向了另一个港口`.repeat(5)}。第${i}天它在哪里？`, 4],
  ['that every task has', (i) => `${passage('Example')}\nWhat is ${i} squared?`, 20],
  ['that is a short remark', (i) => `This is about ship ${i % 4}.\nWhat is ${i} squared?`, 20],
])('a passage %s', (_, write, units) => {
  const tasks = tasksWith(20, write);
  expect(unitCount(tasks)).toBe(units);
  expect(itemsOf(tasks.toReversed()).toReversed()).toEqual(itemsOf(tasks));
});

test('examples that hundreds of tasks share are no passage', () => {
  expect(unitCount(tasksWith(400, (i) => `${passage(i % 4)}\nWhat is ${i} squared?`))).toBe(400);
});

test('prompts that quote overlapping documents do not link up into one group', () => {
  const tasks = tasksWith(20, (i) => `${passage(i)}\n${passage((i + 1) % 20)}\nDay ${i}?`);
  expect(unitCount(tasks)).toBeGreaterThanOrEqual(10);
});

test('a declared group wins over a shared passage', () => {
  const tasks = tasksWith(
    20,
    (i) => `${passage(i % 4)}\nDay ${i}?`,
    (i) => ({ meta: { group: `own ${i}` } }),
  );
  expect(unitCount(tasks)).toBe(20);
});
