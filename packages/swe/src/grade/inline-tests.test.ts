import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { instanceOf } from '../../../../tooling/src/instances.ts';
import { openEnvironment } from './environment.ts';
import { runHiddenTests } from './run-hidden-tests.ts';

const source = (fixed, old, expected = 1) =>
  `const NEW: u8 = ${fixed};\nconst OLD: u8 = ${old};\n\n#[cfg(test)]\nmod tests {\n    check!(OLD, ${expected});\n}\n`;

/** Stands in for cargo, which would take seconds to compile. */
const COMMAND = `ls tests/.inline
grep -q 'NEW: u8 = 1' lib.rs && echo 'ok - new' || echo 'not ok - new'
grep -q "OLD: u8 = $(sed -n 's/.*check!(OLD, \\(.\\).*/\\1/p' lib.rs);" lib.rs && echo 'ok - old' || echo 'not ok - old'`;

test('a patch cannot pass a test in a Rust source file by editing it', async () => {
  const { instance, patchOf } = instanceOf(
    { 'lib.rs': source(0, 1) },
    { 'lib.rs': source(1, 1) },
    { 'tests/.inline/other.rs.in': 'hidden\n' },
    { FAIL_TO_PASS: ['new'], PASS_TO_PASS: ['old'], test_command: COMMAND },
  );
  const environment = await openEnvironment({ sandbox: 'none', home: folder(), env: { PATH: process.env.PATH } }, []);
  const grade = (text) => runHiddenTests(environment, instance, patchOf({ 'lib.rs': text }));

  expect(await grade(source(1, 2, 2))).toMatchObject({ outcome: 'unresolved', failed_tests: ['old'] });
  expect(await grade(source(1, 1, 2))).toMatchObject({ outcome: 'resolved' });
});
