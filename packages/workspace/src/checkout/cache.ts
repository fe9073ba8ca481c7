import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { type InTurn, takeTurns } from '../host/turns.ts';

const queues = new Map<string, InTurn>();

/** Jobs of this process that need the same cache entry wait for each other, so that it is made once. */
export function oneAtATime<Result>(entry: string, action: () => Promise<Result>): Promise<Result> {
  if (!queues.has(entry)) queues.set(entry, takeTurns());
  return queues.get(entry)!(action);
}

/** Moves a finished folder into the cache, so that an entry is whole or absent. Another process may be first. */
export function publish(folder: string, entry: string): void {
  mkdirSync(dirname(entry), { recursive: true });
  try {
    renameSync(folder, entry);
  } catch (error) {
    if (!existsSync(entry)) throw error;
  }
}
