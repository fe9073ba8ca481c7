import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gradeLog } from './grade-log.ts';
import { frameLog } from './log-format.ts';

const PARSERS = ['tap', 'junit', 'go', 'cargo'].concat(
  ['pytest', 'pylint', 'scikit', 'matplotlib', 'seaborn', 'django', 'sympy'].map((name) => `parse_log_${name}`),
);
const PIECES = [
  'PASSED|FAILED|ERROR:|SKIPPED|XFAIL|ok|not|E|F|test_a|a.py:|__proto__|[|]|/|\\|#|---|...|1|"|>|&#x0;|\u001b[32m',
  ' |  |\n|\r| ... | - |# Subtest: |<testsuite|</testsuite>|<testcase name="|<failure/>',
].flatMap((pieces) => pieces.split('|'));

describe.each(PARSERS)('%s', (log_parser) => {
  const row = { log_parser, FAIL_TO_PASS: ['wanted'], PASS_TO_PASS: [] };

  test('no output resolves a test that it never names', () => {
    const outputs = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' });
    const staysUnresolved = (pieces) => !gradeLog(row, frameLog(pieces.join(''), 0)).report.resolved;
    fc.assert(fc.property(outputs, staysUnresolved), { seed: 5, numRuns: 300 });
  });

  test('long runs of one piece do not hang it', () => {
    const output = PIECES.map((piece) => `ok PASSED ${piece.repeat(20_000)}`).join('\n');
    expect(gradeLog(row, frameLog(output, 0)).failedTests).toEqual(['wanted']);
  });
});
