import { join } from 'node:path';
import { groupBy } from '@swarph/base';
import { costOf } from '@swarph/models';
import type { KeyedCall } from '../call.ts';
import { type LedgerWriter, openLedger, readLedger, refuseOtherFile } from './ledger-file.ts';
import type { LedgerRecord } from './record.ts';

const BULK = { records: 200, characters: 1_000_000 };

export interface StoreOptions {
  home: string;
  /** A ledger of the user's, which ends up holding every reply of the run. */
  ledger?: string;
  /** False ignores replies in the cache. New ones are still added to it. */
  useCache: boolean;
  readOnly: boolean;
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
export function openReplyStore({ home, ledger, useCache, readOnly }: StoreOptions): ReplyStore {
  if (ledger !== undefined) refuseOtherFile(ledger);
  const cachePath = (setup: string): string => join(home, 'cache', `${setup}.jsonl`);
  const writers = new Map<string, LedgerWriter>();

  function writerOf(path: string): LedgerWriter {
    const writer = writers.get(path) ?? openLedger(path);
    writers.set(path, writer);
    return writer;
  }

  const pathsFor = (setup: string): string[] =>
    ledger === undefined ? [cachePath(setup)] : [cachePath(setup), ledger];

  return {
    replay(calls, onReply) {
      const copies = inBulk((records) => {
        if (ledger !== undefined && !readOnly) writerOf(ledger).append(...records);
      });
      const copying: OnReply = (call, record) => {
        copies.add(record);
        onReply(call, record);
      };
      let rest = [...calls];
      if (ledger !== undefined) {
        rest = replayFile(ledger, rest, onReply, hasSameNames);
        // A renamed task or model keeps its reply, and the ledger gets a line under the new name.
        rest = replayFile(ledger, rest, copying, (call, record) => !hasSameNames(call, record));
      }
      if (useCache) {
        const bySetup = [...groupBy(rest, ({ setup }) => setup)];
        const missing = new Set(bySetup.flatMap(([setup, group]) => replayFile(cachePath(setup), group, copying)));
        rest = rest.filter((call) => missing.has(call));
      }
      copies.flush();
      return rest;
    },
    prepareFor(calls) {
      for (const setup of new Set(calls.map((call) => call.setup))) pathsFor(setup).forEach(writerOf);
    },
    save(call, record) {
      for (const path of pathsFor(call.setup)) writerOf(path).append(record);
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
  for (const record of readLedger(path)) {
    const call = byKey.get(record.key);
    if (!call || !accepts(call, record)) continue;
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
  const cost = record.cost_usd ?? (model.price && costOf(model.price, usage));
  return Object.assign(record, { model: model.spec.label, task_id: taskId, cost_usd: cost });
}
