import { resolve } from 'node:path';

/** Environment variables. Functions take them as a parameter, so that callers and tests choose what is seen. */
export type Env = Readonly<Record<string, string | undefined>>;

/** Where runs, cached replies and prices live. */
export async function swarphHome(env: Env): Promise<string> {
  if (env.SWARPH_HOME) return resolve(env.SWARPH_HOME);
  const { default: envPaths } = await import('env-paths');
  return envPaths('swarph', { suffix: '' }).data;
}
