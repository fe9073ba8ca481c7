import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { codeOf, fileError, isRecord, readJsonFile } from '@swarph/base';

const HEARTBEAT_FILE = 'heartbeat.json';
const BEAT_MS = 1000;
/** Long enough for a busy process to get round to its timer. */
const LONGEST_SILENCE_MS = 120_000;

/** Marks a run's folder as being worked on, until the function that it returns is called. */
export function startHeartbeat(folder: string, onBeat?: () => void): () => void {
  const file = join(folder, HEARTBEAT_FILE);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, JSON.stringify({ version: 1, pid: process.pid, host: hostname() }));
  } catch (error) {
    throw fileError('write', file, error);
  }
  const timer = setInterval(() => {
    try {
      utimesSync(file, new Date(), new Date());
      onBeat?.();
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
export function isBeating(folder: string): boolean {
  const file = join(folder, HEARTBEAT_FILE);
  try {
    if (Date.now() - statSync(file).mtimeMs > LONGEST_SILENCE_MS) return false;
    const owner = readJsonFile(file, 1);
    if (isRecord(owner) && owner.host === hostname()) process.kill(Number(owner.pid), 0);
    return true;
  } catch (error) {
    const isAnotherUsers = codeOf(error) === 'EPERM';
    return isAnotherUsers;
  }
}
