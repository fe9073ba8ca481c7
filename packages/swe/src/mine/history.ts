// Finds the commits and merged branches that change both source and tests.
import { isManifest, isRunnerConfig, isTestPath } from '@swarph/agent';
import { SwarphError, quote, sum } from '@swarph/base';
import { git, splitAtNul, tryGit } from '@swarph/workspace';
import {
  type Revisions,
  type SortedPaths,
  changesInlineTests,
  findChangedProductCode,
  inRepository,
} from './changed-files.ts';

const SOURCE_FILE =
  /\.(py|pyx|[cm]?[jt]sx?|vue|svelte|go|rs|rb|java|kt|scala|cs|php|swift|c|cc|cpp|h|hpp|sh|lua|exs?|dart)$/;
/** A larger change is seldom one task. */
const MOST_SOURCE_FILES = 10;
const MOST_SOURCE_LINES = 500;
const MOST_COMMITS_IN_BRANCH = 10;
/** Trailers, and the lines that git and its hosts write. */
const BOILERPLATE =
  /^([\w-]+-by: |Change-Id: |Swarph-\w+: |Merge (pull request|branch|remote-tracking) |\(cherry picked |-{5,}$).*/gim;

export const isSourceFile = (path: string): boolean => SOURCE_FILE.test(path);

export interface Candidate extends Revisions, SortedPaths {
  /** When it reached this history, in ISO 8601. */
  date: string;
  message: string;
  isTooLarge: boolean;
}

export interface HistoryOptions {
  /** Only commits after this ref, or since this day. */
  since?: string;
  commits?: readonly string[];
}

/** Newest first. A merged branch that is one change stands for its commits. */
export async function* findCandidates(root: string, { since, commits }: HistoryOptions): AsyncGenerator<Candidate> {
  const ask = (args: string[]): Promise<string> => git(args, inRepository(root));
  const isDay = since !== undefined && /^\d{4}-\d\d-\d\d$/.test(since);
  const range = commits
    ? ['--no-walk=unsorted', ...(await Promise.all(commits.map((name) => resolveRef(root, name, '--commits'))))]
    : [
        '--date-order',
        'HEAD',
        ...(since === undefined
          ? []
          : [isDay ? `--since=${since}T00:00:00Z` : `^${await resolveRef(root, since, '--since')}`]),
      ];
  const covered = new Set<string>();
  for (const line of (await ask(['log', '--format=%H %cI %P', ...range, '--'])).split('\n')) {
    const [commit = '', date = '', base, merged] = line.split(' ');
    if (!base || covered.has(commit)) continue;
    const branch = merged ? (await ask(['rev-list', '--parents', `${base}..${merged}`])).trim().split('\n') : [];
    if (branch.length > MOST_COMMITS_IN_BRANCH || branch.some((entry) => entry.split(' ').length > 2)) continue;

    const changes = await listChanges(root, { base, commit });
    const source = changes.filter(({ path, isTest }) => !isTest && isSourceFile(path));
    const inlineTestPaths: string[] = [];
    for (const { path } of source)
      if (await changesInlineTests(root, { base, commit }, path)) inlineTestPaths.push(path);
    const hasTests = inlineTestPaths.length > 0 || changes.some(({ path, isTest }) => isTest && isTestPath(path));
    if (source.length === 0 || !hasTests) continue;
    const isTooLarge = source.length > MOST_SOURCE_FILES || sum(source.map(({ lines }) => lines)) > MOST_SOURCE_LINES;
    if (!isTooLarge) for (const entry of branch) covered.add(entry.split(' ')[0]!);

    const messages = await ask(['log', '--format=%B', ...(merged ? [commit, `^${base}`] : ['-1', commit]), '--']);
    const paragraphs = messages
      .replaceAll('\r', '')
      .replace(BOILERPLATE, '')
      .split(/\n{2,}/)
      .map((text) => text.trim());
    const pathsOf = (areTests: boolean): string[] =>
      changes.filter(({ isTest }) => isTest === areTests).map(({ path }) => path);
    yield {
      commit,
      base,
      date,
      message: [...new Set(paragraphs)].filter(Boolean).join('\n\n'),
      testPaths: pathsOf(true),
      fixPaths: pathsOf(false),
      inlineTestPaths,
      isTooLarge,
    };
  }
}

interface PathChange {
  path: string;
  lines: number;
  /** It goes with the hidden tests, and not with the fix. */
  isTest: boolean;
}

async function listChanges(root: string, revisions: Revisions): Promise<PathChange[]> {
  const { base, commit } = revisions;
  const counts = await git(['diff', '--numstat', '-z', '--no-renames', base, commit, '--'], inRepository(root));
  const changes = splitAtNul(counts).map((entry) => {
    const [, added, removed, path = ''] = /^(\S+)\t(\S+)\t(.*)/s.exec(entry)!;
    return { path, lines: Number(added) + Number(removed) || 0 };
  });
  const hasTestPaths = changes.some(({ path }) => isTestPath(path));
  const productCode = hasTestPaths ? await findChangedProductCode(root, revisions) : new Set<string>();
  return changes.map(({ path, lines }) => ({
    path,
    lines,
    isTest: (isTestPath(path) && !productCode.has(path)) || (isRunnerConfig(path) && !isManifest(path)),
  }));
}

async function resolveRef(root: string, name: string, flag: string): Promise<string> {
  const { exitCode, stdout } = await tryGit(
    ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`],
    inRepository(root),
  );
  if (exitCode !== 0) throw new SwarphError(`${flag}: ${quote(name)} is no branch, tag or commit of this repository.`);
  return stdout.toString().trim();
}

/** Those of the words that some file of the commit holds. */
export async function findWords(root: string, commit: string, words: readonly string[]): Promise<Set<string>> {
  if (words.length === 0) return new Set();
  const { stdout } = await tryGit(['grep', '-I', '-h', '-o', '-w', '-F', '-f', '-', commit, '--'], {
    ...inRepository(root),
    stdin: words.join('\n'),
  });
  return new Set(stdout.toString().split('\n'));
}
