import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError, hashOf } from '@swarph/base';
import { copyHistory } from '../checkout/copy-history.ts';
import { commitStaged, inOwnRepository } from '../checkout/repository.ts';
import { findSource, isFullCommitId } from '../checkout/source.ts';
import { withEntryLock, publishEntry } from '../checkout/store.ts';
import { copyFolder, removeFolder, statInside } from '../host/folders.ts';
import { git } from '../host/git.ts';
import { copyBuiltFiles } from '../python/built-files.ts';
import { stampOf } from '../python/environment.ts';
import type { Store, WorkspaceSpec } from '../sandbox.ts';
import type { Driver, Image } from '../sandboxes/driver.ts';
import { readLimits } from '../sandboxes/limits.ts';
import { runCommand } from '../sandboxes/run-command.ts';
import { type SandboxSessionOptions, foldersIn, startSession } from '../sandboxes/session.ts';
import { unpackImage } from './from-image.ts';

export interface CheckoutRequest {
  store: Store;
  driver: Driver;
  spec: WorkspaceSpec;
  image?: Image;
  scratch: string;
}

/** Raised when a cached checkout would be made differently. */
const CACHE_VERSION = 3;
const SETUP_MINUTES = 30;
const DOWNLOAD_CACHES = ['.cache', '.npm'];

/** Fills the scratch folder with the checkout and its home folder, from the cache if they were made before. */
export async function prepareCheckout(request: CheckoutRequest): Promise<void> {
  const { store, spec, scratch } = request;
  const commit = isFullCommitId(spec.commit) ? spec.commit : (await findSource(store, spec)).commit;
  const entry = join(store.home, 'checkouts', keyOf(request, commit));
  await withEntryLock(entry, async () => {
    if (existsSync(entry)) return;
    await fillCheckout({ ...request, spec: { ...spec, commit } });
    const finished = join(scratch, 'finished');
    const [from, to] = [foldersIn(scratch), foldersIn(finished)];
    mkdirSync(finished);
    renameSync(from.checkout, to.checkout);
    if (existsSync(from.home)) renameSync(from.home, to.home);
    publishEntry(finished, entry);
  });
  await copyFolder(entry, scratch);
}

function keyOf({ driver, spec, image, scratch }: CheckoutRequest, commit: string): string {
  const { repo, envDir, setupCommand } = spec;
  // What a setup command installs tends to remember its own path.
  const setup = setupCommand && [setupCommand, driver.isIsolated ? driver.name : scratch, process.version];
  return hashOf(JSON.stringify([CACHE_VERSION, repo, commit, image?.id, envDir, envDir && stampOf(envDir), setup]));
}

export async function fillCheckout(request: CheckoutRequest): Promise<void> {
  const { store, spec, image, scratch } = request;
  const folders = foldersIn(scratch);
  const tree = folders.checkout;
  const gitDir = join(tree, '.git');

  const aside = join(scratch, 'image.git');
  const unpacked = image && (await unpackImage(image, tree, aside, spec.commit));
  await copyHistory(unpacked?.source ?? (await findSource(store, spec)), gitDir, spec.signal);
  if (unpacked?.isAtCommit) {
    await git(['read-tree', 'HEAD'], inOwnRepository(tree));
  } else {
    unpacked?.copyIndex(join(gitDir, 'index'));
    await git(['read-tree', '--reset', '-u', 'HEAD'], inOwnRepository(tree));
  }
  await removeFolder(aside);

  if (spec.envDir) copyBuiltFiles(spec.envDir, tree);
  if (spec.setupCommand) {
    // The host's git is about to work here, so it gets back a `.git` that the command never saw.
    const untouched = join(scratch, 'untouched.git');
    await copyFolder(gitDir, untouched);
    await runSetup(request, spec.setupCommand, 'the setup command');
    await removeFolder(gitDir);
    renameSync(untouched, gitDir);
  }
  await stageEdits(tree);
  await commitStaged(tree, 'Set up the environment');
}

/** As `git add --update`, which would run git inside any submodule that the setup filled. */
async function stageEdits(tree: string): Promise<void> {
  const stdin = await git(
    ['diff', '--name-only', '-z', '--no-renames', '--ignore-submodules=all'],
    inOwnRepository(tree),
  );
  if (stdin) await git(['update-index', '--remove', '-z', '--stdin'], { ...inOwnRepository(tree), stdin });
}

/** Runs a command with the network. `step` names it in a failure. */
export async function runSetup(
  { store, driver, spec, image, scratch }: CheckoutRequest,
  command: string,
  step: string,
  session: Partial<SandboxSessionOptions> = {},
): Promise<void> {
  const folders = foldersIn(scratch);
  const { envDir, signal } = spec;
  const opened = await startSession(driver, folders, {
    ...session,
    isSetup: true,
    limits: readLimits(store.env),
    imageId: image?.id,
    envDir,
    signal,
  });
  const bounds = { timeoutMs: SETUP_MINUTES * 60_000, maxOutputBytes: 4000 };
  const { exitCode, output } = await runCommand(opened, command, bounds).finally(() => opened.session.stop?.());
  if (exitCode !== 0) {
    const ending = exitCode === null ? `ran for over ${SETUP_MINUTES} minutes` : `failed with exit code ${exitCode}`;
    throw new SwarphError(`${step} ${ending}. Its output:\n${output.trimEnd()}`);
  }
  // Later commands must find the same things whether or not the cache was used.
  await removeFolder(folders.tmp);
  for (const name of DOWNLOAD_CACHES) if (statInside(folders.home, name)) await removeFolder(join(folders.home, name));
}
