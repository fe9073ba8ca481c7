import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { SwarphError, fileError, listSome, quote } from '@swarph/base';

export const RUN_FILE = 'run.json';

/** Sorts by time, and is safe as a file name everywhere: `20261225-173012-345-9f3a`. */
export function newRunId(startedAt: Date): string {
  const time = startedAt.toISOString().replace(/[-:Z]/g, '').replace(/[T.]/g, '-');
  return `${time}-${Math.random().toString(16).slice(2, 6)}`;
}

export function runFolder(home: string, id: string): string {
  return join(home, 'runs', id);
}

/** Newest first. */
export function savedRunFolders(home: string): string[] {
  const runs = join(home, 'runs');
  try {
    const ids = existsSync(runs) ? readdirSync(runs).filter((name) => /^\d{8}-/.test(name)) : [];
    return ids
      .sort()
      .map((id) => join(runs, id))
      .reverse();
  } catch (error) {
    throw fileError('read', runs, error);
  }
}

/** The file of a run, named by its file, its folder, the start of its id, `latest` or `previous`. */
export function findRunFile(name: string, home: string): string {
  if (existsSync(join(name, RUN_FILE))) return join(name, RUN_FILE);
  if (existsSync(name)) return name;
  const folders = savedRunFolders(home).filter((folder) => existsSync(join(folder, RUN_FILE)));
  const age = ['latest', 'previous'].indexOf(name);
  const [match, ...others] =
    age >= 0 ? folders.slice(age, age + 1) : folders.filter((folder) => basename(folder).startsWith(name));
  if (match === undefined)
    throw new SwarphError(`no file or saved run is called ${quote(name)}. \`swarph bench runs\` lists them.`);
  if (others.length === 0) return join(match, RUN_FILE);
  const ids = [match, ...others].map((folder) => basename(folder));
  throw new SwarphError(`${quote(name)} fits several runs: ${listSome(ids)}. Give more of the id.`);
}
