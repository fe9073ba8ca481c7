import { mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { statInside } from '../host/folders.ts';
import type { Folders } from '../sandboxes/driver.ts';
import type { Store } from '../sandbox.ts';

export interface BuildSite {
  store: Store;
  /** On the host. The checkout is filled. */
  folders: Folders;
  /** What is left in this folder is the environment. */
  result: string;
  /** Runs a script in the sandbox, with the network. `step` names it in a failure. */
  run: (step: string, script: string, envDir?: string) => Promise<void>;
}

export interface Toolchain {
  /** Goes first on `PATH`. */
  bin: string;
  /** On the host. Commands can read them. */
  folders: string[];
  version: string;
}

/** How to install what one commit declares. */
export interface Builder {
  /** Commits with the same key share an environment. */
  key: unknown;
  /** A virtual environment is used where it lies. Otherwise each workspace gets a copy of what the build kept. */
  isVirtualEnvironment?: boolean;
  /** For the build and for every later command. bash expands the values. */
  variables?: Record<string, string>;
  /** For `docker`, in place of the default image, which has only Node and Python. */
  image?: string;
  /** For the other sandboxes, which use the host's compiler. */
  findToolchain?(store: Store): Promise<Toolchain>;
  build(site: BuildSite): Promise<void>;
  /** Of what was kept of the checkout, folders that nothing writes to. A sandbox mounts them, which is far quicker. */
  listShared?(kept: string): Promise<string[]>;
  /** Fits a workspace's copy to this commit, as the build may have been another's. */
  adapt?(folders: Folders): Promise<void>;
}

/** The folders of a workspace that an environment can add to. */
export const KEPT_PLACES = ['checkout', 'home'] as const;

/** Moves these paths into the environment. All else that the build made may hold the fix of another commit. */
export function keep(
  { folders, result }: BuildSite,
  place: (typeof KEPT_PLACES)[number],
  paths: readonly string[],
): void {
  for (const path of paths) {
    const stats = statInside(folders[place], path);
    if (!stats || stats.isSymbolicLink()) continue;
    mkdirSync(dirname(join(result, place, path)), { recursive: true });
    renameSync(join(folders[place], path), join(result, place, path));
  }
}

/**
 * Whether an installed release of the project may hold later work than a commit whose own version is `own`. Many
 * projects raise the number long before they release it, so only a lockfile shows that the same number is older.
 */
export function mayBeLaterRelease(release: string, own: string, isLocked: boolean): boolean {
  const numberOf = (version: string): string => /^[\d.]*/.exec(version)![0];
  const order = numberOf(release).localeCompare(numberOf(own), 'en', { numeric: true });
  return order === 0 ? !isLocked : order > 0;
}
