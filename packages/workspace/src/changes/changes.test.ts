import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { changedPaths, newFile, sandboxWithRepo } from '../../test/helpers.ts';
import { applyPatch, copyOut, diffOf, parsePatchFiles, restorePaths } from '../index.ts';

const FINGERPRINT =
  'find . -name .git -prune -o -type f -exec cksum {} + | sort; readlink link; test -x run.sh && echo x';

test('a diff applies to a fresh checkout and gives the same bytes', async () => {
  const { open } = await sandboxWithRepo('none', {
    '.gitattributes': '*.txt text=auto eol=crlf\n',
    'crlf.bat': 'a\r\nb\r\n',
    'converted.txt': 'a\n',
    'latin1.py': Buffer.from('caf\xe9\n', 'latin1'),
    'logo.bin': Buffer.from([0, 1]),
    'run.sh': 'true\n',
    'gone/file': 'x\n',
    becomes_folder: 'x\n',
  });
  const [edited, fresh] = await Promise.all([open(), open()]);
  await edited.run(String.raw`
    printf 'c\r\n' | tee -a crlf.bat >>converted.txt; echo more >>latin1.py; printf '\0\2' >logo.bin; chmod +x run.sh
    rm -r gone becomes_folder; mkdir becomes_folder; printf 'no newline' >becomes_folder/inner; ln -s run.sh link
    for name in 'with space' 'é"quote' ':colon' '-dash' '*' $'new\nline'; do echo odd >"./$name"; done; : >empty
    git init --quiet nested; echo inside >nested/file`);
  const patch = await diffOf(edited);
  expect(
    parsePatchFiles(patch)
      .map(({ path }) => path)
      .sort(),
  ).toEqual(await changedPaths(edited));
  const { applied, output } = await applyPatch(fresh, patch);
  expect(applied, output).toBe(true);
  expect(await fresh.outputOf(FINGERPRINT)).toBe(await edited.outputOf(FINGERPRINT));
});

test('leaves out caches, stray binaries, ignored files and what setup left', async () => {
  const { open } = await sandboxWithRepo('none', { 'a.txt': 'a\n', '.gitignore': '*.log\n' });
  const workspace = await open({
    setupCommand: 'mkdir deps; touch deps/x "left [1]"',
    basePatch: newFile('t.py', 't'),
  });
  await workspace.run(String.raw`
    mkdir __pycache__; echo x | tee __pycache__/a.pyc run.log deps/y "left [1]" kept.py unwanted.py; printf '\0' >core`);
  const strays = [];
  const patch = await diffOf(workspace, { exclude: ['unwanted.py'], onStray: (path) => strays.push(path) });
  expect(parsePatchFiles(patch).map(({ path }) => path)).toEqual(['kept.py']);
  expect(strays).toEqual(['core']);
  expect(await changedPaths(workspace, { includeIgnored: true })).toContain('run.log');
});

test('sees changes whatever was done to hide them, and runs nothing that the checkout names', async () => {
  const ran = join(folder(), 'ran');
  const workspace = await (await sandboxWithRepo('none', { a: 'a\n', b: 'b\n', c: 'c\n', '.gitignore': '' })).open();
  expect(await changedPaths(workspace)).toEqual([]);
  await workspace.run(`
    echo x >a; git commit --quiet -am hidden
    git update-index --assume-unchanged b; echo x >b
    cp -p c "$TMPDIR/c"; echo x >c; touch -r "$TMPDIR/c" c
    echo new | tee new >>.gitignore
    echo '* filter=f -diff' >.gitattributes; git config filter.f.clean 'touch ${ran}'; git config core.fsmonitor 'touch ${ran}'`);
  const expected = ['.gitattributes', '.gitignore', 'a', 'b', 'c', 'new'];
  expect(await changedPaths(workspace)).toEqual(expected);
  const patch = await diffOf(workspace);
  expect(patch).toContain('-c\n+x\n');
  await workspace.run('rm -rf .git');
  expect(await diffOf(workspace)).toBe(patch);
  expect(existsSync(ran)).toBe(false);
});

test('restores files and folders, and never follows a link out of the checkout', async () => {
  const outside = folder({ 'test.py': 'mine\n', 'extra.py': 'mine\n' });
  const workspace = await (
    await sandboxWithRepo('none', { a: 'a\n', b: 'b\n', 'tests/test.py': 't\n', 'lib/x': 'x\n' })
  ).open();
  await workspace.run(
    `rm -r a tests; mkdir -p a/in new lib/deep; touch a/in/f new/f lib/deep/y; echo x >b; ln -s ${outside} tests`,
  );
  await restorePaths(workspace, [
    'a',
    'tests/test.py',
    'tests/extra.py',
    './new/f',
    'lib/',
    join(outside, 'extra.py'),
    '../x',
  ]);
  expect(await changedPaths(workspace)).toEqual(['b']);
  expect(await workspace.outputOf('cat tests/test.py; ls')).toBe('t\na\nb\nlib\ntests\n');
  expect(readdirSync(outside).map((name) => readFileSync(join(outside, name), 'utf8'))).toEqual(['mine\n', 'mine\n']);
});

test('copies out files and inner links, without .git or links that lead away', async () => {
  const workspace = await (await sandboxWithRepo('none', { 'd/a': 'a\n' })).open();
  await workspace.run(`ln -s d/a inner; ln -s ${folder()} away; ln -s .. d/up; ln -s d/up/.. chained; mkfifo pipe`);
  const copy = folder();
  await copyOut(workspace, copy);
  expect(readdirSync(copy).sort()).toEqual(['d', 'inner']);
  await expect(copyOut(workspace, copy)).rejects.toThrow('not empty');
});
