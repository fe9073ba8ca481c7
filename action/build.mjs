// Builds swarph from the action's own files, in the runner's temporary folder.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { belongsTo, environmentOutside } from './checkout.mjs';
import { runStep, setOutput } from './runner.mjs';
import { readSettings } from './settings.mjs';

const NOT_SOURCE = new Set(['.git', 'node_modules', 'dist']);

/**
 * @param {string} source
 * @param {string} folder
 * @param {string} checkout
 */
function build(source, folder, checkout) {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new Error(`swarph needs Node 20.19 or later, not ${process.version}. Set Node up before the checkout step.`);
  }
  // A copy, since Node and npm look for settings and modules in every folder above, and one of those may be the checkout.
  rmSync(folder, { recursive: true, force: true });
  cpSync(source, folder, { recursive: true, filter: (path) => path === source || !NOT_SOURCE.has(basename(path)) });
  const variables = Object.entries(environmentOutside(checkout)).filter(
    ([name]) => !/_API_KEY$|^npm_config_user_agent$/.test(name),
  );
  const env = /** @type {NodeJS.ProcessEnv} */ (Object.fromEntries(variables));
  const { status } = spawnSync(process.execPath, ['scripts/prepare.mjs'], { cwd: folder, env, stdio: 'inherit' });
  if (status !== 0) throw new Error("swarph could not be built. This step's log says why.");
}

runStep('the action', () => {
  const source = process.env.GITHUB_ACTION_PATH;
  const { checkout, isProposedChange } = readSettings();
  if (isProposedChange && belongsTo(checkout, source)) {
    throw new Error(
      "This is the change's own copy of the action. Check out a trusted copy beside it, and use that: see docs/explanations/safety.md.",
    );
  }
  // A later use of the same copy in this job finds it built.
  const folder = join(
    process.env.RUNNER_TEMP,
    `swarph-${createHash('sha256').update(source).digest('hex').slice(0, 12)}`,
  );
  if (!existsSync(join(folder, 'built'))) build(source, folder, checkout);
  writeFileSync(join(folder, 'built'), '');
  setOutput('cli', join(folder, 'dist', 'cli.js'));
  return 'passed';
});
