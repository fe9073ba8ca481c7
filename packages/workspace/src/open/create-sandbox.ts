import { join } from 'node:path';
import { SwarphError, codeOf, fileError, hashOf, requireOutput } from '@swarph/base';
import { baselineOfCheckout } from '../changes/baseline.ts';
import { restore } from '../changes/restore-paths.ts';
import { commitStaged, inOwnRepository } from '../checkout/repository.ts';
import { checkRepoAndCommit } from '../checkout/source.ts';
import { claimScratch } from '../checkout/store.ts';
import { createEnvironmentProvider } from '../environments/provide-environment.ts';
import { removeFolder } from '../host/folders.ts';
import { git, tryGit } from '../host/git.ts';
import { checkEnvDir } from '../python/environment.ts';
import type { Baseline, Sandbox, Store, Workspace, WorkspaceSpec } from '../sandbox.ts';
import { confineProgram } from '../sandboxes/bubblewrap.ts';
import { type Driver, INSIDE } from '../sandboxes/driver.ts';
import { readLimits } from '../sandboxes/limits.ts';
import { runCommand } from '../sandboxes/run-command.ts';
import { type SandboxSessionOptions, foldersIn, startSession } from '../sandboxes/session.ts';
import { prepareCheckout } from './prepare-checkout.ts';
import pLimit from 'p-limit';

export function createSandbox(driver: Driver, store: Store): Sandbox {
  const limits = readLimits(store.env);
  const environments = createEnvironmentProvider(store);

  /** An image brings its own dependencies, so a host environment goes unused beside one. */
  async function findDependencies(options: WorkspaceSpec, defaultImage?: string) {
    const image = await driver.findImage?.(options, defaultImage);
    return { image, envDir: options.envDir && !image ? checkEnvDir(options.envDir) : undefined };
  }

  async function inScratch(name: string, fill: (scratch: string) => Promise<Workspace>): Promise<Workspace> {
    const scratch = await claimScratch(store.home, name);
    try {
      return await fill(scratch);
    } catch (error) {
      await removeFolder(scratch);
      throw codeOf(error)?.startsWith('E') ? fileError('write', scratch, error) : error;
    }
  }

  async function open(spec: WorkspaceSpec): Promise<Workspace> {
    spec.signal?.throwIfAborted();
    checkRepoAndCommit(spec);
    const needsBuild = spec.buildsEnvironment && !spec.image && !spec.envDir && !spec.setupCommand;
    const builder = needsBuild ? await environments.plan(spec) : undefined;
    const given = await findDependencies(spec, builder?.image);
    const { image } = given;
    const {
      envDir = given.envDir,
      copyInto,
      ...built
    } = builder ? await environments.provide({ store, driver, spec, image }, builder) : {};
    return inScratch(hashOf(`${spec.repo} ${spec.commit}`).slice(0, 8), async (scratch) => {
      await prepareCheckout({ store, driver, spec: { ...spec, envDir }, image, scratch });
      const { checkout } = foldersIn(scratch);
      await copyInto?.(foldersIn(scratch));
      if (spec.basePatch?.trim()) await addToBase(checkout, spec.basePatch);
      const baseline = await baselineOfCheckout(checkout, join(scratch, 'baseline'));
      return createWorkspace({ driver, store }, scratch, baseline, {
        limits,
        ...spec,
        ...built,
        envDir,
        imageId: image?.id,
      });
    });
  }

  const declaresDependencies = async (spec: WorkspaceSpec): Promise<boolean> => {
    checkRepoAndCommit(spec);
    return (await environments.plan(spec)) !== undefined;
  };
  return { name: driver.name, open, declaresDependencies };
}

async function addToBase(tree: string, patch: string): Promise<void> {
  await git(['update-index', '-q', '--ignore-submodules', '--refresh'], inOwnRepository(tree));
  const stdin = patch.endsWith('\n') ? patch : `${patch}\n`;
  const result = await tryGit(['apply', '--index', '--whitespace=nowarn'], { ...inOwnRepository(tree), stdin });
  requireOutput(result, 'the patch that belongs to the base does not apply');
  await commitStaged(tree, 'Add to the base');
}

async function createWorkspace(
  { driver, store }: { driver: Driver; store: Store },
  scratch: string,
  baseline: Baseline,
  options: SandboxSessionOptions,
): Promise<Workspace> {
  const closing = new AbortController();
  const signal = AbortSignal.any([closing.signal, ...(options.signal ? [options.signal] : [])]);
  const opened = await startSession(driver, foldersIn(scratch), { ...options, signal });
  const inTurn = pLimit(1);
  let closed: Promise<void> | undefined;

  const root = driver.isIsolated ? INSIDE.checkout : baseline.tree;

  return {
    root,
    confine: async (confinement) =>
      driver.isIsolated ? confineProgram(store, { tree: baseline.tree, root, repo: options.repo }, confinement) : [],
    exec: (script, execOptions) =>
      inTurn(async () => {
        signal.throwIfAborted();
        const execution = await runCommand(opened, script, execOptions);
        if (options.readOnly && !driver.isIsolated) await restore(baseline, ['.']);
        return execution;
      }),
    // This still works after an abort, so that the work done so far can be saved.
    onHost: (action) =>
      inTurn(async () => {
        closing.signal.throwIfAborted();
        return action(baseline);
      }),
    close() {
      closing.abort(new SwarphError('the workspace is closed'));
      return (closed ??= inTurn(async () => {
        await opened.session.stop?.();
        await removeFolder(scratch);
      }));
    },
  };
}
