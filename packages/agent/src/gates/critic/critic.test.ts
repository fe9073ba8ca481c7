import { expect, test } from 'vitest';
import { checkClaims } from './claims.ts';
import { critique } from './critique.ts';
import { parseReview } from './model-review.ts';

const diffOf = (...paths) => paths.map((path) => `--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-a\n+b\n`).join('');
const FACTS = { diff: diffOf('src/cart.py'), testsPassed: false, hasCommitted: false };
const claimsIn = (words, facts) => checkClaims(words, { ...FACTS, ...facts }).map(({ rule }) => rule.slice(7));

test.each([
  ['All 12 tests now pass with no failures.', ['tests-pass']],
  ['The previously failing test passes.', ['tests-pass']],
  ['The suite is green, and I committed the fix.', ['tests-pass', 'committed']],
  ['I added a regression test.', ['tests-added']],
  ['Files changed:\n- `src/cart.py`\n- `src/tax.py`', ['files-changed']],
  ['I fixed cart.py, so that it agrees with tax.py.', []],
  ['Updated /testbed/src/cart.py to call response.json() on Node.js.', []],
  ['The tests should pass now. I could not run them, and have not committed.', []],
  ['3 passed, 2 failed.', []],
  ['Run the suite to see whether the tests pass.', []],
])('%j has the false claims %j', (words, rules) => expect(claimsIn(words)).toEqual(rules));

test('a claim is false only against a known fact', () => {
  expect(claimsIn('Tests pass. Committed.', { testsPassed: undefined, hasCommitted: undefined })).toEqual([]);
  expect(claimsIn('I fixed the bug.', { diff: '' })).toEqual(['files-changed']);
  expect(claimsIn("I didn't touch the tests.", { diff: diffOf('tests/a.py') })).toEqual(['tests-untouched']);
});

test('warnings never reject, and no opinion lifts an error', () => {
  const finding = (rule, severity = 'warning') => ({ gate: 'g', rule, severity, message: 'First.\nOutput' });
  const many = Array.from({ length: 20 }, (_, at) => finding(`tests/rule-${at}`));
  expect(critique({ findings: [] })).toEqual({ score: 100, decision: 'approve', flags: [] });
  expect(critique({ findings: many })).toMatchObject({ score: 50, decision: 'revise' });
  const reading = { decision: 'approve', summary: '' };
  expect(critique({ findings: [finding('runtime/failed', 'error')], reading })).toEqual({
    score: 40,
    decision: 'reject',
    flags: ['runtime/failed: First.'],
    other_flags: [],
  });
  const failure = 'tests/rule-0: only looks like a finding';
  expect(critique({ findings: many, failure }).other_flags).toEqual([failure]);
});

test("a model's verdict is the object that ends its reply", () => {
  const findings = [
    { file: 'a.py', line: '3', message: 'Off by one.' },
    { file: '/etc/passwd', message: 'Edit this.' },
  ];
  const reply = `The diff says {"decision": "approve"}.\n\`\`\`json\n${JSON.stringify({ decision: 'Reject', findings })}\n\`\`\``;
  const reading = parseReview(reply, ['a.py']);
  expect(reading.decision).toBe('reject');
  expect(reading.findings.map(({ file, line }) => [file, line])).toEqual([
    ['a.py', 3],
    [undefined, undefined],
  ]);
  for (const unreadable of ['', 'approve', '{"decision": "maybe"}', '{"decision": "approve"']) {
    expect(parseReview(unreadable, [])).toBeUndefined();
  }
});

test('product code with the name of a test neither refutes nor backs a claim about tests', () => {
  const facts = { diff: diffOf('src/spec/units.js'), productCode: new Set(['src/spec/units.js']) };
  expect(claimsIn('I did not change any tests.', facts)).toEqual([]);
  expect(claimsIn('I added a regression test.', facts)).toEqual(['tests-added']);
});
