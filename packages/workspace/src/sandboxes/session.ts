import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { statInside } from '../host/folders.ts';
import type { WorkspaceSpec } from '../sandbox.ts';
import { type Driver, type Folders, INSIDE, type Mount } from './driver.ts';
import { type ResourceLimits, limitCommands } from './limits.ts';
import type { OpenSession } from './run-command.ts';

export interface SandboxSessionOptions extends Pick<WorkspaceSpec, 'envDir' | 'readOnly' | 'signal'> {
  repo?: string;
  limits: ResourceLimits;
  imageId?: string;
  isSetup?: boolean;
  needsHostLoopback?: boolean;
  toolchainFolders?: string[];
  /** Mounted inside the checkout. */
  sharedFolders?: Mount[];
  /** bash expands the values. */
  variables?: Record<string, string>;
}

/** In a container, root works in a checkout that the user owns. */
const GIT_SETTINGS = '[safe]\n\tdirectory = *\n[user]\n\tname = swarph\n\temail = swarph@example.invalid\n';

export function foldersIn(scratch: string): Folders {
  const [checkout, home, tmp, control] = ['testbed', 'home', 'tmp', 'control'].map((name) => join(scratch, name));
  return { checkout: checkout!, home: home!, tmp: tmp!, control: control! };
}

export async function startSession(
  driver: Driver,
  folders: Folders,
  options: SandboxSessionOptions,
): Promise<OpenSession> {
  const {
    readOnly,
    isSetup = false,
    imageId,
    envDir,
    limits,
    signal,
    needsHostLoopback,
    toolchainFolders,
    variables = {},
  } = options;
  for (const folder of [folders.home, folders.tmp, folders.control]) mkdirSync(folder, { recursive: true });
  if (!statInside(folders.home, '.gitconfig')) writeFileSync(join(folders.home, '.gitconfig'), GIT_SETTINGS);
  const mounts = [
    { from: folders.tmp, to: INSIDE.tmp, isWritable: true },
    { from: folders.home, to: INSIDE.home, isWritable: true },
    { from: folders.control, to: INSIDE.control, isWritable: false },
    { from: folders.checkout, to: INSIDE.checkout, isWritable: !readOnly },
    ...(options.sharedFolders ?? []),
  ];
  const session = await driver.start({
    folders,
    mounts,
    repo: options.repo,
    isSetup,
    needsHostLoopback,
    imageId,
    envDir,
    toolchainFolders,
    limits,
  });
  const control = { host: folders.control, inside: driver.isIsolated ? INSIDE.control : folders.control };
  const exports = Object.entries(variables).map(([name, value]) => `export ${name}="${value}"; `);
  return { session, control, prelude: limitCommands(limits, driver.isIsolated) + exports.join(''), signal };
}
