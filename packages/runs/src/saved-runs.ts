import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { SwarphError, fileError, isFolder, listSome, quote } from '@swarph/base';

export const RUN_KINDS = ['pack', 'instances', 'trial', 'review', 'swarm'] as const;
export type RunKind = (typeof RUN_KINDS)[number];

/** A run's folder holds the report of its kind. */
export const REPORT_FILES: Record<RunKind, string> = {
  pack: 'run.json',
  instances: 'solve.json',
  trial: 'trial.json',
  review: 'review.json',
  swarm: 'swarm.json',
};

/** Sorts by time, and is safe as a file name everywhere: `20261225-173012-345-9f3a`. */
export function newRunId(startedAt: Date): string {
  const time = startedAt.toISOString().replace(/[-:Z]/g, '').replace(/[T.]/g, '-');
  return `${time}-${Math.random().toString(16).slice(2, 6)}`;
}

export function runFolder(home: string, id: string): string {
  return join(home, 'runs', id);
}

/** Newest first. */
export function listRunFolders(home: string): string[] {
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

/**
 * The report of a run, named by its file, its folder, the start of its id, `latest` or `previous`. Those two pass over
 * the reports that `isWanted` turns down.
 */
export function findReport(
  kind: RunKind,
  name: string,
  home: string,
  isWanted: (file: string) => boolean = () => true,
): string {
  const file = REPORT_FILES[kind];
  if (existsSync(join(name, file))) return join(name, file);
  if (isFolder(name))
    throw new SwarphError(`${name} holds no ${file}. Name the folder of one run, or of one pack in it.`);
  if (existsSync(name)) return name;
  const folders = listRunFolders(home).filter((folder) => existsSync(join(folder, file)));
  const age = ['latest', 'previous'].indexOf(name);
  const [match, ...others] =
    age >= 0
      ? findByAge(folders, age, (folder) => isWanted(join(folder, file)))
      : folders.filter((folder) => basename(folder).startsWith(name));
  if (match === undefined)
    throw new SwarphError(
      `no file or saved run is called ${quote(name)}. \`swarph ${kind === 'pack' ? 'bench runs' : 'view'}\` lists them.`,
    );
  if (others.length === 0) return join(match, file);
  const ids = [match, ...others].map((folder) => basename(folder));
  throw new SwarphError(`${quote(name)} fits several runs: ${listSome(ids)}. Give more of the id.`);
}

/** It stops at the match, since `isWanted` may read a whole report. */
function findByAge(folders: readonly string[], age: number, isWanted: (folder: string) => boolean): string[] {
  let newer = 0;
  for (const folder of folders) {
    if (!isWanted(folder)) continue;
    if (newer === age) return [folder];
    newer += 1;
  }
  return [];
}
