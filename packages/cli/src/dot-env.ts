import { existsSync } from 'node:fs';
import { warn } from './output.ts';

/** Adds the keys in the working folder's `.env` to the environment. In CI that folder may be a stranger's change. */
export async function loadDotEnv({ providers }: { providers?: string }): Promise<void> {
  const isCi = ![undefined, '', '0', 'false'].includes(process.env.CI) || process.env.GITHUB_ACTIONS === 'true';
  if (isCi || !existsSync('.env')) return;
  const { readDotEnv } = await import('./init/read-dot-env.ts');
  const { keys, warnings } = await readDotEnv('.env', { env: process.env, providersFile: providers });
  Object.assign(process.env, keys);
  warnings.forEach(warn);
}
