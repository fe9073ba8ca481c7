// Builds after an install in a clone, before `npm pack`, and when a git URL is installed.
import { execSync } from 'node:child_process';
import { lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { name, config } = JSON.parse(readFileSync('package.json', 'utf8'));
const npm = process.env;
// `npm pack` prints the tarball's name on standard output, so ours goes to standard error.
const stdio = ['ignore', 2, 2];
// For a git URL npm runs this script twice: once while it installs the clone's dependencies, then before it packs.
const isFirstOfTwoRuns = Boolean(npm._PACOTE_NO_PREPARE_);

/** A global git install links npm's temporary clone into place and then deletes the clone. A folder there survives. */
function replaceDoomedLink() {
  const installed = join(npm.npm_config_global_prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(installed) !== realpathSync('.')) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

/** npm knows nothing of the workspace, so pnpm installs the locked tools, free of the outer install's settings. */
function buildWithPnpm() {
  const outerSetting = /^npm_config_(global|prefix|location|omit|dry_run|user_agent)$/i;
  const env = Object.fromEntries(Object.entries(npm).filter(([variable]) => !outerSetting.test(variable)));
  execSync(`npx --yes ${config.pnpm} install --frozen-lockfile --ignore-scripts`, { stdio, env });
  execSync('node scripts/build.mjs', { stdio, env });
}

if (isFirstOfTwoRuns && npm.npm_config_global === 'true') replaceDoomedLink();
if (npm.npm_config_user_agent?.startsWith('pnpm/')) execSync('node scripts/build.mjs', { stdio });
else if (!isFirstOfTwoRuns) buildWithPnpm();
