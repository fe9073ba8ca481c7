import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hashOf, isFolder, unlessUnfit } from '@swarph/base';
import { beatIn, heartbeatFormat, isBeating } from './heartbeat.ts';

const POLL_MS = 200;

interface Waiting {
  home: string;
  signal: AbortSignal | undefined;
  /** Called if another process is doing the work. It may throw, to refuse instead of waiting. */
  onBusy: () => void;
}

/** Waits until no other process does the same work, so that it is paid for once. `work` is plain JSON. */
export function withLock<Result>(
  { work, ...waiting }: Waiting & { work: unknown },
  action: () => Promise<Result>,
): Promise<Result> {
  return withKeysLocked([hashOf(JSON.stringify(work))], waiting, action);
}

/** Waits until no other process holds any of the keys. They are taken all at once, so two never wait for each other. */
export async function withKeysLocked<Result>(
  keys: readonly string[],
  waiting: Waiting,
  action: () => Promise<Result>,
): Promise<Result> {
  const release = keys.length > 0 ? await acquire(keys, waiting) : undefined;
  try {
    return await action();
  } finally {
    release?.();
  }
}

async function acquire(keys: readonly string[], { home, signal, onBusy }: Waiting): Promise<(() => void) | undefined> {
  const folder = join(home, 'locks');
  const own = join(folder, `${hashOf(crypto.randomUUID())}.json`);
  const wanted = new Set(keys);
  const isHeldByAnother = (): boolean =>
    listLiveLocks(folder).some((file) => file !== own && keysIn(file).some((key) => wanted.has(key)));

  while (!signal?.aborted) {
    if (isHeldByAnother()) {
      onBusy();
    } else {
      let release: () => void;
      try {
        release = beatIn(own, () => {}, keys);
      } catch {
        // On a full or read-only disk the work goes on, and reports that itself.
        return undefined;
      }
      // Of two that take a key at the same moment, at least one sees the other's file now, and steps back.
      if (!isHeldByAnother()) return release;
      release();
    }
    await sleep(POLL_MS * (0.5 + Math.random()));
  }
  return undefined;
}

/** Removes the locks of processes that were killed. */
function listLiveLocks(folder: string): string[] {
  const names = isFolder(folder) ? readdirSync(folder).filter((name) => /^[0-9a-f]{32}\.json$/.test(name)) : [];
  const live: string[] = [];
  for (const file of names.map((name) => join(folder, name))) {
    if (isBeating(file)) live.push(file);
    else removeIfPossible(file);
  }
  return live;
}

/** A file that is still being written has none yet. Its writer checks for ours afterwards. */
function keysIn(file: string): readonly string[] {
  return unlessUnfit(() => heartbeatFormat.read(file).keys) ?? [];
}

function removeIfPossible(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // A dead lock holds nothing, so it may stay on a read-only disk.
  }
}
