import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { type Env, SwarphError, refuseOutOfRange } from '@swarph/base';
import {
  type ConsentOptions,
  type Sandbox,
  type SandboxName,
  type Workspace,
  askForSetupConsent,
  chooseSandbox,
  describeBuild,
  describeUnbuilt,
  findToolchainObstacle,
  isSetupAccepted,
  requireSetupConsent,
} from '@swarph/workspace';
import type { Instance } from '../instances/instance.ts';
import { officialRecipe } from '../instances/official-environments.ts';
import { officialImage, officialRepository } from '../instances/official-repositories.ts';

const DEFAULT_TEST_TIMEOUT_SECONDS = 1800;
const MAX_TEST_TIMEOUT_SECONDS = 86_400;
const MAX_DEFAULT_CONCURRENCY = 8;

export interface EnvironmentOptions extends ConsentOptions {
  /** Default: the first that is installed and suits the instances, and never `none`. */
  sandbox?: SandboxName;
  /** A virtual or conda environment, or a folder that has one for each instance id. */
  envDir?: string;
  /** Holds clones at `OWNER/NAME`. */
  mirror?: string;
  testTimeoutSeconds?: number;
  /** With false, stored grades are not read. */
  cache?: boolean;
  env: Env;
  signal?: AbortSignal;
  onWarning?: (message: string) => void;
}

/** Where and how instances' commands run on this machine. */
export interface GradingEnvironment {
  sandbox: Sandbox;
  envDir: string | undefined;
  testTimeoutMs: number;
  cache: boolean;
  home: string;
  signal: AbortSignal | undefined;
}

export interface InstanceWorkspace extends Workspace {
  /** Whole lines that must precede the instance's commands. `exec` does not add them. */
  prelude: string;
  /** Its dependencies are those that its repository declares. */
  isBuilt: boolean;
}

export async function openEnvironment(
  options: EnvironmentOptions,
  instances: readonly Instance[],
): Promise<GradingEnvironment> {
  const environment = await openEnvironmentFor(options, haveImages(instances));
  await getConsent(environment, instances, options);
  return environment;
}

/** A refused setup command stops the work. A refused build leaves the sandbox's own programs, which may do. */
export async function getConsent(
  environment: GradingEnvironment,
  instances: readonly Instance[],
  options: ConsentOptions & Pick<EnvironmentOptions, 'onWarning'>,
): Promise<void> {
  await requireSetupConsent(
    instances.map(({ setup_command }) => setup_command),
    options,
  );
  const repos = await listReposToBuild(environment, instances);
  const refused = await askForSetupConsent(repos.map(describeBuild), options);
  for (const repo of repos) if (refused.includes(describeBuild(repo))) options.onWarning?.(describeUnbuilt(repo));
}

/** What a run on these instances would lack on this machine. It clones and installs nothing. */
export async function listObstacles(options: EnvironmentOptions, instances: readonly Instance[]): Promise<string[]> {
  const { home, allowSetup } = options;
  const isRefused = (command: string | undefined): boolean =>
    command !== undefined && !allowSetup && !isSetupAccepted(home, command);
  try {
    const environment = await openEnvironmentFor(options, haveImages(instances));
    for (const instance of instances) envDirOf(environment, instance);
    const repos = await listReposToBuild(environment, instances);
    const toolchain = repos.some(officialRepository) && findToolchainObstacle(options);
    return [
      ...(instances.some(({ setup_command }) => isRefused(setup_command))
        ? ['There are setup commands to accept, at the prompt or with --allow-setup.']
        : []),
      ...repos.filter((repo) => isRefused(describeBuild(repo))).map(describeUnbuilt),
      ...(toolchain ? [`The run would fail: ${toolchain}`] : []),
    ];
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return [`The run would fail: ${error.message}`];
  }
}

function lacksDependencies({ sandbox, envDir }: GradingEnvironment, instance: Instance): boolean {
  return !envDir && !instance.setup_command && !(sandbox.name === 'docker' && imageOf(instance));
}

/**
 * A repository that is not on this machine is taken to have dependencies, so that none is cloned before the user
 * agrees.
 */
async function listReposToBuild(environment: GradingEnvironment, instances: readonly Instance[]): Promise<string[]> {
  const repos = new Set<string>();
  for (const instance of instances) {
    const { repo, base_commit: commit } = instance;
    if (repos.has(repo) || !lacksDependencies(environment, instance)) continue;
    // A repository that cannot be read fails later, as its instance's own error.
    if (!isAbsolute(repo) || (await environment.sandbox.declaresDependencies({ repo, commit }).catch(() => false)))
      repos.add(repo);
  }
  return [...repos];
}

export function haveImages(instances: readonly Instance[]): boolean {
  return instances.every((instance) => imageOf(instance) !== undefined);
}

export async function openEnvironmentFor(
  options: EnvironmentOptions,
  allHaveImages: boolean,
): Promise<GradingEnvironment> {
  const { home, env, signal, mirror, cache = true } = options;
  const testTimeoutMs = testTimeoutSecondsOf(options) * 1000;
  const envDir = options.envDir === undefined ? undefined : resolve(options.envDir);
  if (envDir && !existsSync(envDir)) throw new SwarphError(`--env ${options.envDir}: no such folder.`);
  if (envDir && options.sandbox === 'docker') {
    throw new SwarphError('--env is not for docker, where dependencies come from the image. Leave out one of them.');
  }
  const hasImages = !envDir && allHaveImages;
  const sandbox = await chooseSandbox({ name: options.sandbox, hasImages, mirror, home, env });
  return { sandbox, envDir, testTimeoutMs, cache, home, signal };
}

export function testTimeoutSecondsOf(options: Pick<EnvironmentOptions, 'testTimeoutSeconds'>): number {
  const { testTimeoutSeconds: seconds = DEFAULT_TEST_TIMEOUT_SECONDS } = options;
  if (seconds > 0 && seconds <= MAX_TEST_TIMEOUT_SECONDS) return seconds;
  throw new SwarphError(`--test-timeout must be above 0 and at most ${MAX_TEST_TIMEOUT_SECONDS} seconds.`);
}

export function chooseTestConcurrency({ concurrency }: { concurrency?: number }): number {
  refuseOutOfRange('--concurrency', concurrency, { isWhole: true, least: 1, most: 256 });
  return concurrency ?? Math.min(availableParallelism(), MAX_DEFAULT_CONCURRENCY);
}

/** A fresh checkout of the instance's base commit, which the caller closes. */
export async function openWorkspace(
  environment: GradingEnvironment,
  instance: Instance,
  options: { basePatch?: string } = {},
): Promise<InstanceWorkspace> {
  const isBuilt =
    lacksDependencies(environment, instance) && isSetupAccepted(environment.home, describeBuild(instance.repo));
  const workspace = await environment.sandbox.open({
    repo: instance.repo,
    commit: instance.base_commit,
    image: environment.sandbox.name === 'docker' ? imageOf(instance) : undefined,
    envDir: envDirOf(environment, instance),
    setupCommand: instance.setup_command,
    buildsEnvironment: isBuilt,
    pythonRecipe: officialRecipe(instance),
    signal: environment.signal,
    ...options,
  });
  return Object.assign(workspace, { prelude: shellPrelude(instance), isBuilt });
}

function shellPrelude({ repo }: Instance): string {
  const variables = officialRepository(repo)?.variables;
  return variables ? `export ${variables}\n` : '';
}

export function imageOf({ image, repo, instance_id: id, test_command }: Instance): string | undefined {
  return image ?? (officialRepository(repo) && !test_command ? officialImage(id) : undefined);
}

export function envDirOf({ envDir }: GradingEnvironment, { instance_id: id }: Instance): string | undefined {
  if (envDir === undefined) return undefined;
  const found = [join(envDir, id), envDir].find((folder) => existsSync(join(folder, 'bin')));
  if (found) return found;
  throw new SwarphError(`--env: neither ${join(envDir, id)} nor ${envDir} is an environment with a bin folder.`);
}
