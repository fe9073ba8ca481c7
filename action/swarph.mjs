import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { environmentOutside } from './checkout.mjs';
import { withCommandsStopped } from './runner.mjs';

const OUTCOMES = ['passed', 'rejected'];

export const newReportsFolder = () => mkdtempSync(join(process.env.RUNNER_TEMP, 'swarph-reports-'));

/** Runs the built CLI in the checkout. Node too exits with 1, so trust `outcome` only where there is a report. */
export function swarph(args, checkout) {
  // Standard error joins our output, so that it stays between the two commands.
  const options = {
    cwd: checkout,
    env: environmentOutside(checkout),
    stdio: ['ignore', 'pipe', 1],
    maxBuffer: Infinity,
  };
  const { status, stdout } = withCommandsStopped(() =>
    spawnSync(process.execPath, [process.env.SWARPH_CLI, ...args], options),
  );
  return { outcome: OUTCOMES[status] ?? 'not-run', stdout: String(stdout ?? '') };
}
