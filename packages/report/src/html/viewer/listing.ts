import { basename } from 'node:path';
import { SwarphError } from '@swarph/base';
import type { RunReaders, SavedRun } from './saved-run.ts';

/** `incomplete` ended with calls or verdicts missing; `killed` never ended. */
export type RunState = 'complete' | 'incomplete' | 'running' | 'killed' | 'unreadable';

export interface Listing {
  id: string;
  state: RunState;
  kind: 'pack' | 'instances' | null;
  /** The theme, the instances' name, or why the run cannot be read. */
  subject: string;
  /** How many tasks or instances, where that is known. */
  size: number | null;
  models: string[];
  caveat: 'recorded replies' | 'visible tests' | 'outcomes recalled' | null;
}

export const hasEnded = (state: RunState): boolean => state === 'complete' || state === 'incomplete';

/** A run that has ended never changes, so its files are read once. */
export function createLister(readers: RunReaders): (folder: string) => Listing {
  const ended = new Map<string, Listing>();
  return (folder) => {
    const listing = ended.get(folder) ?? listingOf(folder, readers);
    if (hasEnded(listing.state)) ended.set(folder, listing);
    return listing;
  };
}

export function openRun(folder: string, readers: RunReaders): { run: SavedRun; state: RunState } {
  // Asked first: the other way round, a run that ended in between would pass for killed.
  const isRunning = readers.isRunning(folder);
  const run = readers.run(folder);
  if (run.kind === 'unfinished pack' || (run.kind === 'instances' && !run.report.finished)) {
    return { run, state: isRunning ? 'running' : 'killed' };
  }
  return { run, state: run.report.ok ? 'complete' : 'incomplete' };
}

/** `20261225-173012-345-9f3a` gives `2026-12-25 17:30:12`. */
export function startOf(id: string): string {
  return id.replace(/^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-.*/, '$1-$2-$3 $4:$5:$6');
}

export const linkTo = (id: string): string => `/runs/${encodeURIComponent(id)}`;

function listingOf(folder: string, readers: RunReaders): Listing {
  const id = basename(folder);
  try {
    const { run, state } = openRun(folder, readers);
    return { id, state, ...contentsOf(run) };
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return { id, state: 'unreadable', kind: null, subject: error.message, size: null, models: [], caveat: null };
  }
}

function contentsOf(run: SavedRun): Omit<Listing, 'id' | 'state'> {
  const labelsOf = (models: readonly { label: string }[]): string[] => models.map(({ label }) => label);
  if (run.kind === 'unfinished pack') {
    const { theme, tasks_total: size, models } = run.progress;
    return { kind: 'pack', subject: theme, size, models: labelsOf(models), caveat: null };
  }
  if (run.kind === 'pack') {
    const { theme, tasks_total: size, board, recorded } = run.report;
    return {
      kind: 'pack',
      subject: theme,
      size,
      models: labelsOf(board),
      caveat: recorded ? 'recorded replies' : null,
    };
  }
  const { instances, attempts, configurations, tests, knowledge, finished } = run.report;
  return {
    kind: 'instances',
    subject: instances,
    size: finished ? new Set(attempts.map(({ instance_id }) => instance_id)).size : null,
    models: labelsOf(configurations),
    caveat: tests === 'visible' ? 'visible tests' : knowledge ? 'outcomes recalled' : null,
  };
}
