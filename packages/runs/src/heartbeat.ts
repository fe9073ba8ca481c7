import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { SwarphError, codeOf, count, defineFormat, described, fileError, strings, z } from '@swarph/base';

const HEARTBEAT_FILE = 'heartbeat.json';
const BEAT_MS = 1000;
/** Long enough for a busy process to get round to its timer. */
const LONGEST_SILENCE_MS = 120_000;

export const heartbeatFormat = defineFormat({
  name: 'heartbeat',
  description: 'The process that is doing some work. It touches the file every second.',
  version: 1,
  schema: z.object({
    pid: count,
    host: z.string(),
    keys: described('In a lock: the pieces of work that it holds.', z.optional(strings)),
  }),
});

/** Marks a run's folder as being worked on, until the function that it returns is called. */
export function startHeartbeat(folder: string, onBeat: () => void): () => void {
  try {
    onBeat();
    return beatIn(join(folder, HEARTBEAT_FILE), onBeat);
  } catch (error) {
    throw fileError('write', folder, error);
  }
}

export function isRunning(folder: string): boolean {
  return isBeating(join(folder, HEARTBEAT_FILE));
}

/** Makes the file, and touches it until the function that it returns is called. */
export function beatIn(file: string, onBeat: () => void, keys?: readonly string[]): () => void {
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(
      file,
      JSON.stringify({ version: heartbeatFormat.version, pid: process.pid, host: hostname(), keys }),
      {
        flag: 'wx',
      },
    );
  } catch (error) {
    if (codeOf(error) === 'ENOSPC') rmSync(file, { force: true });
    throw error;
  }
  const timer = setInterval(() => {
    try {
      utimesSync(file, new Date(), new Date());
      onBeat();
    } catch {
      // Only the viewer is the poorer for it, and paid work must go on.
    }
  }, BEAT_MS).unref();
  return () => {
    clearInterval(timer);
    rmSync(file, { force: true });
  };
}

/** The process id tells of a kill at once. The file's age covers an id that was reused, and another machine's run. */
export function isBeating(file: string): boolean {
  const silenceMs = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (silenceMs > LONGEST_SILENCE_MS) return false;
  try {
    const { host, pid } = heartbeatFormat.read(file);
    return host !== hostname() || process.kill(pid, 0);
  } catch (error) {
    const isBeingWritten = error instanceof SwarphError && silenceMs < BEAT_MS;
    const isAnotherUsers = codeOf(error) === 'EPERM';
    return isBeingWritten || isAnotherUsers;
  }
}
