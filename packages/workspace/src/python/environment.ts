import { existsSync, lstatSync, readFileSync, readdirSync, readlinkSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SwarphError, isFolder } from '@swarph/base';
import { isWithin } from '../host/folders.ts';

const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg'];
const VENV_HOME = /^home\s*=\s*(.+?)\s*$/m;
const EDITABLE = /"editable":\s*true/;
const FILE_URL = /"url":\s*"(file:\/\/\/[^"]+)"/;
const MAX_LINKS = 40;

const textOf = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '');

export function checkEnvDir(envDir: string): string {
  if (existsSync(join(envDir, 'bin'))) return resolve(envDir);
  throw new SwarphError(`${envDir} has no bin folder. Give --env a virtual or conda environment.`);
}

export function sitePackages(envDir: string): string[] {
  const folders = namesIn(join(envDir, 'lib')).map((name) => join(envDir, 'lib', name, 'site-packages'));
  return folders.filter((folder) => existsSync(folder));
}

/** Changes when a package is installed or removed. */
export const stampOf = (envDir: string): number[] => sitePackages(envDir).map((folder) => statSync(folder).mtimeMs);

/** The installations that a virtual environment's interpreter lies in, or is linked through. */
export function interpreterPrefixes(envDir: string): string[] {
  const home = VENV_HOME.exec(textOf(join(envDir, 'pyvenv.cfg')))?.[1];
  const bins = home ? [home] : [];
  let path = join(envDir, 'bin/python');
  while (bins.length < MAX_LINKS && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    path = resolve(dirname(path), readlinkSync(path));
    bins.push(dirname(path));
  }
  return [...new Set(bins.map((bin) => dirname(bin)))].filter((prefix) => prefix !== envDir);
}

/** The source folders of editable installs: clones of the checkout's own project, and those of its dependencies. */
export function editableProjects(envDir: string, checkout: string): { own: string[]; others: string[] } {
  const paths = sitePackages(envDir).flatMap((site) => namesIn(site).flatMap((name) => pathsNamedBy(join(site, name))));
  const projects = [...new Set(paths.flatMap(projectAround))].filter((project) => !isWithin(envDir, project));
  const names = new Set(packagesOf(checkout).map(({ name }) => name));
  const own = projects.filter((project) => packagesOf(project).some(({ name }) => names.has(name)));
  return { own, others: projects.filter((project) => !own.includes(project)) };
}

function pathsNamedBy(entry: string): string[] {
  if (entry.endsWith('.pth') || entry.endsWith('.egg-link')) return textOf(entry).split(/\r?\n/).filter(isAbsolute);
  const origin = entry.endsWith('.dist-info') ? textOf(join(entry, 'direct_url.json')) : '';
  const url = FILE_URL.exec(origin)?.[1];
  return url && EDITABLE.test(origin) ? [fileURLToPath(url)] : [];
}

/** An import root is the project's folder, or one just below it. */
function projectAround(path: string): string[] {
  const isProject = (folder: string): boolean => PROJECT_FILES.some((name) => existsSync(join(folder, name)));
  return [resolve(path), dirname(path)].filter(isProject).slice(0, 1);
}

const LAYOUTS = ['src', 'lib'];
/** Names that unrelated projects share. */
const NOT_THE_PROJECT = new Set(['test', 'tests', 'testing', 'doc', 'docs', 'examples', 'setup.py', 'conftest.py']);

export function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder) : [];
}

/** A namespace package, such as `google/cloud/storage`, has no files of its own in its upper folders. */
const DEEPEST_NAMESPACE = 4;

function holdsPython(folder: string, depth = DEEPEST_NAMESPACE): boolean {
  return namesIn(folder).some(
    (name) => name.endsWith('.py') || (depth > 0 && holdsPython(join(folder, name), depth - 1)),
  );
}

/** The folders of a project from which its code is imported, as paths from its root. */
export function importRoots(project: string): string[] {
  const isPackage = (folder: string): boolean => existsSync(join(project, folder, '__init__.py'));
  return [...LAYOUTS.filter((folder) => !isPackage(folder) && holdsPython(join(project, folder))), '.'];
}

/** A project's top-level packages and modules, each with its import root. */
export function packagesOf(project: string): { root: string; name: string }[] {
  // Beside `setup.py`, a folder with no `__init__.py` is seldom a package.
  const isPackage = (root: string, name: string): boolean =>
    root === '.' ? existsSync(join(project, name, '__init__.py')) : holdsPython(join(project, root, name));
  return importRoots(project).flatMap((root) =>
    namesIn(join(project, root))
      .filter((name) => name.endsWith('.py') || isPackage(root, name))
      .filter((name) => !NOT_THE_PROJECT.has(name))
      .map((name) => ({ root, name })),
  );
}
