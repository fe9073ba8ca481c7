// A three-way merge without a working tree.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '@swarph/base';
import { type GitOptions, git, gitBytes, splitAtNul, tryGit } from '@swarph/workspace';

export interface MergedTree {
  tree: string;
  /** Files that hold conflict markers. */
  marked: string[];
  /** Files that cannot be merged by line, such as binary or deleted ones. The tree has our version. */
  unmerged: string[];
}

/** One version of a file that both sides changed. */
interface Version {
  mode: string;
  blob: string;
  stage: string;
  path: string;
}

const LABELS = ['-L', 'merged-work', '-L', 'common-base', '-L', 'your-change'];
const MARKER = /^(<{7} merged-work|\|{7} common-base|>{7} your-change)\r?$/;
/** A conflict with an empty base: both sides only add lines there. */
const BOTH_ADD = /^\|{7} common-base\r?\n={7}\r?$/gm;
/** The exit code of `git merge-file` is the number of conflicts, up to this one. A higher code is an error. */
const MOST_CONFLICTS = 127;

export const isConflictMarker = (line: string): boolean => MARKER.test(line);

/** Where both sides only add lines at one place, as in a changelog, both additions are kept, ours first. */
export async function mergeTrees(
  repository: GitOptions,
  commits: { base: string; ours: string; theirs: string },
): Promise<MergedTree> {
  const folder = mkdtempSync(join(repository.cwd, 'merge-'));
  const options = { ...repository, env: { ...repository.env, GIT_INDEX_FILE: join(folder, 'index') } };
  const [marked, unmerged]: [string[], string[]] = [[], []];
  try {
    await git(['read-tree', '-i', '-m', '--aggressive', commits.base, commits.ours, commits.theirs], options);
    for (const [path, versions] of groupBy(await listUnmerged(options), (version) => version.path)) {
      const [base, ours, theirs] = ['1', '2', '3'].map((stage) => versions.find((version) => version.stage === stage));
      const merged = ours && theirs && (await mergeFile(options, folder, [ours, base, theirs]));
      if (!merged) unmerged.push(path);
      else if (merged.hasMarkers) marked.push(path);

      // Mode 0 removes every stage of the path.
      const entries = [`0 ${versions[0]!.blob}\t${path}\0`];
      if (ours) entries.push(`${ours.mode} ${merged?.blob ?? ours.blob}\t${path}\0`);
      await git(['update-index', '-z', '--index-info'], { ...options, stdin: entries.join('') });
    }
    return { tree: (await git(['write-tree'], options)).trim(), marked, unmerged };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function listUnmerged(options: GitOptions): Promise<Version[]> {
  return splitAtNul(await git(['ls-files', '--unmerged', '-z'], options)).map((entry) => {
    const [mode = '', blob = '', stage = ''] = entry.split(/[ \t]/, 3);
    return { mode, blob, stage, path: entry.slice(entry.indexOf('\t') + 1) };
  });
}

/** Undefined for what is no text file. */
async function mergeFile(
  options: GitOptions,
  folder: string,
  versions: [ours: Version, base: Version | undefined, theirs: Version],
): Promise<{ blob: string; hasMarkers: boolean } | undefined> {
  if (versions.some((version) => version && !version.mode.startsWith('100'))) return undefined;
  const files = ['ours', 'base', 'theirs'].map((name) => join(folder, name));
  for (const [index, version] of versions.entries()) {
    writeFileSync(files[index]!, version ? await gitBytes(['cat-file', 'blob', version.blob], options) : '');
  }
  // Without --diff3, lines that both additions have, such as a closing brace, would be kept only once.
  const merge = ['merge-file', '--stdout', '--diff3', ...LABELS];
  const { exitCode: conflicts, stdout: withMarkers } = await tryGit([...merge, ...files], options);
  if (conflicts === null || conflicts > MOST_CONFLICTS) return undefined;

  // Two new files of one name are two whole files, and not additions to one.
  const hasBase = versions[1] !== undefined;
  const keepsBoth = hasBase && withMarkers.toString().match(BOTH_ADD)?.length === conflicts;
  const content = keepsBoth ? await gitBytes([...merge, '--union', ...files], options) : withMarkers;
  const blob = await git(['hash-object', '-w', '--stdin'], { ...options, stdin: content });
  return { blob: blob.trim(), hasMarkers: conflicts > 0 && !keepsBoth };
}
