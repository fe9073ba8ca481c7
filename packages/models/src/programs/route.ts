// A program runs without the user's settings, which could load hooks and tools. Those that say where it sends prompts
// must still hold, or code would leave a company's approved cloud.
import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Env, SwarphError } from '@swarph/base';

/** Where the user's own setup sends a program's requests. */
export interface Route {
  /** Variables that the program gets for it, over those that it always gets. */
  env: Env;
  /** The user's settings that lead there, in the program's own names. */
  settings: Record<string, unknown>;
  /** Tells it from other routes in cache keys. Undefined where the backend's address says it all. */
  name?: string;
}

export const DIRECT: Route = { env: {}, settings: {} };

export function pickVariables(env: Env, names: RegExp): Env {
  return Object.fromEntries(Object.entries(env).filter(([name]) => names.test(name)));
}

export function pickSettings(settings: Record<string, unknown>, names: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)));
}

/** Those of the paths that are files. */
export function existingFiles(paths: readonly string[]): string[] {
  return paths.filter((path) => existsSync(path) && statSync(path).isFile());
}

/** The folder and those above it, up to the root of its repository. Outside a repository, the folder alone. */
export function projectFolders(cwd: string): string[] {
  const folders = [cwd];
  for (let folder = cwd; !existsSync(join(folder, '.git')); folder = dirname(folder)) {
    if (folder === dirname(folder)) return [cwd];
    folders.push(dirname(folder));
  }
  return folders;
}

/** For a file that is not loaded, as a repository could use it to send the user's login elsewhere. */
export function refuseOtherRoute(program: string, file: string, wanted: Env, env: Env): void {
  const name = Object.keys(wanted).find((variable) => wanted[variable] && wanted[variable] !== env[variable]);
  if (name === undefined) return;
  throw new SwarphError(
    `${file} sets ${name}, which decides where ${program} sends prompts, and swarph does not load that file. ` +
      `Set ${name} to the same value in the environment, with the variables that go with it.`,
  );
}
