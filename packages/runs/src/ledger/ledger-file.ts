import { appendFileSync, closeSync, existsSync, fdatasync, fstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { type JsonLine, SwarphError, fileError, isRecord, isUtf16File, readJsonLines } from '@swarph/base';
import { type CacheReset, type LedgerRecord, cacheResetFormat, parseLedgerRecord } from './record.ts';

const FLUSH_EVERY_MS = 1000;

export interface LedgerWriter<Line = LedgerRecord> {
  append(...records: Line[]): void;
  /** Forces what was appended onto the disk within a second, against a power cut. Only the exit waits for it. */
  flushSoon(): void;
  close(): void;
}

/** Each append is one write in append mode, so it survives `kill -9` and never mixes with another run's. */
export function openLedger<Line = LedgerRecord>(path: string): LedgerWriter<Line> {
  const guarded = <Result>(action: () => Result): Result => {
    try {
      return action();
    } catch (error) {
      throw fileError('write', path, error);
    }
  };
  guarded(() => mkdirSync(dirname(path), { recursive: true }));
  const file = guarded(() => openSync(path, 'a+'));
  let sizeAfterOurs = 0;
  let flushTimer: NodeJS.Timeout | undefined;
  let flushing: Promise<unknown> | undefined;
  function flush(): void {
    flushTimer = undefined;
    // Some file systems cannot do this, and the write itself has succeeded, so an error is passed over.
    flushing = Promise.all([flushing, new Promise((done) => fdatasync(file, done))]).then(() => {});
  }
  return {
    flushSoon: () => void (flushTimer ??= setTimeout(flush, FLUSH_EVERY_MS)),
    append(...records) {
      const lines = records.map((record) => `${JSON.stringify(record)}\n`).join('');
      guarded(() => {
        const { size } = fstatSync(file);
        const text = size !== sizeAfterOurs && endsMidLine(file, size) ? `\n${lines}` : lines;
        appendFileSync(file, text);
        sizeAfterOurs = size + Buffer.byteLength(text);
      });
    },
    close() {
      if (flushTimer) {
        clearTimeout(flushTimer);
        flush();
      }
      if (flushing) void flushing.then(() => closeSync(file));
      else closeSync(file);
    },
  };
}

/** Asked whenever the file has changed since our last write, as another run may have met a full disk. */
function endsMidLine(file: number, size: number): boolean {
  if (size === 0) return false;
  const last = Buffer.alloc(1);
  readSync(file, last, 0, 1, size - 1);
  return last.toString() !== '\n';
}

/** The whole records of a ledger. A torn line is a call that did not finish, so it is passed over. */
export function* readLedger(path: string, onReset?: (keys: string[]) => void): Generator<LedgerRecord> {
  if (!existsSync(path)) return;
  for (const entry of readJsonLines(path)) {
    if (entry.fault !== undefined) continue;
    const record = parseLedgerRecord(entry.value, path);
    if (record) yield record;
    else if (isRecord(entry.value) && 'reset' in entry.value)
      onReset?.(cacheResetFormat.tryParse(entry.value, path)?.reset ?? []);
  }
}

export function* readCacheResets(path: string): Generator<CacheReset> {
  if (!existsSync(path)) return;
  for (const entry of readJsonLines(path)) {
    if (entry.fault !== undefined || !isRecord(entry.value) || !('reset' in entry.value)) continue;
    const reset = cacheResetFormat.tryParse(entry.value, path);
    if (reset) yield reset;
  }
}

/** Keeps `--ledger pack.json` from appending to a pack. */
export function refuseOtherFile(path: string): void {
  if (!existsSync(path)) return;
  if (isUtf16File(path)) throw new SwarphError(`${path} is UTF-16, and a ledger is UTF-8. Save it as UTF-8 first.`);
  for (const first of readJsonLines(path)) {
    if (opensALedger(first, path)) return;
    throw new SwarphError(`${path} is not a ledger, and was left as it is. Give --ledger a new file.`);
  }
}

function opensALedger(first: JsonLine, path: string): boolean {
  if (first.fault !== undefined) return first.start.startsWith('{"v');
  return parseLedgerRecord(first.value, path) !== undefined || (isRecord(first.value) && 'reply' in first.value);
}
