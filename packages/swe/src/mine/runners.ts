// Works out the command that runs a commit's tests, and prints a result for each.
import { posix } from 'node:path';
import { isRecord, shellQuote } from '@swarph/base';
import { type CommitFiles, readManifest } from '@swarph/workspace';
import type { Instance } from '../instances/instance.ts';

export type Runner = Required<Pick<Instance, 'test_command' | 'log_parser'>>;

const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;
/** The flags by which node:test and mocha load set-up files, and read TypeScript. */
const NODE_FLAGS = /(?:--import|--require|--loader|\B-r)[ =][\w@/.-]+|--experimental-[a-z-]+/g;

/** In the order in which they are looked for. */
const NODE_RUNNERS = [
  { name: 'vitest', command: 'npx --no-install vitest run --reporter=tap-flat', parser: 'tap' },
  { name: 'jest', command: 'npx --no-install jest --ci --json', parser: 'jest' },
  { name: 'mocha', command: 'npx --no-install mocha --reporter tap', parser: 'tap' },
  { name: 'ava', command: 'npx --no-install ava --tap', parser: 'tap' },
];

/** The likeliest first. `commit` is the one with the tests. */
export async function listRunners(commit: CommitFiles, testPaths: readonly string[]): Promise<Runner[]> {
  const scripts = testPaths.filter((path) => SCRIPT_FILE.test(path));
  if (testPaths.filter((path) => path.endsWith('.py')).length > scripts.length) {
    // pytest stops at a file that it cannot collect, such as a test's data.
    const hasData = testPaths.some((path) => !path.endsWith('.py'));
    const files = hasData ? `$(printf '%s\\n' {files} | grep '\\.py$')` : '{files}';
    return [{ test_command: `python3 -m pytest -rA ${files}`, log_parser: 'parse_log_pytest_v2' }];
  }
  if (scripts.length === 0) return [];

  // In a monorepo, the tests' own package goes first, and then those around it.
  const runners: Runner[] = [];
  let found: { command: string; parser: string } | undefined;
  let hasBuild = false;
  const folders = foldersAbove(scripts[0]!).filter((folder) => commit.ids.has(posix.join(folder, 'package.json')));
  const manifests = await Promise.all(
    folders.map((folder) => readManifest(commit, posix.join(folder, 'package.json'))),
  );
  for (const [index, folder] of folders.entries()) {
    found = manifests.slice(index).map(findNodeRunner).find(Boolean) ?? found;
    hasBuild = isRecord(manifests[index]!.scripts) && 'build' in manifests[index]!.scripts;
    // A command in one package would pass over the tests of another, and half a fix would then resolve.
    if (!found || !scripts.every((path) => foldersAbove(path).includes(folder))) continue;
    const test_command =
      folder === '.'
        ? `${found.command} {files}`
        : `set -- {files}; cd ${shellQuote(folder)} && ${found.command} "\${@/#/$OLDPWD/}"`;
    runners.push({ test_command, log_parser: found.parser });
  }
  if (runners.length === 0)
    runners.push({ test_command: 'node --test --test-reporter=tap {files}', log_parser: 'tap' });
  const afterBuild = { ...runners[0]!, test_command: `npm run build >/dev/null 2>&1; ${runners[0]!.test_command}` };
  return hasBuild ? [...runners, afterBuild] : runners;
}

function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [folder] : [folder, ...foldersAbove(folder)];
}

/** What the scripts run counts for more than what is installed. */
function findNodeRunner({
  scripts,
  devDependencies,
}: Record<string, unknown>): { command: string; parser: string } | undefined {
  const commands = Object.entries(isRecord(scripts) ? scripts : {}).flatMap(([name, command]) =>
    name.startsWith('test') ? [String(command)] : [],
  );
  for (const command of commands) {
    const named = NODE_RUNNERS.find(({ name }) => new RegExp(`\\b${name}\\b`).test(command));
    if (named?.name === 'mocha')
      return { ...named, command: [named.command, ...(command.match(NODE_FLAGS) ?? [])].join(' ') };
    if (named) return named;
    const [, program] = /\b(node|tsx) [^&|;]*--test\b/.exec(command) ?? [];
    const flags = program === 'tsx' ? ['--import tsx'] : (command.match(NODE_FLAGS) ?? []);
    if (program) return { command: ['node', ...flags, '--test --test-reporter=tap'].join(' '), parser: 'tap' };
  }
  return NODE_RUNNERS.find(({ name }) => isRecord(devDependencies) && name in devDependencies);
}
