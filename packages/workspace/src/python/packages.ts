import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const LAYOUTS = ['src', 'lib'];
/** Names that unrelated projects share. */
const NOT_THE_PROJECT = new Set(['test', 'tests', 'testing', 'doc', 'docs', 'examples', 'setup.py', 'conftest.py']);

export function namesIn(folder: string): string[] {
  return existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
}

/** The folders of a project from which its code is imported, as paths from its root. */
export function importRoots(project: string): string[] {
  const isPackage = (folder: string): boolean => existsSync(join(project, folder, '__init__.py'));
  const holdsPython = (folder: string): boolean =>
    namesIn(join(project, folder)).some(
      (name) => name.endsWith('.py') || namesIn(join(project, folder, name)).some((inner) => inner.endsWith('.py')),
    );
  return [...LAYOUTS.filter((folder) => !isPackage(folder) && holdsPython(folder)), '.'];
}

/** A project's top-level packages and modules, each with its import root. */
export function packagesOf(project: string): { root: string; name: string }[] {
  return importRoots(project).flatMap((root) =>
    namesIn(join(project, root))
      .filter((name) => name.endsWith('.py') || existsSync(join(project, root, name, '__init__.py')))
      .filter((name) => !NOT_THE_PROJECT.has(name))
      .map((name) => ({ root, name })),
  );
}
