import { posix } from 'node:path';
import { isRecord, shellQuote } from '@swarph/base';
import type { CommitFiles } from '../environments/commit-files.ts';
import { planNodeBuild, readManifest } from '../environments/node-builder.ts';
import type { Manifest } from '../environments/own-packages.ts';
import { type Language, type Runner, type TestFiles, findProjectFolder, foldersAbove } from './language.ts';

/** The flags by which node:test and mocha load set-up files, and read TypeScript. */
const NODE_FLAGS = /(?:--import|--require|--loader|\B-r)[ =][\w@/.-]+|--experimental-[a-z-]+/g;

/** In the order in which they are looked for. */
const PROGRAMS = [
  { name: 'vitest', command: 'npx --no-install vitest run --reporter=tap-flat', parser: 'tap' },
  { name: 'jest', command: 'npx --no-install jest --ci --json', parser: 'jest' },
  { name: 'mocha', command: 'npx --no-install mocha --exit --reporter tap', parser: 'tap' },
  { name: 'ava', command: 'npx --no-install ava --tap', parser: 'tap' },
];
/** Early versions of `mocha` start `_mocha` in a way that loses its output on today's Node. */
const OLD_MOCHA = /^[~^=v]?[0-2](\.|$)/;
const NODE_TEST = { command: 'node --test --test-reporter=tap', parser: 'tap' };

export const node: Language = {
  runnerNames: ['node:test', ...PROGRAMS.map(({ name }) => name)],
  sourceFile: /\.[cm]?[jt]sx?$/,
  planBuild: planNodeBuild,
  listRunners,
};

/** In a monorepo, each package runs its own tests. Failing that, the root runs them. Either may need a build first. */
async function listRunners(commit: CommitFiles, tests: TestFiles): Promise<Runner[]> {
  const root = await readManifest(commit, 'package.json');
  const usesNodeTest = (await commit.read(tests.own[0]!)).includes('node:test');
  const program = findProgram(root) ?? (usesNodeTest ? NODE_TEST : undefined);
  const inPackages = await findPackagesRunner(commit, tests);
  const runners = [
    ...(inPackages ? [inPackages] : []),
    ...(program ? [{ command: `${program.command} {files}`, parser: program.parser }] : []),
  ];
  const [first] = runners;
  if (!first) return [];

  const ownPackage = findProjectFolder(commit, 'package.json', tests.own) ?? '.';
  const own = await readManifest(commit, posix.join(ownPackage, 'package.json'));
  const builder = hasBuild(root) ? '.' : hasBuild(own) ? ownPackage : undefined;
  const afterBuild = builder ? [afterBuilding(`npm --prefix ${shellQuote(builder)} run build`, first)] : [];
  if (!inPackages || !commit.ids.has('pnpm-workspace.yaml')) return [...runners, ...afterBuild];
  // Packages import what their siblings built, so a fix in one reaches the tests of another only through a build.
  const filters = inPackages.folders.map((folder) => `--filter ${shellQuote(`{./${folder}}^...`)}`);
  return [afterBuilding(`pnpm ${filters.join(' ')} --if-present run build`, first), ...runners.slice(1), ...afterBuild];
}

const hasBuild = ({ scripts }: Manifest): boolean => isRecord(scripts) && 'build' in scripts;

/** A build's output is shown only if it fails. The tests still run, as many builds write their files before they check types. */
function afterBuilding(build: string, runner: Runner): Runner {
  const quietly = `${build} >"$TMPDIR/build.log" 2>&1 || tail -n 30 "$TMPDIR/build.log" | sed 's/^/build: /'`;
  return { ...runner, command: `${quietly}\n${runner.command}` };
}

/** For every package that runs its tests in the way that the change's packages do. */
async function findPackagesRunner(
  commit: CommitFiles,
  { own, suite }: TestFiles,
): Promise<(Runner & { folders: string[] }) | undefined> {
  const packageOf = (path: string): string => findProjectFolder(commit, 'package.json', [path]) ?? '.';
  const programs = new Map<string, Runner | undefined>();
  for (const folder of new Set(suite.map(packageOf).filter((each) => each !== '.'))) {
    const around = foldersAbove(posix.join(folder, 'package.json'));
    const manifests = await Promise.all(around.map((each) => readManifest(commit, posix.join(each, 'package.json'))));
    programs.set(folder, manifests.map(findProgram).find(Boolean));
  }
  const program = programs.get(packageOf(own[0]!));
  const runsAlike = (folder: string): boolean => programs.get(folder)?.command === program?.command;
  // A command that passed over some of the change's tests would let half a fix resolve.
  if (!program || !own.map(packageOf).every(runsAlike)) return undefined;
  const folders = [...programs.keys()].filter(runsAlike);
  const canRun = (path: string): boolean => folders.includes(packageOf(path));
  return { command: inEachFolder(folders, program.command), parser: program.parser, canRun, folders };
}

/** What the scripts run counts for more than what is installed. */
function findProgram({ scripts, devDependencies }: Manifest): Runner | undefined {
  const installed = isRecord(devDependencies) ? devDependencies : {};
  const programs = OLD_MOCHA.test(String(installed.mocha))
    ? PROGRAMS.map((program) => ({ ...program, command: program.command.replace(' mocha ', ' _mocha ') }))
    : PROGRAMS;
  const commands = Object.entries(isRecord(scripts) ? scripts : {}).flatMap(([name, command]) =>
    name.startsWith('test') ? [String(command)] : [],
  );
  for (const command of commands) {
    const named = programs.find(({ name }) => new RegExp(`\\b${name}\\b`).test(command));
    if (named?.name === 'mocha')
      return { ...named, command: [named.command, ...(command.match(NODE_FLAGS) ?? [])].join(' ') };
    if (named) return named;
    const [, program] = /\b(node|tsx) [^&|;]*--test\b/.exec(command) ?? [];
    const flags = program === 'tsx' ? ['--import tsx'] : (command.match(NODE_FLAGS) ?? []);
    if (program) return { command: ['node', ...flags, '--test --test-reporter=tap'].join(' '), parser: 'tap' };
  }
  return programs.find(({ name }) => name in installed);
}

/** Runs the command in each folder that has some of the files, and gives it those by their absolute paths. */
function inEachFolder(folders: readonly string[], command: string): string {
  return [
    'set -- {files}; code=0',
    `for folder in ${folders.map(shellQuote).join(' ')}; do`,
    '  files=(); for file; do [[ $file == "$folder"/* ]] && files+=("$PWD/$file"); done',
    '  [[ $# == 0 || ${#files[@]} != 0 ]] || continue',
    `  (cd "$folder" && ${command} "\${files[@]}") || code=1`,
    'done',
    '(exit $code)',
  ].join('\n');
}
