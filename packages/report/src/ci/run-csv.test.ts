import { expect, test } from 'vitest';
import { runCsv } from './run-csv.ts';

test('a row says why its reply is wrong, and holds no formula', () => {
  const checks = [
    { name: 'short', passed: false },
    { name: 'kind', passed: null },
    { name: 'dated', passed: true },
    { name: '=A1', passed: false },
  ];
  const rows = [{ call_fault: 'wrong-arguments', wrong_paths: ['city', 'days'] }, { checks }, {}];
  const detail = { m: rows.map((row) => ({ error: null, answer: null, distance: 1, ...row })) };
  const lines = runCsv({ theme: 't', board: [{ label: 'm' }], detail, recorded: null }).split('\n');
  expect(lines.map((line) => line.split(',').slice(-3))).toEqual([
    ['call_fault', 'wrong_paths', 'failed_checks'],
    ['wrong-arguments', 'city; days', ''],
    ['', '', "short; '=A1"],
    ['', '', ''],
  ]);
});
