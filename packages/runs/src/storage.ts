// What swarph keeps in its home folder, and how to free it.
import { existsSync, lstatSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError, fileError, isFolder, quote, refuseOutOfRange, sum } from '@swarph/base';
import { isRunning } from './heartbeat.ts';
import { listRunFolders } from './saved-runs.ts';

const DAY_MS = 86_400_000;

const KINDS = {
  runs: { holds: 'reports, logs and the checkouts of trials', isPaid: false },
  checkouts: { holds: 'clones and installed environments', isPaid: false },
  grades: { holds: 'verdicts of test runs', isPaid: false },
  datasets: { holds: 'downloaded instances', isPaid: false },
  replies: { holds: 'replies and agent steps that were paid for', isPaid: true },
  patches: { holds: 'the patches of trials, reviews and swarms, with their reports', isPaid: true },
} as const;
type Kind = keyof typeof KINDS;

const HASH = '[0-9a-f]{32}';
const RUN_ID = String.raw`\d{8}-\d{6}-\d{3}-[0-9a-f]{1,4}`;

/**
 * The home may be a project's folder, with a `runs` or `datasets` of its own. So an entry counts as swarph's only if
 * it has a name that swarph gives. A plain name is one that a person might choose too.
 */
const FOLDERS: Record<string, { kind: Kind; names: string; hasPlainNames?: true }> = {
  runs: { kind: 'runs', names: RUN_ID },
  gradings: { kind: 'runs', names: RUN_ID },
  official: { kind: 'runs', names: HASH },
  // Release 1.0.0 kept trials and fixes in folders of their own.
  trials: { kind: 'runs', names: RUN_ID },
  fixes: { kind: 'patches', names: `${RUN_ID}\\.diff` },
  checkouts: { kind: 'checkouts', names: HASH },
  clones: { kind: 'checkouts', names: HASH },
  parcels: { kind: 'checkouts', names: HASH },
  environments: { kind: 'checkouts', names: '[0-9a-f]{24}' },
  toolchains: { kind: 'checkouts', names: 'uv|uv-python|python-[\\d.]+', hasPlainNames: true },
  grades: { kind: 'grades', names: `([a-z]+-)?${HASH}\\.json\\.gz` },
  mined: { kind: 'grades', names: `${HASH}\\.json` },
  datasets: { kind: 'datasets', names: 'swe-bench-(lite|verified)\\.parquet', hasPlainNames: true },
  cache: { kind: 'replies', names: `${HASH}\\.jsonl` },
  journals: { kind: 'replies', names: `.+\\.${HASH}\\.jsonl` },
  unfinished: { kind: 'replies', names: `${HASH}\\.(jsonl|git)` },
  batches: { kind: 'replies', names: HASH },
};
/** The rest of a home that holds nothing but swarph's. */
const NEVER_CLEANED = ['accepted-setup', 'knowledge', 'ladder', 'locks', 'prices.json', 'rejections', 'workspaces'];
/** A run's folder that holds one of these has the only copy of a model's work. */
const PATCH_FILES = ['patch.diff', 'patches', 'goals.bundle'];

export interface CleanOptions {
  /** `all` is every kind but paid work, which goes only when named. With none, nothing is removed. */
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

export interface Cleaning {
  kinds: StoredKind[];
  /** What lies in swarph's folders, and is not provably swarph's. */
  left_alone: string[];
}

interface Entry {
  kind: Kind;
  path: string;
  changedAt: number;
  bytes: number;
  isInUse: boolean;
}

export async function cleanHome(
  home: string,
  { kinds, olderThan, dryRun }: CleanOptions,
  remove: (path: string) => Promise<void>,
): Promise<Cleaning> {
  refuseOutOfRange('--older-than', olderThan, { least: 0, most: 100_000 });
  const unknown = kinds.find((kind) => kind !== 'all' && !Object.hasOwn(KINDS, kind));
  if (unknown !== undefined)
    throw new SwarphError(`there is no kind ${quote(unknown)}. Choose from ${Object.keys(KINDS).join(', ')} and all.`);
  const running = kinds.includes('replies') && !dryRun && listRunFolders(home).find(isRunning);
  if (running) throw new SwarphError(`the run in ${running} is using the replies. Let it end, or stop it first.`);

  const cutoff = olderThan === undefined ? Infinity : Date.now() - olderThan * DAY_MS;
  const { own, foreign } = surveyHome(home);
  const bytesOf = (entries: readonly Entry[]): number => sum(entries.map(({ bytes }) => bytes));
  const stored: StoredKind[] = [];
  for (const [kind, { holds, isPaid }] of Object.entries(KINDS)) {
    const entries = own.filter((entry) => entry.kind === kind);
    const isChosen = kinds.includes(kind) || (kinds.includes('all') && !isPaid);
    const freed = entries.filter(({ changedAt, isInUse }) => isChosen && changedAt < cutoff && !isInUse);
    if (!dryRun) for (const { path } of freed) await remove(path);
    stored.push({
      kind,
      holds,
      entries: entries.length,
      bytes: bytesOf(entries),
      freed_entries: freed.length,
      freed_bytes: bytesOf(freed),
    });
  }
  return { kinds: stored, left_alone: foreign };
}

/** In a home that others may read, such as a project's folder, prompts and replies get private folders. */
export function makePrivateFolders(home: string): void {
  try {
    if ((statSync(home).mode & 0o077) === 0) return;
    for (const [folder, { kind }] of Object.entries(FOLDERS)) {
      if (folder === 'runs' || kind === 'replies') mkdirSync(join(home, folder), { recursive: true, mode: 0o700 });
    }
  } catch {
    // Whatever writes there reports it.
  }
}

function surveyHome(home: string): { own: Entry[]; foreign: string[] } {
  const found = Object.entries(FOLDERS).flatMap(([folder, { kind, names, hasPlainNames }]) => {
    const pattern = new RegExp(`^(${names})$`);
    return namesIn(join(home, folder)).map((name) => ({
      kind,
      path: join(home, folder, name),
      fits: pattern.test(name),
      hasPlainNames,
    }));
  });
  const isOnlyOurs =
    found.every(({ fits }) => fits) &&
    namesIn(home).every((name) => Object.hasOwn(FOLDERS, name) || NEVER_CLEANED.includes(name));
  const own: Entry[] = [];
  const foreign: string[] = [];
  for (const { kind, path, fits, hasPlainNames } of found) {
    if (fits && (isOnlyOurs || !hasPlainNames)) own.push(...entriesAt(path, kind));
    else foreign.push(path);
  }
  return { own, foreign };
}

/** A run with a patch is paid work, but the checkout in its folder is not. */
function entriesAt(path: string, kind: Kind): Entry[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  const isInUse = stats.isDirectory() && isRunning(path);
  const whole = { kind, path, changedAt: stats.mtimeMs, bytes: measure(path), isInUse };
  if (kind !== 'runs' || !PATCH_FILES.some((name) => existsSync(join(path, name)))) return [whole];
  const checkout = join(path, 'checkout');
  const bytes = measure(checkout);
  const patch: Entry = { ...whole, kind: 'patches', bytes: whole.bytes - bytes };
  return existsSync(checkout) ? [{ ...whole, path: checkout, bytes }, patch] : [patch];
}

function namesIn(folder: string): string[] {
  try {
    return isFolder(folder) ? readdirSync(folder) : [];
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
