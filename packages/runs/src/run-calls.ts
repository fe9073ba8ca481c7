import { join } from 'node:path';
import { SwarphError, counted, finishAll, groupBy, messageOf } from '@swarph/base';
import type { Completion } from '@swarph/models';
import { runBatches } from './batch.ts';
import type { KeyedCall } from './call.ts';
import type { TimedCompletion } from './calls/send.ts';
import { NoReply } from './calls/stops.ts';
import { withLock } from './heartbeat.ts';
import { trackIdentities } from './identities.ts';
import { type Reply, findFault, recordOf } from './ledger/record.ts';
import { type ReplyStore, openReplyStore } from './ledger/reply-store.ts';
import type { Account } from './money/costs.ts';
import { estimateCalls } from './money/estimate.ts';
import { type Progress, UNFINISHED } from './progress.ts';
import { type RunModel, refuseUnusable } from './run-models.ts';
import type { Run } from './run.ts';

export interface LedgerOptions {
  /** A file that gets every reply of the run, and that the run resumes from. */
  ledger?: string;
  /** Goes through OpenAI's Batch API: half the price, within a day. */
  batch?: boolean;
}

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
export function withCalls<Result>(
  run: Run,
  work: CallWork,
  use: (calls: PendingCalls) => Promise<Result>,
): Promise<Result> {
  const { home, isDryRun, warn, options } = run;
  async function open(): Promise<Result> {
    const ledger = work.ledger ?? (work.isShown && !isDryRun ? ownLedgerIn(run.folder) : undefined);
    const isLedgerKept = work.ledger !== undefined;
    const store = openReplyStore({
      home,
      ledger,
      isLedgerKept,
      useCache: options.cache ?? true,
      readOnly: isDryRun,
      warn,
    });
    try {
      return await use(await replayCalls(run, work, store));
    } finally {
      store.close();
    }
  }
  if (isDryRun || options.cache === false) return open();
  const keys = work.calls.filter(({ model }) => !model.isUncached).map(({ key }) => key);
  const onBusy = (): void => warn('Another swarph is making the same calls. This one waits for its replies.');
  return keys.length === 0 ? open() : withLock({ home, work: keys, signal: options.signal, onBusy }, open);
}

async function replayCalls(run: Run, work: CallWork, store: ReplyStore): Promise<PendingCalls> {
  const { caller, costs } = run;
  const callsOf = groupBy(work.calls, ({ model }) => model);
  const tallyOf = (model: RunModel) => costs.rowOf(model, work.account).actual;
  const statuses = new Map<RunModel, string>();
  const identities = trackIdentities();

  // A model with no key is not run at all, so that a run does not pass on some machines only for what they have cached.
  const isKeyless = ({ model }: KeyedCall): boolean => model.missingKey !== undefined && !run.isDryRun;
  const missing = new Set(
    store.replay(
      work.calls.filter((call) => !isKeyless(call)),
      (call, record) => {
        identities.note(call, record);
        work.onOutcome(call, record);
      },
    ),
  );
  for (const call of work.calls.filter(isKeyless)) missing.add(call);
  if (!run.isDryRun) await identities.askLocalServers(run);
  for (const [call] of identities.takeOutdated()) missing.add(call);

  const toMake = work.calls.filter((call) => missing.has(call));

  for (const [model, calls] of callsOf) {
    const requests = calls.filter((call) => missing.has(call)).map(({ request }) => request);
    const earlier = requests.length > 0 ? costs.findEarlier(model, work.account) : [];
    const row = costs.rowOf(model, work.account);
    row.estimate = estimateCalls(model, requests, { earlier, batch: work.batch ?? false });
    row.actual.cached += calls.length - requests.length;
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
    const rowOf = ([model, { length: total }]: [RunModel, KeyedCall[]]): Progress => {
      const { cached, replies, errors, retries, usd } = tallyOf(model);
      const status = statuses.get(model) ?? (retries > 0 ? counted(retries, 'retry', 'retries') : undefined);
      return { label: model.spec.label, total, done: cached + replies, errors, usd, status };
    };
    run.showProgress([...callsOf].map(rowOf));
  }

  function fail(call: KeyedCall, error: string): void {
    tallyOf(call.model).errors += 1;
    work.onOutcome(call, { error });
  }

  function finish(call: KeyedCall, outcome: Completion | NoReply, latencyMs: number | null): void {
    const record = outcome instanceof NoReply ? undefined : recordOf(call, outcome, latencyMs);
    const fault = outcome instanceof NoReply ? outcome.message : findFault(record!);
    if (record && fault === undefined) {
      try {
        store.save(call, record);
      } catch (error) {
        // Every further reply would be paid for and lost.
        caller.stops.stopAll(`Stopped: ${messageOf(error)}.`);
      }
      identities.note(call, record);
      work.onOutcome(call, record);
    } else {
      fail(call, fault!);
    }
    showProgress();
  }

  async function ask(call: KeyedCall): Promise<void> {
    try {
      const { completion, latencyMs } = await (work.completeRemotely?.(call, work.account) ??
        caller.complete(call.model, call.request, work.account));
      finish(call, completion, latencyMs);
    } catch (error) {
      if (error instanceof NoReply) return finish(call, error, null);
      caller.stops.stopAll(messageOf(error));
      throw error;
    }
  }

  /** Calls wait as plain data, at a fraction of a promise's memory. A queue takes them all, so that no worker waits. */
  function askInTurn(calls: readonly KeyedCall[]): Promise<void>[] {
    const line = calls.values();
    const width = work.completeRemotely ? calls.length : Math.min(caller.concurrency, calls.length);
    return Array.from({ length: width }, async () => {
      for (const call of line) await ask(call);
    });
  }

  return {
    async make(isWanted = () => true) {
      const calls = toMake.filter((call) => isWanted(call) && missing.delete(call));
      if (run.isDryRun || calls.length === 0) return;
      showProgress();
      if (work.batch) {
        const onStatus = (model: RunModel, status: string): void => {
          statuses.set(model, status);
          showProgress();
        };
        await runBatches(run, {
          ...work,
          missing: calls,
          onOutcome: (call, outcome) => finish(call, outcome, null),
          onStatus,
        });
      } else {
        await finishAll([...groupBy(calls, ({ model }) => model.spec.backend).values()].flatMap(askInTurn));
      }
      for (const [call, cause] of identities.takeOutdated()) fail(call, cause);
    },
  };
}

function refuseWithoutBatchApi(models: readonly RunModel[]): void {
  const others = models.filter(({ batch }) => !batch).map(({ spec }) => `${spec.label} is on ${spec.backend}`);
  if (others.length > 0) throw new SwarphError(`--batch works only with the openai backend, and ${others.join(', ')}.`);
}
