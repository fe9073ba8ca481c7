// What swarph keeps in its home folder, and how to free it.
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError, fileError, quote, refuseOutOfRange, sum } from '@swarph/base';
import { isRunning } from './heartbeat.ts';
import { listRunFolders } from './saved-runs.ts';

const DAY_MS = 86_400_000;

const KINDS: Record<string, { folders: string[]; holds: string; isPaid?: true }> = {
  runs: {
    // Release 1.0.0 kept trials and fixes in folders of their own.
    folders: ['runs', 'trials', 'fixes', 'gradings', 'official'],
    holds: 'reports, logs and the checkouts of trials',
  },
  checkouts: {
    folders: ['checkouts', 'clones', 'parcels', 'environments', 'toolchains'],
    holds: 'clones and installed environments',
  },
  grades: { folders: ['grades', 'mined'], holds: 'verdicts of test runs' },
  datasets: { folders: ['datasets'], holds: 'downloaded instances' },
  replies: {
    folders: ['cache', 'journals', 'unfinished', 'batches'],
    holds: 'replies and agent steps that were paid for',
    isPaid: true,
  },
};

export interface CleanOptions {
  /** `all` is every kind but the paid replies, which go only when named. With none, nothing is removed. */
  kinds: readonly string[];
  /** In days since an entry last changed. */
  olderThan?: number;
  dryRun?: boolean;
}

export interface StoredKind {
  kind: string;
  holds: string;
  entries: number;
  bytes: number;
  /** With a dry run, what would be freed. */
  freed_entries: number;
  freed_bytes: number;
}

export async function cleanHome(
  home: string,
  { kinds, olderThan, dryRun }: CleanOptions,
  remove: (path: string) => Promise<void>,
): Promise<StoredKind[]> {
  refuseOutOfRange('--older-than', olderThan, { least: 0, most: 100_000 });
  const unknown = kinds.find((kind) => kind !== 'all' && !Object.hasOwn(KINDS, kind));
  if (unknown !== undefined)
    throw new SwarphError(`there is no kind ${quote(unknown)}. Choose from ${Object.keys(KINDS).join(', ')} and all.`);
  const running = kinds.includes('replies') && !dryRun && listRunFolders(home).find(isRunning);
  if (running) throw new SwarphError(`the run in ${running} is using the replies. Let it end, or stop it first.`);
  const cutoff = olderThan === undefined ? Infinity : Date.now() - olderThan * DAY_MS;
  const stored: StoredKind[] = [];
  for (const [kind, { folders, holds, isPaid }] of Object.entries(KINDS)) {
    const entries = folders.flatMap((folder) => listEntries(join(home, folder)));
    const isChosen = kinds.includes(kind) || (kinds.includes('all') && !isPaid);
    const freed = entries.filter(
      ({ path, changedAt, isFolder }) => isChosen && changedAt < cutoff && !(isFolder && isRunning(path)),
    );
    if (!dryRun) for (const { path } of freed) await remove(path);
    const bytesOf = (some: typeof entries): number => sum(some.map(({ bytes }) => bytes));
    stored.push({
      kind,
      holds,
      entries: entries.length,
      bytes: bytesOf(entries),
      freed_entries: freed.length,
      freed_bytes: bytesOf(freed),
    });
  }
  return stored;
}

function listEntries(folder: string): { path: string; isFolder: boolean; changedAt: number; bytes: number }[] {
  try {
    return (existsSync(folder) ? readdirSync(folder) : []).map((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      return { path, isFolder: stats.isDirectory(), changedAt: stats.mtimeMs, bytes: measure(path) };
    });
  } catch (error) {
    throw fileError('read', folder, error);
  }
}

function measure(path: string): number {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory() ? sum(readdirSync(path).map((name) => measure(join(path, name)))) : stats.size;
  } catch {
    // A run may have just removed it, and test suites leave folders that cannot be read.
    return 0;
  }
}
