import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gitRepo } from '../../../../tooling/src/git-repo.ts';
import { isConflictMarker, mergeTrees } from './merge-trees.ts';

async function merge(start, ourFiles, theirFiles) {
  const repo = gitRepo(start);
  const ours = repo.commit(ourFiles);
  repo.git('reset', '--quiet', '--hard', repo.base);
  const theirs = repo.commit(theirFiles);
  const gitDir = join(repo.path, '.git');
  const merged = await mergeTrees(
    { cwd: gitDir, isOurs: true, env: { GIT_DIR: gitDir } },
    { base: repo.base, ours, theirs },
  );
  return { ...merged, read: (path) => repo.git('show', `${merged.tree}:${path}`) };
}

test.each(['\n', '\r\n'])('additions at one place are both kept whole, with the line end %j', async (end) => {
  const block = (name) => [`function ${name}() {`, '  return;', '}', ''].join(end);
  const start = block('start');
  const { marked, unmerged, read } = await merge({ f: start }, { f: start + block('a') }, { f: start + block('b') });
  expect([marked, unmerged, read('f')]).toEqual([[], [], start + block('a') + block('b')]);
});

test('a conflict stays in its file, and the rest of the change is kept', async () => {
  const { marked, unmerged, read } = await merge(
    { line: 'old\n', gone: 'old\n', binary: '\0old' },
    { line: 'ours\n', gone: 'ours\n', binary: '\0ours', added: 'ours\n' },
    { line: 'theirs\n', gone: null, binary: '\0theirs', added: 'theirs\n', other: 'theirs\n' },
  );
  expect([marked, unmerged]).toEqual([
    ['added', 'line'],
    ['binary', 'gone'],
  ]);
  expect(read('line').split('\n').filter(isConflictMarker)).toHaveLength(3);
  expect(['gone', 'binary', 'other'].map(read)).toEqual(['ours\n', '\0ours', 'theirs\n']);
});
