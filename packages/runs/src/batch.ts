import { existsSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { MEGABYTE, counted, finishAll, groupBy, writeJsonFile } from '@swarph/base';
import type { BatchStatus, ChatRequest, Completion } from '@swarph/models';
import { type Receipt, batchReceiptFormat, dropFromReceipt, listReceiptFiles, receiptFile } from './batch-receipts.ts';
import type { KeyedCall } from './call.ts';
import { CutByBudget, billOf, isCutAt } from './calls/send.ts';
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

export interface BatchWork {
  account: Account;
  /** False if a reply could not be saved. */
  onOutcome(call: KeyedCall, outcome: Completion | NoReply): boolean;
  onStatus(model: RunModel, summary: string): void;
}

export interface Batch {
  model: RunModel;
  file: string;
  receipt: Receipt;
  /** Its calls that have no outcome yet, by key. */
  open: Map<string, KeyedCall>;
  /** Present if this command submits it. An earlier command's batch came out of that command's budget. */
  reservation?: Reservation;
}

/** What one round of batches has come to so far. */
interface Round {
  spentUsd: number;
  /** The calls whose replies a budget's token limit cut, and the highest such limit. */
  cut: KeyedCall[];
  cutAt: number;
}

/** Parts the calls into those that an earlier command has submitted, and the rest. */
export async function findPendingBatches(
  { home, caller, warn }: Run,
  calls: readonly KeyedCall[],
): Promise<{ pending: Batch[]; unsent: KeyedCall[] }> {
  const pending: Batch[] = [];
  const submitted = new Set<KeyedCall>();
  const batchable = calls.filter(({ model }) => model.batch);
  for (const [setup, group] of groupBy(batchable, (call) => call.setup)) {
    for (const file of listReceiptFiles(home, setup)) {
      const receipt = batchReceiptFormat.read(file);
      const keys = new Set(receipt.keys);
      const open = group.filter((call) => keys.has(call.key) && !submitted.has(call));
      if (open.length === 0) continue;
      const { model } = open[0]!;
      try {
        // A submission whose response was lost still runs, and is still billed.
        receipt.batch_id ??= (await caller.retrying(model, () => model.batch!.find(receipt.tag))) ?? null;
      } catch (error) {
        if (!(error instanceof NoReply)) throw error;
        for (const call of open)
          caller.stops.stopModel(call.model, `its batch could not be looked up: ${error.message}`);
        continue;
      }
      if (receipt.batch_id === null) {
        rmSync(file, { force: true });
        continue;
      }
      warn(
        `Batch ${receipt.batch_id} of an earlier command has ${counted(open.length, 'call')} of ${model.spec.label}, ` +
          `so this command waits for it. To pay for them again instead, remove ${file}.`,
      );
      open.forEach((call) => submitted.add(call));
      pending.push({ model, file, receipt, open: byKey(open) });
    }
  }
  return { pending, unsent: calls.filter((call) => !submitted.has(call)) };
}

/**
 * Collects the pending batches, and submits and collects the other calls. It gives back the calls whose replies the
 * budget's limit cut, which have no outcome yet.
 */
export async function runBatches(
  run: Run,
  work: BatchWork,
  { pending, unsent, cutAt = 0 }: { pending: readonly Batch[]; unsent: readonly KeyedCall[]; cutAt?: number },
): Promise<Pick<Round, 'cut' | 'cutAt'>> {
  const { budget, stops } = run.caller;
  let reservation: Reservation | undefined;
  let refusal: BudgetSpent | undefined;
  try {
    const requests = unsent.map(({ model, request }) => ({ model, size: measureRequest(model, request) }));
    if (requests.length > 0) reservation = budget.reserveBatch(requests, { cutAt });
  } catch (error) {
    if (!(error instanceof BudgetSpent)) throw error;
    refusal = error;
    for (const call of unsent) work.onOutcome(call, new NoReply(error.message));
  }

  const round: Round = { spentUsd: 0, cut: [], cutAt: 0 };
  let isAnyUncounted = false;
  // One upload at a time, since each is held in memory with all its images.
  let lastUpload: Promise<unknown> = Promise.resolve();
  function submitInTurn(batch: Batch): Promise<void> {
    const upload = lastUpload.then(() => submit(run, batch));
    lastUpload = upload.catch(() => {});
    return upload;
  }
  async function runBatch(batch: Batch): Promise<void> {
    try {
      if (batch.reservation) await submitInTurn(batch);
      await collect(run, work, batch, round);
    } catch (error) {
      // A batch that was submitted goes on, and is billed, whether or not anyone waits for it.
      if (batch.reservation && existsSync(batch.file)) isAnyUncounted = true;
      if (!(error instanceof NoReply)) throw error;
      for (const call of batch.open.values()) work.onOutcome(call, error);
    }
  }
  try {
    await finishAll([...pending, ...(reservation ? planBatches(run.home, unsent, reservation) : [])].map(runBatch));
  } finally {
    reservation?.settle(Math.max(round.spentUsd, isAnyUncounted ? (reservation.usd ?? 0) : 0));
  }
  // Only now, as the pending batches cost this command nothing.
  if (refusal) stops.stopAll(refusal.message);
  return round;
}

function planBatches(home: string, calls: readonly KeyedCall[], reservation: Reservation): Batch[] {
  // A batch has one endpoint, and some models take tools at another endpoint than plain requests.
  const kindOf = ({ model, setup, request }: KeyedCall): string =>
    JSON.stringify([setup, model.spec.label, Boolean(request.tools?.length)]);
  return [...groupBy(calls, kindOf).values()].flatMap(inChunks).map((chunk) => {
    const { model, setup } = chunk[0]!;
    const keys = chunk.map(({ key }) => key);
    const receipt = { version: batchReceiptFormat.version, tag: crypto.randomUUID(), batch_id: null, keys };
    return { model, file: receiptFile(home, setup, receipt), receipt, open: byKey(chunk), reservation };
  });
}

async function submit({ caller }: Run, { model, file, receipt, open, reservation }: Batch): Promise<void> {
  caller.stops.haltOf(model).throwIfAborted();
  await writeJsonFile(file, receipt);
  let mayExist = false;
  receipt.batch_id = await caller.retrying(model, async () => {
    const found = mayExist ? await model.batch!.find(receipt.tag) : undefined;
    mayExist = true;
    return found ?? model.batch!.submit(receipt.tag, requestsOf(open, reservation?.maxTokens));
  });
  await writeJsonFile(file, receipt);
}

async function collect(run: Run, work: BatchWork, batch: Batch, round: Round): Promise<void> {
  const { caller, costs } = run;
  const { model, file, receipt, open, reservation } = batch;
  const { summary } = await waitUntilEnded(run, work, batch);
  const settled = new Set<string>();

  /** Gives what the request cost. */
  function take(call: KeyedCall, outcome: Completion | Error): number {
    if (!(outcome instanceof Error) && isCutByBudget(call, outcome, batch)) {
      round.cut.push(call);
      round.cutAt = Math.max(
        round.cutAt,
        reservation?.maxTokens ?? outcome.usage.tokensOut + outcome.usage.tokensThought,
      );
      settled.add(call.key);
      return caller.recordFailure(call.model, work.account, new CutByBudget(billOf(outcome)), mostCostOf(call, batch));
    }
    const usd =
      outcome instanceof Error
        ? caller.recordFailure(call.model, work.account, outcome, mostCostOf(call, batch))
        : caller.recordReply(call.model, work.account, outcome, mostCostOf(call, batch));
    if (work.onOutcome(call, outcome instanceof Error ? new NoReply(outcome.message) : outcome)) settled.add(call.key);
    return usd;
  }

  for (const call of open.values()) costs.rowOf(call.model, work.account).actual.requests += 1;
  const requests = requestsOf(open);
  await caller.retrying(model, async () => {
    for await (const [key, outcome] of model.batch!.results(receipt.batch_id!, requests)) {
      const call = open.get(key);
      if (!call) continue;
      open.delete(key);
      const usd = take(call, outcome);
      if (reservation) round.spentUsd += usd;
    }
  });

  const lost = new NoReply(`batch ${receipt.batch_id} ended without this reply: ${summary}`);
  for (const call of open.values()) if (work.onOutcome(call, lost)) settled.add(call.key);
  await dropFromReceipt(file, settled);
}

/** An earlier command's limit is not known, so any cut that the user did not ask for may be a budget's. */
function isCutByBudget({ model, request }: KeyedCall, reply: Completion, { reservation }: Batch): boolean {
  if (request.settings.maxTokens !== undefined) return false;
  return reservation ? isCutAt(reservation.maxTokens, model, reply) : reply.truncated;
}

function mostCostOf({ model, request }: KeyedCall, { reservation }: Batch): number | null {
  return reservation?.shareOf?.(model, measureRequest(model, request)) ?? null;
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

function byKey(calls: readonly KeyedCall[]): Map<string, KeyedCall> {
  return new Map(calls.map((call) => [call.key, call]));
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
