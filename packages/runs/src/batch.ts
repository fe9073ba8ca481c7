import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  MEGABYTE,
  type Stored,
  defineFormat,
  described,
  finishAll,
  groupBy,
  strings,
  writeJsonFile,
  z,
} from '@swarph/base';
import type { BatchStatus, ChatRequest, Completion } from '@swarph/models';
import type { KeyedCall } from './call.ts';
import { NoReply } from './calls/stops.ts';
import { BudgetSpent, type Reservation } from './money/budget.ts';
import type { Account } from './money/costs.ts';
import { measureRequest } from './money/estimate.ts';
import type { RunModel } from './run-models.ts';
import type { Run } from './run.ts';

/** OpenAI takes 50,000 requests and 200 MB in a batch. Escapes and UTF-8 make a file larger than its text. */
const MOST_REQUESTS = 50_000;
const MOST_CHARACTERS = 50 * MEGABYTE;
const LONGEST_POLL_MS = 60_000;

export const batchReceiptFormat = defineFormat({
  name: 'batch receipt',
  description: 'On disk from before a batch is submitted until its replies are in the ledger.',
  version: 1,
  schema: z.object({
    tag: described("Names the batch in the provider's list, and this file.", z.string().check(z.regex(/^[\w-]+$/))),
    batch_id: described('Null until the provider has given one.', z.nullable(z.string())),
    keys: described('The cache keys of the replies still to collect.', strings),
  }),
  advice: 'Remove it to submit its calls again, at their full cost.',
});

type Receipt = Stored<typeof batchReceiptFormat>;

interface BatchWork {
  /** Every call of the run, answered or not. */
  calls: readonly KeyedCall[];
  missing: readonly KeyedCall[];
  account: Account;
  onOutcome(call: KeyedCall, outcome: Completion | NoReply): void;
  onStatus(model: RunModel, summary: string): void;
}

interface Batch {
  model: RunModel;
  file: string;
  receipt: Receipt;
  /** Its calls that have no outcome yet, by key. */
  open: Map<string, KeyedCall>;
}

/** Submits batches, or finds them again after a restart, and collects them. */
export async function runBatches(run: Run, work: BatchWork): Promise<void> {
  const { budget, stops } = run.caller;
  const batches = [...groupBy(work.missing, ({ model }) => model).values()].flatMap((calls) =>
    planBatches(run.home, calls),
  );
  const unsent = batches.filter(({ receipt }) => receipt.batch_id === null).flatMap(({ open }) => [...open.values()]);
  let reservation: Reservation | undefined;
  try {
    reservation = budget.reserveBatch(
      unsent.map(({ model, request }) => ({ model, size: measureRequest(model, request) })),
    );
  } catch (error) {
    if (!(error instanceof BudgetSpent)) throw error;
    stops.stopAll(error.message);
  }

  let spentUsd = 0;
  async function runBatch(batch: Batch): Promise<void> {
    try {
      const isNew = batch.receipt.batch_id === null;
      if (isNew) await submit(run, batch, reservation?.maxTokens);
      const usd = await collect(run, work, batch);
      if (isNew) spentUsd += usd;
    } catch (error) {
      if (!(error instanceof NoReply)) throw error;
      // A batch that was submitted goes on, and is billed, whether or not anyone waits for it.
      if (existsSync(batch.file)) spentUsd = reservation?.usd ?? 0;
      for (const call of batch.open.values()) work.onOutcome(call, error);
    }
  }
  await finishAll(batches.map(runBatch));
  reservation?.settle(spentUsd);
}

function planBatches(home: string, calls: readonly KeyedCall[]): Batch[] {
  const [{ model, setup }] = calls as [KeyedCall];
  const folder = join(home, 'batches', setup);
  const unsent = new Map(calls.map((call) => [call.key, call]));
  function batchOf(receipt: Receipt): Batch {
    const open = new Map(receipt.keys.flatMap((key) => (unsent.has(key) ? [[key, unsent.get(key)!] as const] : [])));
    for (const key of open.keys()) unsent.delete(key);
    return { model, file: join(folder, `${receipt.tag}.json`), receipt, open };
  }
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  const resumed = names.map((name) => batchOf(batchReceiptFormat.read(join(folder, name))));
  // A batch has one endpoint, and some models take tools at another endpoint than plain requests.
  const kinds = groupBy([...unsent.values()], ({ request }) => Boolean(request.tools?.length));
  const fresh = [...kinds.values()].flatMap(inChunks).map((chunk) =>
    batchOf({
      version: batchReceiptFormat.version,
      tag: crypto.randomUUID(),
      batch_id: null,
      keys: chunk.map(({ key }) => key),
    }),
  );
  return [...resumed.filter(({ open }) => open.size > 0), ...fresh];
}

async function submit(
  { caller }: Run,
  { model, file, receipt, open }: Batch,
  maxTokens: number | undefined,
): Promise<void> {
  caller.stops.haltOf(model).throwIfAborted();
  let mayExist = existsSync(file);
  await writeJsonFile(file, receipt);
  receipt.batch_id = await caller.retrying(model, async () => {
    // A submission whose response was lost still runs, and is still billed.
    const found = mayExist ? await model.batch!.find(receipt.tag) : undefined;
    mayExist = true;
    return found ?? model.batch!.submit(receipt.tag, requestsOf(open, maxTokens));
  });
  await writeJsonFile(file, receipt);
}

/** Gives what the batch cost. */
async function collect(run: Run, work: BatchWork, batch: Batch): Promise<number> {
  const { caller, costs } = run;
  const { model, file, receipt, open } = batch;
  const { summary } = await waitUntilEnded(run, work, batch);
  costs.rowOf(model, work.account).actual.requests += open.size;
  const requests = requestsOf(open);
  let usd = 0;
  await caller.retrying(model, async () => {
    for await (const [key, outcome] of model.batch!.results(receipt.batch_id!, requests)) {
      const call = open.get(key);
      if (!call) continue;
      open.delete(key);
      if (!(outcome instanceof Error)) usd += caller.recordReply(model, work.account, outcome);
      work.onOutcome(call, outcome instanceof Error ? new NoReply(outcome.message) : outcome);
    }
  });

  // A narrower run leaves the receipt, so that a later one can still fetch the other replies that were paid for.
  const keysInRun = new Set(work.calls.map(({ key }) => key));
  const keys = receipt.keys.filter((key) => !keysInRun.has(key));
  if (keys.length > 0) await writeJsonFile(file, { ...receipt, keys });
  else rmSync(file, { force: true });
  const lost = new NoReply(`batch ${receipt.batch_id} ended without this reply: ${summary}`);
  for (const call of open.values()) work.onOutcome(call, lost);
  return usd;
}

async function waitUntilEnded({ caller }: Run, work: BatchWork, { model, receipt }: Batch): Promise<BatchStatus> {
  for (let waitMs = 500; ; waitMs = Math.min(waitMs * 1.5, LONGEST_POLL_MS)) {
    const status = await caller.retrying(model, () => model.batch!.status(receipt.batch_id!));
    work.onStatus(model, `batch ${receipt.batch_id}: ${status.summary}`);
    if (status.ended) return status;
    // A halt ends the wait early, and the next request reports it.
    await sleep(waitMs, undefined, { signal: caller.stops.haltOf(model) }).catch(() => {});
  }
}

/** The user's own token limit wins, as the budget has reserved for it. */
function requestsOf(calls: ReadonlyMap<string, KeyedCall>, maxTokens?: number): Map<string, ChatRequest> {
  const limit = ({ settings, ...request }: ChatRequest): ChatRequest => ({
    ...request,
    settings: { ...settings, maxTokens: settings.maxTokens ?? maxTokens },
  });
  return new Map([...calls].map(([key, { request }]) => [key, limit(request)]));
}

function inChunks(calls: readonly KeyedCall[]): KeyedCall[][] {
  const chunks: KeyedCall[][] = [];
  let characters = 0;
  for (const call of calls) {
    const { length } = JSON.stringify(call.request);
    const chunk = chunks.at(-1);
    const hasRoom = chunk && chunk.length < MOST_REQUESTS && characters + length <= MOST_CHARACTERS;
    if (hasRoom) chunk.push(call);
    else chunks.push([call]);
    characters = (hasRoom ? characters : 0) + length;
  }
  return chunks;
}
