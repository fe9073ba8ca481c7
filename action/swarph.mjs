import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { environmentOutside } from './checkout.mjs';
import { withCommandsStopped } from './runner.mjs';

const OUTCOMES = ['passed', 'rejected'];
const NEEDED_PROGRAMS = ['git', 'cp', 'rm', 'chmod'];

export const newReportsFolder = () => mkdtempSync(join(process.env.RUNNER_TEMP, 'swarph-reports-'));

/**
 * Given a sandbox, a reviewing model would get a shell in it, and could run the change's code. So swarph finds none.
 * @param {NodeJS.ProcessEnv & { PATH: string }} env
 */
function withNeededPrograms(env) {
  const bin = mkdtempSync(join(process.env.RUNNER_TEMP, 'swarph-bin-'));
  for (const name of NEEDED_PROGRAMS) {
    const folder = env.PATH.split(delimiter).find((candidate) => existsSync(join(candidate, name)));
    if (folder) symlinkSync(join(folder, name), join(bin, name));
  }
  return { ...env, PATH: bin };
}

/**
 * Runs the built CLI in the checkout. Node too exits with 1, so trust `outcome` only where there is a report.
 * @param {string[]} args
 * @param {string} checkout
 */
export function swarph(args, checkout) {
  // Standard error joins our output, so that it stays between the two commands.
  /** @type {import('node:child_process').SpawnSyncOptions} */
  const options = {
    cwd: checkout,
    env: withNeededPrograms(environmentOutside(checkout)),
    stdio: ['ignore', 'pipe', 1],
    maxBuffer: Infinity,
  };
  const { status, stdout } = withCommandsStopped(() =>
    spawnSync(process.execPath, [process.env.SWARPH_CLI, ...args], options),
  );
  return { outcome: OUTCOMES[status ?? -1] ?? 'not-run', stdout: String(stdout ?? '') };
}
