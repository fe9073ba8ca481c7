import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newFile } from '../../test/helpers.ts';
import { parsePatchFiles } from '../index.ts';

const EDIT =
  'diff --git a/q.sql b/q.sql\n--- a/q.sql\n+++ b/q.sql\n@@ -4,2 +7,2 @@ f()\n same\n--- comment\n+++ other\n';
const pathsOf = (patch: string) => parsePatchFiles(patch).map(({ path }) => path);

test('numbers the lines, and tells changed lines from headers', () => {
  expect(parsePatchFiles(EDIT + newFile('n', 'x'))).toMatchObject([
    {
      path: 'q.sql',
      status: 'modified',
      text: EDIT,
      removed: [{ line: 5, text: '-- comment' }],
      added: [{ line: 8, text: '++ other' }],
    },
    { path: 'n', status: 'added', text: newFile('n', 'x'), isBinary: false },
  ]);
});

test.each([
  ['diff --git a/x y b/z\nrename from x y\nrename to z\n', { oldPath: 'x y', path: 'z', status: 'renamed' }],
  ['diff --git a/r b/r\nold mode 100644\nnew mode 100755\n', { modeChange: { from: '100644', to: '100755' } }],
  [
    'diff --git a/i b/i\ndeleted file mode 100644\nBinary files a/i and /dev/null differ\n',
    { status: 'deleted', isBinary: true },
  ],
  ['diff --git "a/\\303\\251" "b/\\303\\251"\nnew file mode 100644\n', { path: 'é', status: 'added' }],
  [
    '--- a/w\t2020-01-01\r\n+++ b/w\t2020-01-02\r\n@@ -1 +1 @@\r\n-a\r\n+b\r\n',
    { path: 'w', added: [{ line: 1, text: 'b' }] },
  ],
  ['*** a/c\n--- b/c\n***************\n*** 1 ****\n! a\n--- 1 ----\n! b\n', { path: 'c', status: 'modified' }],
])('reads %j', (patch, file) => {
  expect(parsePatchFiles(patch)).toMatchObject([file]);
});

test('lists a file that only patch would find', () => {
  const indented = '  --- a/conftest.py\n  +++ b/conftest.py\n  @@ -0,0 +1 @@\n  +x\n';
  expect(pathsOf(newFile('n', 'x') + indented)).toEqual(['n', 'conftest.py']);
});

test('finds nothing in prose, and a named file in any mixture of fragments', () => {
  expect(pathsOf('I could not fix it.\n--- \nSorry')).toEqual([]);
  const fragment = fc.oneof(
    fc.constantFrom(...EDIT.split('\n'), '@@ -1,99999999999 +1 @@', '--- "', 'rename to '),
    fc.string(),
  );
  const property = fc.property(fc.array(fragment), (lines) =>
    pathsOf(`${newFile('n', 'x')}${lines.join('\n')}`).includes('n'),
  );
  fc.assert(property, { seed: 1 });
});
