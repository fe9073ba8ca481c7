import { join, posix } from 'node:path';
import { isRecord, shellQuote } from '@swarph/base';
import { type Builder, keep, mayBeLaterRelease } from '../environments/builder.ts';
import { type CommitFiles, readToml } from '../environments/commit-files.ts';
import { askToolchain } from '../environments/toolchains.ts';
import { removeFolder, statInside } from '../host/folders.ts';
import { namesIn } from '../python/environment.ts';
import { type Language, type Runner, type TestFiles, findProjectFolder, foldersAbove } from './language.ts';

const VARIABLES = {
  CARGO_HOME: '$HOME/.cargo',
  CARGO_TARGET_DIR: '$HOME/.cargo/target',
  CARGO_NET_OFFLINE: 'true',
  // Each workspace gets a copy of the build folder, so it is kept small.
  CARGO_INCREMENTAL: '0',
  CARGO_PROFILE_DEV_DEBUG: 'false',
  // With `deny(warnings)`, today's compiler rejects code that it once accepted.
  RUSTFLAGS: '--cap-lints=warn',
};

/** A test module at the top level of a source file, as rustfmt lays it out. Perl reads this pattern too. */
const TEST_MODULE = /^#\[cfg\(test\)\]\n(?:#\[.*\]\n)*mod \w+ \{\n[\s\S]*?^\}$/gm;
const HIDDEN_MODULES = 'tests/.inline';
const PLACE_HIDDEN_MODULES = [
  `find ${HIDDEN_MODULES} -type f 2>/dev/null | while read -r hidden; do`,
  `  file=\${hidden#${HIDDEN_MODULES}/}; file=\${file%.in}`,
  `  perl -0pi -e ${shellQuote(`s/${TEST_MODULE.source}//gm`)} "$file"; { echo; cat "$hidden"; } >>"$file"`,
  'done',
].join('\n');

export const rust: Language = {
  runnerNames: ['cargo test'],
  sourceFile: /\.rs$/,
  planBuild,
  listRunners,
  inlineTests: {
    block: TEST_MODULE,
    hiddenFolder: HIDDEN_MODULES,
    hiddenPathFor: (path) => `${HIDDEN_MODULES}/${path}.in`,
  },
};

async function planBuild(commit: CommitFiles): Promise<Builder | undefined> {
  if (!commit.ids.has('Cargo.toml')) return undefined;
  const paths = [...commit.ids.keys()].filter((path) => posix.basename(path) === 'Cargo.toml');
  const manifests = await Promise.all(paths.map((path) => readToml(commit, path)));
  const crates = manifests.map((manifest) => manifest.package).filter(isRecord);
  const locked = [(await readToml(commit, 'Cargo.lock')).package].flat().filter(isRecord);
  // The dependencies are compiled once, here. What was compiled of the project may hold the fix of another commit.
  const script = `export CARGO_NET_OFFLINE=false
cargo fetch || exit
cargo test --workspace --all-features --tests --no-run || cargo test --workspace --tests --no-run
cargo tree --workspace --depth 0 --prefix none | while read -r name version _; do
  [ -z "$name" ] || cargo clean --package "$name@\${version#v}" || cargo clean
done`;
  return {
    // A new version number, or a new author, changes no dependency.
    key: [manifests.map(({ package: _about, ...needs }) => needs), locked.filter(({ source }) => source)],
    variables: VARIABLES,
    image: 'docker.io/library/rust:1-bookworm',
    async findToolchain(store) {
      const [root = ''] = await askToolchain(store, 'Rust', 'rustc', ['--print', 'sysroot']);
      const [version = ''] = await askToolchain(store, 'Rust', 'rustc', ['--version']);
      return { bin: join(root, 'bin'), folders: ['bin', 'lib', 'libexec'].map((part) => join(root, part)), version };
    },
    async build(site) {
      await site.run('fetching the crates with cargo', script);
      keep(site, 'home', ['.cargo']);
      if (!commit.ids.has('Cargo.lock')) keep(site, 'checkout', ['Cargo.lock']);
    },
    // What a committed lockfile names is older than the commit.
    adapt: commit.ids.has('Cargo.lock') ? undefined : ({ home }) => removeLaterReleases(home, crates),
  };
}

/** A dependency may depend on the project. Tests that need such a release then fail, and the fix stays unseen. */
async function removeLaterReleases(home: string, crates: Record<string, unknown>[]): Promise<void> {
  const within = (folder: string): string[] =>
    statInside(home, folder)?.isDirectory() ? namesIn(join(home, folder)).map((name) => join(folder, name)) : [];
  for (const path of ['.cargo/registry/src', '.cargo/registry/cache'].flatMap(within).flatMap(within)) {
    const [, name, version = ''] = /^(.+?)-(\d+\.\d+\.\d+)/.exec(posix.basename(path)) ?? [];
    const own = crates.find((crate) => crate.name === name);
    if (own && mayBeLaterRelease(version, String(own.version), false)) await removeFolder(join(home, path));
  }
}

/** Cargo cannot run one file of a crate, so it runs every crate, or else the change's own. Doctests are left out. */
async function listRunners(commit: CommitFiles, { own }: TestFiles): Promise<Runner[]> {
  const crate = findProjectFolder(commit, 'Cargo.toml', own);
  if (crate === undefined) return [];
  const runnersIn = (scope: string, canRun?: Runner['canRun']): Runner[] =>
    [' --all-features', ''].map((features) => ({
      command: `${PLACE_HIDDEN_MODULES}\ncargo test ${scope}${features} --tests --no-fail-fast`,
      parser: 'cargo',
      canRun,
    }));
  const inCrate = runnersIn(`--manifest-path ${shellQuote(`./${crate}/Cargo.toml`)}`, (path) =>
    foldersAbove(path).includes(crate),
  );
  return [...runnersIn('--workspace'), ...(crate === '.' ? [] : inCrate)];
}
