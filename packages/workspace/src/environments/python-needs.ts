// What a Python project says that it and its tests need.
import { posix } from 'node:path';
import { isRecord } from '@swarph/base';
import { type CommitFiles, readToml } from './commit-files.ts';
import { LOCKFILES, listLockedVersions, listPoetryRequirements } from './poetry.ts';

const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg'];
/** Such as `requirements-dev.txt`, `requirements/tests.txt` and `tests/requirements/py3.txt`. */
const REQUIREMENTS_FILE = /^(?=.*require)(tests?\/)?(requirements\/)?[\w.-]+\.txt$/;
/** For other runs than the usual one. */
const SPECIAL_RUN = /doc|lint|typ|commit|min(imum|imal)?\b|oldest|lowest|tests?-dev|mysql|oracle|postgres/;
const TEST_NAME = /^test(s|ing)?$/;
/** The month in which each version came out. Tools of today run on none before the first. */
const RELEASES = [
  '2016-12',
  '2018-06',
  '2019-10',
  '2020-10',
  '2021-10',
  '2022-10',
  '2023-10',
  '2024-10',
  '2025-10',
  '2026-10',
];
const FIRST_MINOR = 6;

export interface PythonNeeds {
  /** The files that were read, and those that the install compiles. */
  files: string[];
  /** `.` with its extras, where the project can be installed. */
  project: string | undefined;
  requirements: string[];
  /** The versions that its lockfile names. */
  locked: string[];
  /** The minor versions of Python 3 that it names as supported. */
  supported: number[];
}

/** With `onlyLists`, the requirements are those of these files alone. */
export async function readPythonNeeds(
  commit: CommitFiles,
  onlyLists?: readonly string[],
): Promise<PythonNeeds | undefined> {
  const paths = [...commit.ids.keys()];
  const lists = paths.filter((path) => REQUIREMENTS_FILE.test(path) && !SPECIAL_RUN.test(path));
  const [pyproject = '', setupPy = '', setupCfg = '', tox = ''] = await Promise.all(
    [...PROJECT_FILES, 'tox.ini'].map((path) => commit.read(path)),
  );
  const isProject = setupPy !== '' || /^\[(project|build-system|tool\.poetry)\]/m.test(pyproject);
  if (!isProject && lists.length === 0) return undefined;

  const lockfile = LOCKFILES.find((path) => commit.ids.has(path));
  const read = new Set([...PROJECT_FILES, 'tox.ini', ...LOCKFILES].filter((path) => commit.ids.has(path)));
  const extras = new Set(['test', 'tests', 'testing']);
  async function expand(lines: readonly string[], folder: string): Promise<string[]> {
    const found: string[] = [];
    for (const line of lines.map((written) => written.replace(/(^|\s)#.*|\s*\\\s*$/, '').trim())) {
      const included = /^(?:-r|--requirement)[ =]*(?:\{toxinidir\}\/)?(.+)/.exec(line)?.[1];
      const path = included && posix.join(folder, included);
      if (path && !read.has(path)) {
        read.add(path);
        found.push(...(await expand((await commit.read(path)).split('\n'), posix.dirname(path))));
      }
      for (const extra of /^(?:-e *)?\.\[(.+)\]/.exec(line)?.[1]?.split(',') ?? []) extras.add(extra.trim());
      // An option, a path, a URL or a line for another of tox's environments is no package of the index.
      if (/^\w[\w.-]*(\[[\w, .-]*\])? *([<>=!~;(][^:{@]*)?$/.test(line)) found.push(line);
    }
    return found;
  }

  const forTests = lists.filter((path) => /test/.test(path));
  const chosen = forTests.length > 0 ? [...forTests, ...lists.filter((path) => path === 'requirements.txt')] : lists;
  const document = await readToml(commit, 'pyproject.toml');
  const isPackage =
    at(document, 'tool', 'poetry', 'package-mode') !== false && at(document, 'tool', 'uv', 'package') !== false;
  const declared = [
    ...(isPackage ? [] : listOwnDependencies(document)),
    ...listGroupMembers(document),
    ...listToxSetting(tox, 'deps'),
  ];
  const requirements = await expand(
    [...(onlyLists ?? chosen).map((path) => `-r ${path}`), ...(onlyLists ? [] : declared)],
    '.',
  );
  listToxSetting(tox, 'extras')
    .filter((extra) => /^[\w-]+$/.test(extra))
    .forEach((extra) => extras.add(extra));
  const metadata = pyproject + setupPy + setupCfg;
  if (requirements.length === 0 && !/^\s*["']?test(s|ing)?["']? *[=:]/m.test(metadata)) extras.add('dev');
  return {
    files: [...read, ...paths.filter((path) => /\.(pyx|pxd|c|cpp|rs)$/.test(path))],
    project: isProject && isPackage ? `.[${[...extras].join(',')}]` : undefined,
    requirements: [...new Set(requirements)],
    locked: lockfile ? listLockedVersions(await readToml(commit, lockfile)) : [],
    supported: [...metadata.matchAll(/Language :: Python :: 3\.(\d+)/g)].map(([, minor]) => Number(minor)),
  };
}

function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((held, name) => (isRecord(held) ? held[name] : undefined), value);
}

/** An application cannot be installed, so its dependencies are installed without it. */
function listOwnDependencies(document: unknown): string[] {
  const standard = [at(document, 'project', 'dependencies')].flat().filter((member) => typeof member === 'string');
  return [...standard, ...listPoetryRequirements(at(document, 'tool', 'poetry', 'dependencies'))];
}

/** The tests' group of dependencies, or else the developers', as the standard and as Poetry write them. */
function listGroupMembers(document: unknown): string[] {
  const namesIn = (value: unknown): string[] => (isRecord(value) ? Object.keys(value) : []);
  const choose = (names: string[]): string[] =>
    names.some((name) => TEST_NAME.test(name)) ? names.filter((name) => TEST_NAME.test(name)) : ['dev'];
  const [groups, poetry] = [at(document, 'dependency-groups'), at(document, 'tool', 'poetry')];
  const members = new Set<unknown>(choose(namesIn(groups)).map((name) => ({ 'include-group': name })));
  for (const member of members) {
    const included = at(member, 'include-group');
    if (typeof included === 'string') [at(groups, included)].flat().forEach((each) => members.add(each));
  }
  return [
    ...[...members, at(document, 'tool', 'uv', 'dev-dependencies')]
      .flat()
      .filter((member) => typeof member === 'string'),
    ...choose(namesIn(at(poetry, 'group'))).flatMap((name) =>
      listPoetryRequirements(at(poetry, 'group', name, 'dependencies')),
    ),
    ...listPoetryRequirements(at(poetry, 'dev-dependencies')),
  ];
}

function listToxSetting(tox: string, name: string): string[] {
  const section = /^\[testenv\]$([^]*?)(?=^\[|$(?![^]))/m.exec(tox.replaceAll('\r', ''))?.[1] ?? '';
  const value = new RegExp(`^${name} *=(.*(?:\\n[ \\t]+.*)*)`, 'm').exec(section)?.[1] ?? '';
  return value.split('\n').map((line) => line.trim());
}

/** The newest version that the project named by then, or else that was half a year old. Its neighbours follow. */
export function choosePythons({ supported }: PythonNeeds, date: Date): string[] {
  const outBy = (when: Date): number =>
    FIRST_MINOR - 1 + RELEASES.filter((month) => month <= when.toISOString().slice(0, 7)).length;
  const named = supported.filter((minor) => minor <= outBy(date));
  const minor = Math.max(
    FIRST_MINOR,
    ...(named.length > 0 ? named : [outBy(new Date(date.getTime() - 183 * 86_400_000))]),
  );
  return [minor, minor - 1, minor + 1, minor + 2].filter((each) => each >= FIRST_MINOR).map((each) => `3.${each}`);
}
