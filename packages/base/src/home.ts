import { chmodSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

/** Marks a folder that is meant for everyone, such as /tmp. */
const STICKY_BIT = 0o1000;

/** Environment variables. Functions take them as a parameter, so that callers and tests choose what is seen. */
export type Env = Readonly<Record<string, string | undefined>>;

/**
 * Where runs, cached replies and prices live. It is made private to its user, as it holds prompts and code. A folder
 * that the user names, and that has files already, keeps its mode: it may be a project's.
 */
export async function swarphHome(env: Env): Promise<string> {
  const home = env.SWARPH_HOME
    ? resolve(env.SWARPH_HOME)
    : (await import('env-paths')).default('swarph', { suffix: '' }).data;
  try {
    mkdirSync(home, { recursive: true });
    const { mode, uid } = statSync(home);
    const isShared = (mode & STICKY_BIT) !== 0 || uid !== process.getuid?.();
    const isOurs = !isShared && (!env.SWARPH_HOME || readdirSync(home).length === 0);
    if (isOurs && mode & 0o077) chmodSync(home, mode & 0o700);
  } catch {
    // A home that cannot be written may still be read, and whatever writes there reports it.
  }
  return home;
}
