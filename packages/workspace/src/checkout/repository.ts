import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type GitOptions, git, tryGit } from '../host/git.ts';

/** A commit in a repository on the host. */
export interface Source {
  path: string;
  /** The full id. */
  commit: string;
}

/** Outranks any `.gitattributes`, so that files and patches hold the committed bytes, CRLF and all. */
const BYTES_AS_THEY_ARE = '* -text -ident !eol !filter diff=plain !working-tree-encoding\n';

/** Settings under which git writes every file's change as a binary patch. */
export const DIFF_AS_BINARY: Record<string, string> = { 'diff.plain.binary': 'true' };

/** Past this many commits, a tag is not worth the history that leads to it. */
const MAX_DEPTH = 5000;

export const inOurs = (cwd: string): GitOptions => ({ cwd, isOurs: true });

/** An empty git folder, with no hooks and no reflogs. */
export async function initRepository(gitDir: string): Promise<void> {
  mkdirSync(join(gitDir, 'info'), { recursive: true });
  await git(['init', '--quiet', '--bare', '--template=', '--initial-branch=main'], inOurs(gitDir));
  appendFileSync(join(gitDir, 'config'), '[core]\n\tbare = false\n\tlogAllRefUpdates = false\n');
  writeFileSync(join(gitDir, 'info/attributes'), BYTES_AS_THEY_ARE);
}

/**
 * Makes a git folder that holds the commit and nothing later. Objects are fetched, never copied, so only those that
 * the commit reaches arrive. History goes back to the nearest tag, from which builds work out their version.
 */
export async function fetchPast({ path, commit }: Source, gitDir: string, signal?: AbortSignal): Promise<void> {
  await initRepository(gitDir);
  const tag = await nearestTag({ path, commit });
  const refs = [commit, ...(tag ? [`${tag.ref}:${tag.ref}`] : [])];
  const flags = ['--quiet', '--no-tags', '--update-shallow', `--depth=${tag ? tag.distance + 1 : 1}`];
  const options = { ...inOurs(gitDir), signal, config: { 'fetch.unpackLimit': '1' } };
  await git(['fetch', ...flags, '--', path, ...refs], options);
  await git(['update-ref', 'refs/heads/main', commit], options);
  rmSync(join(gitDir, 'FETCH_HEAD'), { force: true });
}

const DESCRIPTION = /^(?<name>.+)-(?<distance>\d+)-g[0-9a-f]+$/;

async function nearestTag({ path, commit }: Source): Promise<{ ref: string; distance: number } | undefined> {
  const { stdout } = await tryGit(['describe', '--tags', '--long', commit], { cwd: path });
  const found = DESCRIPTION.exec(stdout.toString().trim())?.groups;
  if (!found || Number(found.distance) > MAX_DEPTH) return undefined;
  const ref = `refs/tags/${found.name}`;
  // `describe` prints the name inside a tag, and a ref of that name may point anywhere.
  const { exitCode } = await tryGit(['merge-base', '--is-ancestor', ref, commit], { cwd: path });
  return exitCode === 0 ? { ref, distance: Number(found.distance) } : undefined;
}

/** The full id of a commit, if the repository at this very path has it. */
export async function resolveCommit(path: string, name: string): Promise<string | undefined> {
  const options = { cwd: path, env: { GIT_CEILING_DIRECTORIES: join(path, '..') } };
  const { exitCode, stdout } = await tryGit(['rev-parse', '--verify', '--quiet', `${name}^{commit}`], options);
  return exitCode === 0 ? stdout.toString().trim() : undefined;
}

/** Makes what is staged part of the base, so that `git diff` starts empty and `git stash` leaves it alone. */
export async function commitStaged(tree: string, message: string): Promise<void> {
  const { exitCode } = await tryGit(['diff-index', '--cached', '--quiet', 'HEAD'], inOurs(tree));
  if (exitCode !== 0) await git(['commit', '--quiet', '--message', message], inOurs(tree));
}
