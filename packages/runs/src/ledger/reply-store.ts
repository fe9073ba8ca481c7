import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SwarphError, groupBy } from '@swarph/base';
import { costOfRequest } from '@swarph/models';
import type { KeyedCall } from '../call.ts';
import { type LedgerWriter, openLedger, readCacheResets, readLedger, refuseOtherFile } from './ledger-file.ts';
import { type CacheReset, type LedgerRecord, cacheResetFormat, findFault } from './record.ts';

const BULK = { records: 200, characters: 1_000_000 };

export interface StoreOptions {
  home: string;
  /** A ledger that ends up holding every reply of the run, and from which the run resumes. */
  ledger?: string;
  /** The ledger is the user's, so a reply that is in it is safe without the cache. */
  isLedgerKept: boolean;
  /** False ignores the replies in the cache and in the ledger. New ones are still added to both. */
  useCache: boolean;
  readOnly: boolean;
  warn: (message: string) => void;
}

export type OnReply = (call: KeyedCall, record: LedgerRecord) => void;

export interface ReplyStore {
  /** Hands over each reply that is on disk, one at a time, and gives back the calls that have none. */
  replay(calls: readonly KeyedCall[], onReply: OnReply): KeyedCall[];
  /** Fails now, before any money is spent, if the replies to these calls could not be saved. */
  prepareFor(calls: readonly KeyedCall[]): void;
  save(call: KeyedCall, record: LedgerRecord): void;
  close(): void;
}

/** The cache is a ledger for each setup, so a run reads only the replies that it might use. */
export function openReplyStore({ home, ledger, isLedgerKept, useCache, readOnly, warn }: StoreOptions): ReplyStore {
  if (ledger !== undefined) refuseOtherFile(ledger);
  const keptLedger = isLedgerKept ? resolve(ledger!) : undefined;
  const cachePath = (setup: string): string => join(home, 'cache', `${setup}.jsonl`);
  const writers = new Map<string, LedgerWriter<object>>();
  function writerOf(path: string): LedgerWriter<object> {
    const writer = writers.get(path) ?? openLedger<object>(path);
    writers.set(path, writer);
    return writer;
  }

  /** The user's ledger must be written, and else the cache. The other is a copy, and only warns. */
  function write(cache: string | undefined, toCache: object[], toLedger: object[]): void {
    const targets = [
      { path: ledger, lines: toLedger, isNeeded: isLedgerKept },
      { path: cache, lines: toCache, isNeeded: !isLedgerKept },
    ];
    let failure: SwarphError | undefined;
    for (const { path, lines, isNeeded } of targets) {
      try {
        if (path !== undefined) writerOf(path).append(...lines);
      } catch (error) {
        if (!(error instanceof SwarphError)) throw error;
        if (isNeeded) failure = error;
        else warn(`A second copy of the replies is not kept: ${error.message}.`);
      }
    }
    if (failure) throw failure;
  }

  function cachedBySetup(calls: readonly KeyedCall[]): [string, KeyedCall[]][] {
    const cached = calls.filter(({ model }) => !model.isUncached);
    return [...groupBy(cached, ({ setup }) => setup)].map(([setup, group]) => [cachePath(setup), group]);
  }

  /** By key: when `--no-cache` last set the ledger's replies aside. The ledger itself holds nothing but replies. */
  function readResets(calls: readonly KeyedCall[]): Map<string, string> {
    const resets = new Map<string, string>();
    for (const [path] of cachedBySetup(calls)) {
      for (const { reset, ledger: other, at } of readCacheResets(path))
        if (at !== undefined && other === keptLedger) reset.forEach((key) => resets.set(key, at));
    }
    return resets;
  }

  return {
    replay(calls, onReply) {
      const copies = inBulk((records) => readOnly || write(undefined, [], records));
      const copying: OnReply = (call, record) => {
        copies.add(record);
        onReply(call, record);
      };
      // The one rule for both files: a reply is used again only if it would be cached, and the cache is wanted.
      let rest = useCache ? calls.filter(({ model }) => !model.isUncached) : [];
      const reusable = new Set(rest);
      if (ledger !== undefined && isLedgerKept && existsSync(ledger)) {
        const resets = readResets(rest);
        const isCurrent = ({ key, at }: LedgerRecord): boolean => at >= (resets.get(key) ?? '');
        rest = replayFile(ledger, rest, onReply, (call, record) => isCurrent(record) && hasSameNames(call, record));
        // A renamed task or model keeps its reply, and the ledger gets a line under the new name.
        rest = replayFile(ledger, rest, copying, (_, record) => isCurrent(record));
      }
      const missing = new Set(cachedBySetup(rest).flatMap(([path, group]) => replayFile(path, group, copying)));
      copies.flush();
      return calls.filter((call) => missing.has(call) || !reusable.has(call));
    },
    prepareFor(calls) {
      write(undefined, [], []);
      for (const [path, group] of cachedBySetup(calls)) {
        // The reset keeps a run that resumes this one from using the older replies.
        const mustReset = !useCache && (isLedgerKept || statSync(path, { throwIfNoEntry: false })?.size);
        const reset: CacheReset = {
          version: cacheResetFormat.version,
          reset: group.map(({ key }) => key),
          ledger: keptLedger,
          at: new Date().toISOString(),
        };
        write(path, mustReset ? [reset] : [], []);
      }
    },
    save(call, record) {
      const cache = call.model.isUncached ? undefined : cachePath(call.setup);
      write(cache, [record], [record]);
      const needed = isLedgerKept ? ledger : cache;
      if (needed !== undefined) writerOf(needed).flushSoon();
    },
    close: () => writers.forEach((writer) => writer.close()),
  };
}

/** A copy that a crash loses is made again, so copies need not each have a write of their own. */
function inBulk(write: (records: LedgerRecord[]) => void): { add(record: LedgerRecord): void; flush(): void } {
  const waiting: LedgerRecord[] = [];
  let characters = 0;
  function flush(): void {
    if (waiting.length > 0) write(waiting.splice(0));
    characters = 0;
  }
  function add(record: LedgerRecord): void {
    waiting.push(record);
    characters += record.reply.length + (record.reasoning?.length ?? 0);
    if (waiting.length === BULK.records || characters > BULK.characters) flush();
  }
  return { add, flush };
}

function replayFile(
  path: string,
  calls: readonly KeyedCall[],
  onReply: OnReply,
  accepts: (call: KeyedCall, record: LedgerRecord) => boolean = () => true,
): KeyedCall[] {
  if (calls.length === 0) return [];
  const byKey = new Map(calls.map((call) => [call.key, call]));
  const answered = new Set<KeyedCall>();
  const onReset = (keys: string[]): void => keys.forEach((key) => answered.delete(byKey.get(key)!));
  for (const record of readLedger(path, onReset)) {
    const call = byKey.get(record.key);
    if (!call || !accepts(call, record) || findFault(record)) continue;
    answered.add(call);
    onReply(call, adapt(record, call));
  }
  return calls.filter((call) => !answered.has(call));
}

function hasSameNames(call: KeyedCall, record: LedgerRecord): boolean {
  return record.model === call.model.spec.label && record.task_id === call.taskId;
}

/** Labels and task ids are not part of the key, and a price may have become known since. */
function adapt(record: LedgerRecord, { model, taskId }: KeyedCall): LedgerRecord {
  const usage = {
    tokensIn: record.tokens_in ?? 0,
    tokensThought: record.tokens_thought ?? 0,
    tokensOut: record.tokens_out ?? 0,
    estimated: record.estimated,
  };
  const cost = record.cost_usd ?? (model.price && costOfRequest(model.price, usage));
  return Object.assign(record, { model: model.spec.label, task_id: taskId, cost_usd: cost });
}
