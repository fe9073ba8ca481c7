import { existsSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { SwarphError, hashOf, isFolder, quote, requireOutput, runProcess } from '@swarph/base';
import type { Store, WorkspaceSpec } from '../sandbox.ts';
import { type Source, initRepository, resolveCommit } from './repository.ts';
import { withEntryLock, publishEntry, withScratch } from './store.ts';

const OWNER_AND_NAME = /^\w[\w.-]*\/(?!\.+$)[\w.-]+$/;
const GIT_URL = /^(?:(?:https?|ssh|git):\/\/[\w[]|file:\/\/\/|\w[\w.-]*@\w[\w.-]*:(?![-:]))[^\s\p{Cc}]*$/u;
const COMMIT_NAME = /^\w[\w./+~^-]{0,250}$/;
const FULL_COMMIT_ID = /^[0-9a-f]{40}$/;

export const isOwnerAndName = (repo: string): boolean => OWNER_AND_NAME.test(repo);
export const isFullCommitId = (name: string): boolean => FULL_COMMIT_ID.test(name);

/** Both come from an instance, and become arguments of git. */
export function checkRepoAndCommit({ repo, commit }: WorkspaceSpec): void {
  if (!OWNER_AND_NAME.test(repo) && !GIT_URL.test(repo) && !isAbsolute(repo)) {
    throw new SwarphError(`repo ${quote(repo)} is not owner/name, a path, or an https, ssh, git or file URL`);
  }
  if (!COMMIT_NAME.test(commit)) throw new SwarphError(`commit ${quote(commit)} is not a commit id, branch or tag`);
}

export async function findSource(store: Store, spec: WorkspaceSpec): Promise<Source> {
  const path = localPath(store, spec.repo);
  const source = path ? await sourceAt(path, spec.commit) : await cloneOf(store, spec);
  if (source) return source;
  throw new SwarphError(
    `${path ?? spec.repo} has no commit ${spec.commit}. Check that it is a git repository, and fetch that commit into it.`,
  );
}

async function sourceAt(path: string, name: string): Promise<Source | undefined> {
  const commit = await resolveCommit(path, name);
  return commit ? { path, commit } : undefined;
}

function localPath({ mirror }: Store, repo: string): string | undefined {
  if (isAbsolute(repo)) {
    if (isFolder(repo)) return repo;
    throw new SwarphError(`there is no repository at ${repo}. Check the instance's repo.`);
  }
  if (!mirror || !OWNER_AND_NAME.test(repo)) return undefined;
  const path = resolve(mirror, repo);
  const found = [path, `${path}.git`].find(isFolder);
  if (found) return found;
  throw new SwarphError(`the mirror has no clone of ${repo}. Clone it to ${path}, or leave out --mirror.`);
}

/** One clone serves every instance of a repository. It is fetched again only for a commit that it lacks, or a name. */
function cloneOf(store: Store, { repo, commit, signal }: WorkspaceSpec): Promise<Source | undefined> {
  const url = OWNER_AND_NAME.test(repo) ? `https://github.com/${repo}.git` : repo;
  const clone = join(store.home, 'clones', hashOf(url));
  // The user's own git settings hold here, for proxies and private repositories.
  const env = { ...store.env, GIT_TERMINAL_PROMPT: '0', GIT_ALLOW_PROTOCOL: 'https:http:ssh:git:file' };
  const fetch = (gitDir: string, ...refs: string[]) =>
    runProcess('git', ['--git-dir', gitDir, 'fetch', '--quiet', '--update-head-ok', '--', url, ...refs], {
      env,
      signal,
    });

  async function fetchAll(gitDir: string): Promise<void> {
    const result = await fetch(gitDir, '+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*');
    requireOutput(result, `cannot clone ${withoutLogin(url)} (with no network, name a folder of clones with --mirror)`);
  }

  return withEntryLock(clone, async () => {
    if (existsSync(clone)) {
      const known = isFullCommitId(commit) && (await sourceAt(clone, commit));
      if (known) return known;
      await fetchAll(clone);
    } else {
      await withScratch(store.home, 'clone', async (scratch) => {
        const gitDir = join(scratch, 'clone');
        await initRepository(gitDir);
        await fetchAll(gitDir);
        publishEntry(gitDir, clone);
      });
    }
    const found = commit !== 'HEAD' && (await sourceAt(clone, commit));
    if (found) return found;
    // The remote's HEAD is no branch of the clone, and some base commits are on no branch at all.
    const ref = `refs/wanted/${hashOf(commit)}`;
    const { exitCode } = await fetch(clone, `+${commit}:${ref}`);
    return exitCode === 0 ? sourceAt(clone, ref) : undefined;
  });
}

const withoutLogin = (url: string): string => url.replace(/\/\/[^/]*@/, '//');
