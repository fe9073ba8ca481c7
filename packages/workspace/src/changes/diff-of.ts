import { isUtf8 } from 'node:buffer';
import { copyFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { MEGABYTE } from '@swarph/base';
import { DIFF_AS_BINARY } from '../checkout/repository.ts';
import { statInside } from '../host/folders.ts';
import { type GitOptions, git, gitBytes, joinWithNul } from '../host/git.ts';
import type { Baseline, Workspace } from '../sandbox.ts';
import { inBaseline, isStorable } from './baseline.ts';
import { findChanges } from './changed-paths.ts';

export interface DiffOptions {
  /** Paths whose changes are left out, or a test for them. */
  exclude?: readonly string[] | ((path: string) => boolean);
  /** Told of each new file that is left out for being binary or over 8 MB. */
  onStray?: (path: string) => void;
  /** Told of each new file that is left out because the repository ignores it. */
  onIgnored?: (path: string) => void;
}

const MAX_NEW_FILE_BYTES = 8 * MEGABYTE;
const BEFORE_EACH_FILE = /(?<=\n)(?=diff --git )/;

/** The working tree against the base as opened, as a patch for `git apply`. Empty if nothing changed. */
export function diffOf(workspace: Workspace, { exclude = [], onStray, onIgnored }: DiffOptions = {}): Promise<string> {
  const isExcluded = typeof exclude === 'function' ? exclude : (path: string) => exclude.includes(path);
  return workspace.onHost(async (baseline) => {
    const { altered, created, ignored } = await findChanges(baseline, {});
    for (const path of ignored) onIgnored?.(path);
    const strays = new Set(created.filter((path) => !isExcluded(path) && isStray(baseline.tree, path)));
    for (const path of strays) onStray?.(path);
    const paths = [...altered, ...created].filter((path) => !isExcluded(path) && !strays.has(path));
    return paths.length === 0 ? '' : diffPaths(baseline, paths);
  });
}

function isStray(tree: string, path: string): boolean {
  const stats = statInside(tree, path);
  if (!stats) return true;
  return stats.isFile() && (stats.size > MAX_NEW_FILE_BYTES || readFileSync(join(tree, path)).includes(0));
}

async function diffPaths(baseline: Baseline, paths: string[]): Promise<string> {
  const [baseIndex, index] = [join(baseline.gitDir, 'index'), join(baseline.gitDir, 'diff-index')];
  rmSync(index, { force: true });
  if (existsSync(baseIndex)) copyFileSync(baseIndex, index);
  const options = inBaseline(baseline, { env: { GIT_INDEX_FILE: index } });
  const base = (await git(['write-tree'], options)).trim();

  // Dropping each entry first makes git read the file, whatever its size and times suggest.
  await git(['update-index', '--force-remove', '-z', '--stdin'], { ...options, stdin: joinWithNul(paths) });
  const present = joinWithNul(paths.filter((path) => isStorable(baseline.tree, path)));
  await git(['update-index', '--add', '--replace', '-z', '--stdin'], { ...options, stdin: present });

  const sections = await sectionsOf(base, options);
  if (sections.every((section) => isUtf8(section))) return Buffer.concat(sections).toString();
  // A patch travels as a JSON string, so a file in another encoding survives only as a binary patch.
  const binary = await sectionsOf(base, { ...options, config: DIFF_AS_BINARY });
  return Buffer.concat(sections.map((section, at) => (isUtf8(section) ? section : binary[at]!))).toString();
}

async function sectionsOf(base: string, options: GitOptions): Promise<Buffer[]> {
  const patch = await gitBytes(['diff-index', '--cached', '--patch', '--binary', '--no-renames', base], options);
  const sections = patch.toString('latin1').split(BEFORE_EACH_FILE);
  return sections.map((section) => Buffer.from(section, 'latin1'));
}
