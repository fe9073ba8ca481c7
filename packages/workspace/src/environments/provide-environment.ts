// Builds an environment from what a repository declares, where the user gave none.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError, hashOf, shellQuote } from '@swarph/base';
import { findSource } from '../checkout/source.ts';
import { publishEntry, withEntryLock, withScratch } from '../checkout/store.ts';
import { copyFoldersInto, isWithin, statInside } from '../host/folders.ts';
import { planBuildOf } from '../languages/languages.ts';
import { type CheckoutRequest, fillCheckout, runSetup } from '../open/prepare-checkout.ts';
import type { Store, WorkspaceSpec } from '../sandbox.ts';
import { type Folders, INSIDE } from '../sandboxes/driver.ts';
import { type SandboxSessionOptions, foldersIn } from '../sandboxes/session.ts';
import { type BuildSite, type Builder, KEPT_PLACES } from './builder.ts';
import { openCommitFiles } from './commit-files.ts';
import { openPackageSources, variablesForCertificates } from './package-sources.ts';
import { planPythonBuild } from './python-builder.ts';

/** Raised when an environment would be built differently. */
const BUILD_VERSION = 3;
const INSTEAD = 'Give --env with an environment of your own, an image, or a setup command.';

export interface BuiltEnvironment extends Pick<
  SandboxSessionOptions,
  'envDir' | 'variables' | 'toolchainFolders' | 'sharedFolders'
> {
  /** Gives a workspace its copy of the dependencies. */
  copyInto?: (folders: Folders) => Promise<void>;
}

type BuildRequest = Omit<CheckoutRequest, 'scratch'>;

export interface EnvironmentProvider {
  /** Undefined where the commit declares nothing to install. */
  plan(spec: WorkspaceSpec): Promise<Builder | undefined>;
  /** A build that failed is not tried again. */
  provide(request: BuildRequest, builder: Builder): Promise<BuiltEnvironment>;
}

export function createEnvironmentProvider(store: Store): EnvironmentProvider {
  const builders = new Map<string, Builder | undefined>();
  const failures = new Map<string, SwarphError>();

  async function plan(spec: WorkspaceSpec): Promise<Builder | undefined> {
    const { repo, commit, pythonRecipe } = spec;
    const revision = JSON.stringify([repo, commit, pythonRecipe]);
    if (!builders.has(revision)) {
      const files = await openCommitFiles(await findSource(store, spec));
      builders.set(revision, await (pythonRecipe ? planPythonBuild(files, pythonRecipe) : planBuildOf(files)));
    }
    return builders.get(revision);
  }

  async function provide(request: BuildRequest, builder: Builder): Promise<BuiltEnvironment> {
    const { driver, spec, image } = request;
    if (builder.isVirtualEnvironment && image)
      throw new SwarphError(`a Python environment is built only under --sandbox bubblewrap or none. ${INSTEAD}`);
    const toolchain = image ? undefined : await builder.findToolchain?.(store);
    const path = toolchain && { PATH: `${toolchain.bin.replace(/["$`\\]/g, '\\$&')}:$PATH` };
    const session = { variables: { ...builder.variables, ...path }, toolchainFolders: toolchain?.folders };

    const key = [BUILD_VERSION, spec.repo, driver.name, image?.id, toolchain?.version, builder.key];
    const entry = join(store.home, 'environments', hashOf(JSON.stringify(key)).slice(0, 24));
    await withEntryLock(entry, async () => {
      if (existsSync(entry) || failures.has(entry)) return;
      await build(request, builder, session, entry).catch((error: unknown) => {
        if (!(error instanceof SwarphError) || spec.signal?.aborted) throw error;
        failures.set(
          entry,
          new SwarphError(`the environment could not be built: ${error.message}\n${INSTEAD}`, { cause: error }),
        );
      });
    });
    if (failures.has(entry)) throw failures.get(entry)!;
    if (builder.isVirtualEnvironment) return { envDir: entry };
    const kept = join(entry, 'checkout');
    const shareable = (driver.isIsolated && (await builder.listShared?.(kept))) || [];
    const sharedFolders = shareable
      .filter((folder) => statInside(kept, folder)?.isDirectory())
      .map((folder) => ({ from: join(kept, folder), to: join(INSIDE.checkout, folder), isWritable: false }));
    const shared = sharedFolders.map(({ from }) => from);
    return { ...session, sharedFolders, copyInto: (folders) => copyEnvironment(entry, builder, folders, shared) };
  }

  return { plan, provide };
}

async function copyEnvironment(
  entry: string,
  builder: Builder,
  folders: Folders,
  shared: readonly string[],
): Promise<void> {
  for (const place of KEPT_PLACES.filter((name) => existsSync(join(entry, name)))) {
    mkdirSync(folders[place], { recursive: true });
    await copyMissing(join(entry, place), folders[place], shared);
  }
  await builder.adapt?.(folders);
}

/** It never writes over a file, or through a link. A shared folder is left empty, to be mounted on. */
async function copyMissing(from: string, to: string, shared: readonly string[]): Promise<void> {
  const missingFolders: string[] = [];
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory() && shared.some((folder) => isWithin(source, folder)) && !statInside(to, entry.name))
      mkdirSync(target);
    const there = statInside(to, entry.name);
    if (shared.includes(source)) continue;
    if (entry.isFile() && !there) copyFileSync(source, target);
    else if (entry.isSymbolicLink() && !there) symlinkSync(readlinkSync(source), target);
    else if (entry.isDirectory() && !there) missingFolders.push(source);
    else if (entry.isDirectory() && there?.isDirectory()) await copyMissing(source, target, shared);
  }
  await copyFoldersInto(missingFolders, to);
}

function build(request: BuildRequest, builder: Builder, tools: BuiltEnvironment, entry: string): Promise<void> {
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
    const session = { ...tools, needsHostLoopback: sources.isOnLoopback };
    const run: BuildSite['run'] = (step, script, envDir) =>
      runSetup({ ...request, scratch, spec: { ...spec, envDir } }, exports + script, step, session);
    const result = join(scratch, 'result');
    mkdirSync(result);
    await builder.build({ store, folders, result, run }).finally(() => sources.close());
    publishEntry(result, entry);
  });
}
