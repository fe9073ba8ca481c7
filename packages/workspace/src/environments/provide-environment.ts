// Builds an environment from what a repository declares, where the user gave none.
import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError, hashOf, shellQuote } from '@swarph/base';
import { findSource } from '../checkout/source.ts';
import { publishEntry, withEntryLock, withScratch } from '../checkout/store.ts';
import { copyFolder, statInside } from '../host/folders.ts';
import { type CheckoutRequest, fillCheckout, runSetup } from '../open/prepare-checkout.ts';
import type { Store, WorkspaceSpec } from '../sandbox.ts';
import { type Folders, INSIDE } from '../sandboxes/driver.ts';
import { foldersIn } from '../sandboxes/session.ts';
import { type BuildSite, type Builder, KEPT_PLACES } from './builder.ts';
import { openCommitFiles } from './commit-files.ts';
import { planNodeBuild } from './node-builder.ts';
import { openPackageSources, variablesForCertificates } from './package-sources.ts';
import { planPythonBuild } from './python-builder.ts';

/** Raised when an environment would be built differently. */
const BUILD_VERSION = 2;
const INSTEAD = 'Give --env with an environment of your own, an image, or a setup command.';

export interface BuiltEnvironment {
  envDir?: string;
  variables?: Builder['variables'];
  /** Gives a workspace its copy of the dependencies. */
  copyInto?: (folders: Folders) => Promise<void>;
}

/** A project in one language may keep the other's manifest for its tools, so the one with more files goes first. */
export async function planBuild(store: Store, spec: WorkspaceSpec): Promise<Builder | undefined> {
  const commit = await openCommitFiles(await findSource(store, spec));
  const count = (pattern: RegExp): number => [...commit.ids.keys()].filter((path) => pattern.test(path)).length;
  const isPython = count(/\.py$/) > count(/\.[cm]?[jt]sx?$/);
  if (spec.pythonRecipe) return planPythonBuild(commit, spec.pythonRecipe);
  return isPython ? planPythonBuild(commit) : ((await planNodeBuild(commit)) ?? planPythonBuild(commit));
}

/** A build that failed is not tried again by the function that this gives. */
export function createEnvironmentProvider(): (request: Omit<CheckoutRequest, 'scratch'>) => Promise<BuiltEnvironment> {
  const builders = new Map<string, Builder | undefined>();
  const failures = new Map<string, SwarphError>();
  return async (request) => {
    const { store, driver, spec, image } = request;
    const revision = JSON.stringify([spec.repo, spec.commit, spec.pythonRecipe]);
    if (!builders.has(revision)) builders.set(revision, await planBuild(store, spec));
    const builder = builders.get(revision);
    if (!builder) return {};
    if (builder.isVirtualEnvironment && image)
      throw new SwarphError(`a Python environment is built only under --sandbox bubblewrap or none. ${INSTEAD}`);

    const entry = join(
      store.home,
      'environments',
      hashOf(JSON.stringify([BUILD_VERSION, spec.repo, driver.name, image?.id, builder.key])).slice(0, 24),
    );
    await withEntryLock(entry, async () => {
      if (existsSync(entry) || failures.has(entry)) return;
      await build(request, builder, entry).catch((error: unknown) => {
        if (!(error instanceof SwarphError) || spec.signal?.aborted) throw error;
        failures.set(
          entry,
          new SwarphError(`the environment could not be built: ${error.message}\n${INSTEAD}`, { cause: error }),
        );
      });
    });
    if (failures.has(entry)) throw failures.get(entry)!;
    if (builder.isVirtualEnvironment) return { envDir: entry };
    return { variables: builder.variables, copyInto: (folders) => copyEnvironment(entry, builder, folders) };
  };
}

async function copyEnvironment(entry: string, builder: Builder, folders: Folders): Promise<void> {
  for (const place of KEPT_PLACES.filter((name) => existsSync(join(entry, name)))) {
    mkdirSync(folders[place], { recursive: true });
    await copyMissing(join(entry, place), folders[place]);
  }
  await builder.adapt?.(folders);
}

/** It never writes over a file, or through a link. */
async function copyMissing(from: string, to: string): Promise<void> {
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    const there = statInside(to, entry.name);
    if (entry.isFile() && !there) copyFileSync(source, target);
    else if (entry.isDirectory() && !there) await copyFolder(source, target);
    else if (entry.isDirectory() && there?.isDirectory()) await copyMissing(source, target);
  }
}

function build(request: Omit<CheckoutRequest, 'scratch'>, builder: Builder, entry: string): Promise<void> {
  const { store, driver, spec } = request;
  return withScratch(store.home, 'environment', async (scratch) => {
    const folders = foldersIn(scratch);
    await fillCheckout({ ...request, scratch });
    for (const folder of [folders.home, folders.control]) mkdirSync(folder, { recursive: true });
    const sources = await openPackageSources(store.env, driver.loopbackName);
    const { certificates } = sources;
    if (certificates) writeFileSync(join(folders.control, 'certificates.pem'), certificates);
    const inside = join(driver.isIsolated ? INSIDE.control : folders.control, 'certificates.pem');
    const variables = Object.entries({ ...sources.variables, ...(certificates && variablesForCertificates(inside)) });
    const exports = variables.map(([name, value]) => `export ${name}=${shellQuote(value)}\n`).join('');
    const session = { variables: builder.variables, needsHostLoopback: sources.isOnLoopback };
    const run: BuildSite['run'] = (step, script, envDir) =>
      runSetup({ ...request, scratch, spec: { ...spec, envDir } }, exports + script, step, session);
    const result = join(scratch, 'result');
    mkdirSync(result);
    await builder.build({ store, folders, result, run }).finally(() => sources.close());
    publishEntry(result, entry);
  });
}
