import { basename } from 'node:path';
import { SwarphError, hasVerdict, quote } from '@swarph/base';
import { type PackHistory, historyOf } from '@swarph/bench';
import { type Listing, type RunFilter, type SavedRun, blankListing, fits, hasEnded, listingOf } from '@swarph/report';
import { listRunFolders } from '@swarph/runs';
import { openRun } from './saved-run.ts';

/** Gives up to `most` runs, newest first, and reads no more than that takes. `warn` hears of unreadable ones left out. */
export type Lister = (filter: RunFilter, most?: number, warn?: (message: string) => void) => Listing[];

interface Entry {
  listing: Listing;
  /** The goals or attempts that ended in this run, and whether each is held. */
  work: [key: string, isHeld: boolean][];
}

/** A run that has ended never changes, so its files are read once. */
export function createLister(home: string): Lister {
  const ended = new Map<string, Entry>();
  return (filter, most = Infinity, warn = () => {}) => {
    const takenUpLater = new Set<string>();
    const found: Listing[] = [];
    for (const folder of listRunFolders(home)) {
      if (found.length >= most) break;
      const entry = ended.get(folder) ?? readEntry(folder);
      if (hasEnded(entry.listing.state)) ended.set(folder, entry);
      const isAwaited = entry.work.some(([key, isHeld]) => isHeld && !takenUpLater.has(key));
      for (const [key] of entry.work) takenUpLater.add(key);
      const listing = { ...entry.listing, awaits_person: isAwaited };
      if (fits(listing, filter)) found.push(listing);
      else if (listing.state === 'unreadable') warn(listing.subject);
    }
    return found;
  };
}

function readEntry(folder: string): Entry {
  try {
    const run = openRun(folder);
    return { listing: listingOf(run), work: workIn(run) };
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return { listing: blankListing(basename(folder), 'unreadable', error.message), work: [] };
  }
}

function workIn(run: SavedRun): Entry['work'] {
  if (run.kind === 'swarm') {
    const goals = run.report.goals.filter(({ state }) => state !== 'not-run');
    return goals.map(({ id, state }) => [`goal ${id} ${run.report.repository}`, state === 'held']);
  }
  if (run.kind !== 'instances') return [];
  return run.report.attempts
    .filter((attempt) => attempt.outcome !== 'error')
    .map((attempt) => [`instance ${attempt.instance_id} ${attempt.configuration}`, !hasVerdict(attempt)]);
}

/** Over the newest runs of a pack that have ended. */
export function readHistory(home: string, list: Lister, theme: string, most: number): PackHistory {
  const ids = new Set(list({ kind: 'pack', status: 'ended', subject: theme }, most).map(({ id }) => id));
  const runs = listRunFolders(home)
    .filter((folder) => ids.has(basename(folder)))
    .map(openRun)
    .filter((run) => run.kind === 'pack');
  if (runs.length === 0)
    throw new SwarphError(`no saved run is of a pack called ${quote(theme)}. \`swarph bench runs\` lists them.`);
  return historyOf(theme, runs);
}
