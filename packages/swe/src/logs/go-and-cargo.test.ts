import { expect, test } from 'vitest';
import { findLogFormat, parseLog } from './parse-log.ts';

const GO = `=== RUN   TestSum
=== RUN   TestSum/two
    sum_test.go:9: got 1, want 2
--- FAIL: TestSum (0.00s)
    --- FAIL: TestSum/two (0.00s)
FAIL
FAIL\tshop/a\t0.002s
=== RUN   TestSum
--- PASS: TestSum (0.00s)
ok  \tshop/b\t0.002s
FAIL\tshop/c [build failed]
`;

const CARGO = `     Running unittests src/lib.rs (target/debug/deps/shop-0123456789abcdef)
test tests::sums ... FAILED
test tests::stops - should panic ... ok
test tests::slow ... ignored, takes long

---- tests::sums stdout ----
thread 'tests::sums' (7) panicked at src/lib.rs:9:5:
  left: 1
note: run with a variable for a backtrace
error: test failed, to rerun pass \`--lib\`
     Running tests/deep.rs (target/debug/deps/deep-0123456789abcdef)
error: test failed, to rerun pass \`--test deep\`
`;

test("Go's tests are told apart by package, and a package that does not build fails", () => {
  expect(Object.fromEntries(parseLog('go', GO))).toEqual({
    'shop/a::TestSum': 'FAILED',
    'shop/a::TestSum/two': 'FAILED',
    'shop/b::TestSum': 'PASSED',
    'shop/c': 'ERROR',
  });
  expect(findLogFormat('go').explain!(GO, 'shop/a::TestSum')).toEqual(['    got 1, want 2']);
});

test("cargo's tests are told apart by program, and a program that crashes fails", () => {
  expect(Object.fromEntries(parseLog('cargo', CARGO))).toEqual({
    'shop::tests::sums': 'FAILED',
    'shop::tests::stops': 'PASSED',
    'shop::tests::slow': 'SKIPPED',
    deep: 'ERROR',
  });
  expect(findLogFormat('cargo').explain!(CARGO, 'shop::tests::sums')).toEqual(['  left: 1']);
});

test("Go's result counts after output with no newline, and not in what a test logs", () => {
  const log = 'done--- PASS: TestA (0.00s)\n    a_test.go:4: --- FAIL: TestA (0.00s)\nok  \tshop\t0.002s\n';
  expect(Object.fromEntries(parseLog('go', log))).toEqual({ 'shop::TestA': 'PASSED' });
});
