import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isRecord } from '@swarph/base';
import pLimit from 'p-limit';
import { filesUnder, removeFolder, statInside } from '../host/folders.ts';
import { type Builder, keep } from './builder.ts';
import type { CommitFiles } from './commit-files.ts';
import { type Manifest, type OwnCopy, findOwnCopies, replaceWithLink } from './own-packages.ts';

const MANIFEST = /(^|\/)package\.json$/;
const SETTINGS = /^(\.npmrc|\.yarnrc(\.yml)?|pnpm-workspace\.yaml|patches\/.*)$/;
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies', 'workspaces'];
/** By the first figure of `lockfileVersion`. */
const PNPM_VERSIONS: Record<string, string[]> = { 5: ['7'], 6: ['8'], 9: ['9', '10'] };
/** Tools keep compiled copies of the project here. */
const BUILD_CACHES = ['.cache', '.vite'];
/** pnpm keeps every package here. The rest of `node_modules` is links, and caches that tools write to. */
const PNPM_PACKAGES = 'node_modules/.pnpm';
/** Every command pays for each mount, and the largest packages hold most of the files. */
const MOST_MOUNTED_PACKAGES = 60;
/** A smaller package is quicker to copy than to mount. */
const LEAST_FILES_TO_MOUNT = 20;
/** Marks an install that did not follow a lockfile. */
const UNLOCKED = 'node_modules/.unlocked';
/** Stop pnpm from fetching another version of itself, or installing again, where there is no network. */
const VARIABLES = {
  npm_config_manage_package_manager_versions: 'false',
  npm_config_package_manager_strict: 'false',
  pnpm_config_verify_deps_before_run: 'false',
};

/** The package manager stays on `PATH`, since a project's scripts call it. */
const installWith = (manager: string, command: string): string =>
  `npm install --global --force --loglevel=error --prefix "$HOME/.local" ${manager} && ${command}`;

/** By lockfile: the commands to try, from the version that the manifest pins and the lockfile's text. */
const INSTALLERS: Record<string, (pinned: string | undefined, lockfile: string) => string[]> = {
  'pnpm-lock.yaml': (pinned, lockfile) => {
    const format = /^lockfileVersion: '?(\d+)/m.exec(lockfile)?.[1] ?? '';
    const versions = [...(pinned ? [pinned] : []), ...(PNPM_VERSIONS[format] ?? ['10'])];
    const command = 'pnpm install --frozen-lockfile --config.engine-strict=false';
    return versions.map((version) => installWith(`pnpm@${version}`, command));
  },
  'yarn.lock': (pinned, lockfile) => [
    lockfile.includes('__metadata:')
      ? installWith(`@yarnpkg/cli-dist@${pinned ?? '4'}`, 'YARN_NODE_LINKER=node-modules yarn install')
      : installWith('yarn@1', 'yarn install --frozen-lockfile --ignore-engines'),
  ],
  'bun.lock': (pinned) => [installWith(`bun@${pinned ?? '1'}`, 'bun install --frozen-lockfile')],
  'package-lock.json': () => ['npm ci'],
};

export async function readManifest(commit: CommitFiles, path: string): Promise<Manifest> {
  const text = await commit.read(path);
  try {
    const manifest: unknown = JSON.parse(text.trim());
    return isRecord(manifest) ? manifest : {};
  } catch {
    // One that is absent or broken declares nothing.
    return {};
  }
}

export async function planNodeBuild(commit: CommitFiles): Promise<Builder | undefined> {
  const root = await readManifest(commit, 'package.json');
  const declares = DEPENDENCY_FIELDS.some((field) => Object.keys(root[field] ?? {}).length > 0);
  if (!declares && !commit.ids.has('pnpm-workspace.yaml')) return undefined;

  const paths = [...commit.ids.keys()];
  const manifests = paths.filter((path) => MANIFEST.test(path));
  const lockfile = Object.keys(INSTALLERS).find((name) => commit.ids.has(name));
  const decisive = paths.filter(
    (path) => SETTINGS.test(path) || path === lockfile || (!lockfile && MANIFEST.test(path)),
  );
  // No commit that shares the environment is older than this, so none gets a package from its own future.
  const date = (await commit.dateOf(['package.json', ...decisive].slice(0, 200))).toISOString();
  const byDate = `npm install --no-package-lock --legacy-peer-deps --before ${date} && mkdir -p ${UNLOCKED}`;
  const pinned = typeof root.packageManager === 'string' ? /@([\d.]+)/.exec(root.packageManager)?.[1] : undefined;
  // A lockfile may be out of step with its manifest, or need a package manager that does not run on this Node.
  const tries = [...(lockfile ? INSTALLERS[lockfile]!(pinned, await commit.read(lockfile)) : []), byDate];
  const modules = manifests.map((path) => join(dirname(path), 'node_modules'));

  let shared: string[] | undefined;
  let byFolder: Map<string, Manifest> | undefined;
  async function findCopiesIn(folder: string): Promise<OwnCopy[]> {
    const read = async (path: string) => [dirname(path), await readManifest(commit, path)] as const;
    byFolder ??= new Map(await pLimit(8).map(manifests, read));
    return findOwnCopies(folder, byFolder, !statInside(folder, UNLOCKED));
  }

  return {
    key: [
      decisive.map((path) => commit.ids.get(path)),
      manifests,
      DEPENDENCY_FIELDS.map((field) => root[field]),
      pinned,
      process.version,
    ],
    variables: VARIABLES,
    async build(site) {
      await site.run(`installing from ${lockfile ?? 'package.json'}`, scriptToTry(tries));
      for (const cache of modules.flatMap((folder) => BUILD_CACHES.map((name) => join(folder, name))))
        if (statInside(site.folders.checkout, cache)) await removeFolder(join(site.folders.checkout, cache));
      keep(site, 'checkout', modules);
      keep(site, 'home', ['.local/bin', '.local/lib']);
    },
    async listShared(kept) {
      // A mount would hide the files that the project itself keeps there.
      const tracked = paths.filter((path) => path.startsWith('node_modules/'));
      shared ??= listPackagesToMount(kept, [...tracked, ...(await findCopiesIn(kept)).map(({ copy }) => copy)]);
      return shared;
    },
    async adapt({ checkout }) {
      for (const copy of await findCopiesIn(checkout)) await replaceWithLink(checkout, copy);
    },
  };
}

/** Leaves out each folder that holds one of `ownPaths`, which differ from one workspace to the next. */
function listPackagesToMount(kept: string, ownPaths: readonly string[]): string[] {
  const isShareable = (folder: string): boolean => !ownPaths.some((path) => `${path}/`.startsWith(`${folder}/`));
  if (statInside(kept, PNPM_PACKAGES)) return [PNPM_PACKAGES].filter(isShareable);
  if (!statInside(kept, 'node_modules')?.isDirectory()) return [];
  return readdirSync(join(kept, 'node_modules'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => join('node_modules', name))
    .filter(isShareable)
    .map((folder) => ({ folder, files: filesUnder(kept, folder).length }))
    .filter(({ files }) => files >= LEAST_FILES_TO_MOUNT)
    .sort((a, b) => b.files - a.files)
    .slice(0, MOST_MOUNTED_PACKAGES)
    .map(({ folder }) => folder);
}

/** If all fail, the first one's error is shown: it is the project's own way to install. */
function scriptToTry(commands: readonly string[]): string {
  const tries = commands.map(
    (command, index) => `{ ${command}; } >"$TMPDIR/try-${index}" 2>&1 && exit\nrm -rf node_modules`,
  );
  const settings = 'export CI=true npm_config_audit=false npm_config_fund=false';
  return [settings, ...tries, 'cat "$TMPDIR/try-0"', 'exit 1'].join('\n');
}
