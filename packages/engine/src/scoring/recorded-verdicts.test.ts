// Replies written and labelled by a model, with the verdict that each version of the engine gave them.
// After raising ENGINE_VERSION or adding a reply, run this file with RECORD_VERDICTS=1. That never changes a recorded verdict.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ENGINE_VERSION } from '../version.ts';
import { scoreReply } from './score-reply.ts';

const FILE = new URL('recorded-verdicts.jsonl', import.meta.url);
const rows = readFileSync(FILE, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

function verdictOf({ task, reply }) {
  const { correct } = scoreReply(task, reply);
  return correct === null ? 'unsure' : correct ? 'right' : 'wrong';
}

if (process.env.RECORD_VERDICTS) {
  for (const row of rows) row.verdicts = { [ENGINE_VERSION]: verdictOf(row), ...row.verdicts };
  writeFileSync(FILE, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
}

test('no verdict changes unless ENGINE_VERSION does', () => {
  const changed = rows
    .map((row) => ({ reply: row.reply, recorded: row.verdicts?.[ENGINE_VERSION], now: verdictOf(row) }))
    .filter(({ recorded, now }) => recorded !== now);
  expect(changed).toEqual([]);
});

const agreesWithLabel = (row) => [row.label, 'unsure'].includes(verdictOf(row));

test('a reply gets its label or is unsure', () => {
  expect(rows.filter((row) => !row.known_miss && !agreesWithLabel(row))).toEqual([]);
});

test.fails.each(rows.filter((row) => row.known_miss))('$known_miss: $reply', (row) => {
  expect(agreesWithLabel(row)).toBe(true);
});
