import { join } from 'node:path';
import { type OptionsOf, SwarphError, counted, finishAll, groupBy, messageOf, z } from '@swarph/base';
import type { Completion } from '@swarph/models';
import { type Batch, type BatchWork, findPendingBatches, runBatches } from './batch.ts';
import { dropFromReceipts, findSubmitted } from './batch-receipts.ts';
import type { KeyedCall } from './call.ts';
import type { TimedCompletion } from './calls/send.ts';
import { NoReply } from './calls/stops.ts';
import { type Identities, trackIdentities } from './identities.ts';
import { type LedgerRecord, type Reply, findFault, recordOf } from './ledger/record.ts';
import { type ReplyStore, openReplyStore } from './ledger/reply-store.ts';
import { withKeysLocked } from './lock.ts';
import type { Account } from './money/costs.ts';
import { estimateCalls } from './money/estimate.ts';
import { type Progress, UNFINISHED } from './progress.ts';
import { type RunModel, refuseUnusable } from './run-models.ts';
import type { Run } from './run.ts';

/** A job holds its images, in this process and in the queue. */
const MOST_QUEUED_WITH_IMAGES = 64;

export const ledgerOptions = {
  /** A file that gets every reply of the run, and that the run resumes from. */
  ledger: z.string(),
  /** Goes through OpenAI's Batch API: half the price, within a day. */
  batch: z.boolean(),
};

export type LedgerOptions = OptionsOf<typeof ledgerOptions>;

export interface CallWork extends LedgerOptions {
  calls: readonly KeyedCall[];
  account: Account;
  /** Keeps the replies in the run's folder while it lasts, for the viewer. */
  isShown?: boolean;
  /** A model with no key gets no replies, and the others go on. The default is to call none. */
  skipsKeyless?: boolean;
  /** Has another machine make a call, in place of this process. */
  completeRemotely?: (call: KeyedCall, account: Account) => Promise<TimedCompletion>;
  /**
   * Gets each reply once it is on disk; replies are not kept in memory. A later outcome of a call replaces an earlier
   * one.
   */
  onOutcome(call: KeyedCall, outcome: Reply | { error: string }): void;
}

/** Calls whose replies on disk have been handed over. */
export interface PendingCalls {
  /** Makes those of the calls that have no reply yet. The default is all of them. */
  make(isWanted?: (call: KeyedCall) => boolean): Promise<void>;
}

/** The ledger that the viewer reads while a run that has no other is under way. */
export function ownLedgerIn(folder: string): string {
  return join(folder, UNFINISHED, 'ledger.jsonl');
}

/** Replays the replies that are on disk, estimates the other calls, and lets `use` make them. */
export async function withCalls<Result>(
  run: Run,
  work: CallWork,
  use: (calls: PendingCalls) => Promise<Result>,
): Promise<Result> {
  const { home, isDryRun, warn, options } = run;
  const ledger = work.ledger ?? (work.isShown && !isDryRun ? ownLedgerIn(run.folder) : undefined);
  const useCache = options.cache ?? true;
  const store = openReplyStore({
    home,
    ledger,
    isLedgerKept: work.ledger !== undefined,
    useCache,
    readOnly: isDryRun,
    warn,
  });
  const identities = trackIdentities();
  function onReply(call: KeyedCall, record: LedgerRecord): void {
    identities.note(call, record);
    work.onOutcome(call, record);
  }

  // A model with no key is not run at all, so that a run does not pass on some machines only for what they have cached.
  const isKeyless = ({ model }: KeyedCall): boolean => model.missingKey !== undefined && !isDryRun;
  const onBusy = (): void => warn('Another swarph is making some of the same calls. This one waits for its replies.');
  try {
    const unanswered = store.replay(
      work.calls.filter((call) => !isKeyless(call)),
      onReply,
    );
    const shareable = isDryRun || !useCache ? [] : unanswered.filter(({ model }) => !model.isUncached);
    const keys = shareable.map(({ key }) => key);
    return await withKeysLocked(keys, { home, signal: options.signal, onBusy }, async () => {
      // Another command may have made some of the calls since the first replay.
      const stillUnanswered = keys.length > 0 ? store.replay(unanswered, onReply) : unanswered;
      const missing = new Set([...stillUnanswered, ...work.calls.filter(isKeyless)]);
      return use(await planCalls(run, work, { store, identities, missing }));
    });
  } finally {
    store.close();
  }
}

interface Replayed {
  store: ReplyStore;
  identities: Identities;
  /** The calls that have no reply, and have not been asked for yet. */
  missing: Set<KeyedCall>;
}

async function planCalls(run: Run, work: CallWork, { store, identities, missing }: Replayed): Promise<PendingCalls> {
  const { caller, costs } = run;
  const callsOf = groupBy(work.calls, ({ model }) => model);
  const tallyOf = (model: RunModel) => costs.rowOf(model, work.account).actual;
  const statuses = new Map<RunModel, string>();
  const failures = new Map<RunModel, NonNullable<Progress['failed']>>();

  if (!run.isDryRun) await identities.askLocalServers(run);
  for (const [call] of identities.takeOutdated()) missing.add(call);

  const toMake = work.calls.filter((call) => missing.has(call));

  // A judge's controls and its questions share one tally, so the total must hold the calls that came before these.
  const totals = new Map<RunModel, number>();
  const submitted = findSubmitted(run.home, toMake);
  if (run.isDryRun && submitted.size > 0)
    run.warn(`Not in the estimate: ${counted(submitted.size, 'call')} that an earlier command's batch already holds.`);

  for (const [model, calls] of callsOf) {
    const { cached, replies, errors } = tallyOf(model);
    totals.set(model, cached + replies + errors + calls.length);
    const unanswered = calls.filter((call) => missing.has(call));
    const requests = unanswered.filter((call) => !submitted.has(call)).map(({ request }) => request);
    const earlier = requests.length > 0 ? costs.findEarlier(model, work.account) : [];
    const row = costs.rowOf(model, work.account);
    row.estimate = estimateCalls(model, requests, { earlier, batch: work.batch ?? false });
    row.actual.cached += calls.length - unanswered.length;
  }
  const paying = [...new Set(toMake.map(({ model }) => model))];
  if (work.batch) refuseWithoutBatchApi(paying);
  if (!run.isDryRun && toMake.length > 0) {
    const keyless = paying.filter(({ missingKey }) => missingKey);
    const skipped = work.skipsKeyless && keyless.length < callsOf.size ? keyless : [];
    for (const model of skipped) caller.stops.stopModel(model, `it needs ${model.missingKey}, which is not set.`);
    refuseUnusable(
      paying.filter((model) => !skipped.includes(model)),
      run.options,
    );
    store.prepareFor(toMake);
  }

  function showProgress(): void {
    const rowOf = ([model, total]: [RunModel, number]): Progress => {
      const { cached, replies, errors, retries, usd } = tallyOf(model);
      const status = statuses.get(model) ?? (retries > 0 ? counted(retries, 'retry', 'retries') : undefined);
      return {
        label: model.spec.label,
        total,
        done: cached + replies,
        errors,
        usd,
        status,
        failed: failures.get(model),
      };
    };
    run.showProgress([...totals].map(rowOf));
  }

  function fail(call: KeyedCall, error: string): void {
    tallyOf(call.model).errors += 1;
    if (work.isShown) showFailure(call, error);
    work.onOutcome(call, { error });
  }

  /** Calls that fail one after another mostly share their cause, which is then reported once. */
  function showFailure({ model, taskId, repeat }: KeyedCall, error: string): void {
    const failed = failures.get(model) ?? [];
    failures.set(model, failed);
    if (failed.at(-1)?.error !== error) failed.push({ error, calls: [] });
    failed.at(-1)!.calls.push([taskId, repeat]);
  }

  /** Every reply, live or from a batch, goes through here. False if it could not be saved. */
  function finish(call: KeyedCall, outcome: Completion | NoReply, latencyMs: number | null): boolean {
    const record = outcome instanceof NoReply ? undefined : recordOf(call, outcome, latencyMs);
    const fault = outcome instanceof NoReply ? outcome.message : findFault(record!);
    let isSaved = true;
    if (record && fault === undefined) {
      try {
        store.save(call, record);
      } catch (error) {
        isSaved = false;
        // Every further reply would be paid for and lost.
        caller.stops.stopAll(`Stopped: ${messageOf(error)}.`);
      }
      identities.note(call, record);
      work.onOutcome(call, record);
    } else {
      fail(call, fault!);
    }
    showProgress();
    return isSaved;
  }

  async function ask(call: KeyedCall): Promise<void> {
    try {
      const { completion, latencyMs } = await (work.completeRemotely?.(call, work.account) ??
        caller.complete(call.model, call.request, work.account));
      finish(call, completion, latencyMs);
    } catch (error) {
      if (error instanceof NoReply) return void finish(call, error, null);
      caller.stops.stopAll(messageOf(error));
      throw error;
    }
  }

  /** Calls wait as plain data, at a fraction of a promise's memory. A queue takes them all, so that no worker waits. */
  function askInTurn(calls: readonly KeyedCall[]): Promise<void>[] {
    const line = calls.values();
    const queued = calls.some(hasImages) ? MOST_QUEUED_WITH_IMAGES : Infinity;
    const width = Math.min(work.completeRemotely ? queued : caller.concurrency, calls.length);
    return Array.from({ length: width }, async () => {
      for (const call of line) await ask(call);
    });
  }

  const batchWork: BatchWork = {
    account: work.account,
    onOutcome: (call, outcome) => finish(call, outcome, null),
    onStatus(model, status) {
      statuses.set(model, status);
      showProgress();
    },
  };

  /** Replies that the budget cut are asked again with more room, for as long as the budget has that. */
  async function makeInBatches(pending: readonly Batch[], unsent: readonly KeyedCall[]): Promise<void> {
    let { cut, cutAt } = await runBatches(run, batchWork, { pending, unsent });
    while (cut.length > 0) ({ cut, cutAt } = await runBatches(run, batchWork, { pending: [], unsent: cut, cutAt }));
  }

  async function makeLive(pending: readonly Batch[], unsent: readonly KeyedCall[]): Promise<void> {
    const askAll = (calls: readonly KeyedCall[]): Promise<unknown> =>
      finishAll([...groupBy(calls, ({ model }) => model.spec.backend).values()].flatMap(askInTurn));
    const collecting = runBatches(run, batchWork, { pending, unsent: [] });
    await finishAll([askAll(unsent), collecting.then(({ cut }) => askAll(cut))]);
  }

  if (!run.isDryRun)
    await dropFromReceipts(
      run.home,
      work.calls.filter((call) => !missing.has(call)),
    );

  return {
    async make(isWanted = () => true) {
      const calls = toMake.filter((call) => isWanted(call) && missing.delete(call));
      if (run.isDryRun || calls.length === 0) return;
      showProgress();
      // A batch that an earlier command submitted is paid for, so it is collected with or without `--batch`.
      const { pending, unsent } = await findPendingBatches(run, calls);
      await (work.batch ? makeInBatches(pending, unsent) : makeLive(pending, unsent));
      for (const [call, cause] of identities.takeOutdated()) fail(call, cause);
    },
  };
}

function hasImages({ request }: KeyedCall): boolean {
  return request.messages.some(({ parts }) => parts.some(({ type }) => type === 'image'));
}

function refuseWithoutBatchApi(models: readonly RunModel[]): void {
  const others = models.filter(({ batch }) => !batch).map(({ spec }) => `${spec.label} is on ${spec.backend}`);
  if (others.length > 0) throw new SwarphError(`--batch works only with the openai backend, and ${others.join(', ')}.`);
}
