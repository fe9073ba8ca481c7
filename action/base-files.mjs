// Files that judge a change are read as the base has them, so that it cannot lower its own bar or send keys elsewhere.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { environmentOutside, isInCheckout } from './checkout.mjs';

/**
 * @param {import('./settings.mjs').Settings} settings
 * @param {'baseline' | 'providers'} input
 */
export function fileFromBase(settings, input) {
  const { checkout, base = 'HEAD', [input]: path } = settings;
  if (isAbsolute(path)) {
    if (existsSync(path)) return path;
    throw new Error(`The input "${input}" names ${path}, which does not exist.`);
  }
  const options = { cwd: checkout, env: environmentOutside(checkout), maxBuffer: Infinity };
  const { status, stdout } = spawnSync('git', ['cat-file', 'blob', '--end-of-options', `${base}:${path}`], options);
  if (status !== 0)
    throw new Error(`The input "${input}" names ${path}, which the base does not have. Merge it first.`);
  const copy = join(mkdtempSync(join(process.env.RUNNER_TEMP, 'swarph-base-')), basename(path));
  writeFileSync(copy, stdout);
  return copy;
}

/** @param {import('./settings.mjs').Settings} settings */
export function providersFlags(settings) {
  if (!settings.providers || settings.whyOffline) return [];
  const file = fileFromBase(settings, 'providers');
  if (!isInCheckout(settings.checkout, file)) return [`--providers=${file}`];
  throw new Error('The input "providers" leads into the checkout. Give its path from the root of the repository.');
}
