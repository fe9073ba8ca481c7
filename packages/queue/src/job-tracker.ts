import { messageOf } from '@swarph/base';

import { type JournalEntry, NoReply } from '@swarph/runs';
import type { QueuedJob } from './jobs.ts';
import { type Permit, countWithoutPermit, reviveFault, seekPermit } from './permits.ts';
import { type Answer, type Report, type Request, isQuestion } from './protocol.ts';

/** Workers that may die with one job. */
const MOST_DEATHS = 3;

/** What the trackers of a run share. */
export interface TrackerContext {
  answer(question: Report, answer: Answer): void;
  /** Whether the worker holds a job that is on its last try. */
  hasLastTry(worker: string): boolean;
  onWarning(message: string): void;
}

/** The submitter's record of one job. One claim at a time holds it, and only that claim's steps and result count. */
export interface JobTracker {
  job: QueuedJob;
  /** The worker that has it now. */
  holder(): string | undefined;
  isOnLastTry(): boolean;
  receive(report: Report): void;
  /** Gives up on a holder that has been silent for `mostSilentBeats`. */
  beat(mostSilentBeats: number): void;
  fail(error: unknown): void;
}

/** Settles the promise that `fleet.run` returned. Cleared afterwards, so that the result can be freed. */
interface Resolvers {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface JobClaim {
  id: string;
  worker: string;
  silentBeats: number;
  question?: Report;
  answer?: Answer;
  permit?: Permit;
}

export function trackJob(job: QueuedJob, context: TrackerContext, resolvers: Resolvers | undefined): JobTracker {
  const { modelCalls, journal } = job;
  const serials = new Map<string, number>();
  const pastClaims = new Set<string>();
  let steps = [...(journal?.earlier ?? [])];
  let claim: JobClaim | undefined;
  /** The last claim that fell silent. It may go on, until another is admitted. */
  let missing: string | undefined;
  let deaths = 0;
  const findModel = (label: string) => modelCalls?.run.models.find(({ spec }) => spec.label === label);
  const isOnLastTry = (): boolean => deaths === MOST_DEATHS - 1;

  function answer(given: Answer): void {
    if (!claim?.question) return;
    claim.answer = given;
    context.answer(claim.question, given);
  }

  function endClaim(): void {
    if (!claim) return;
    if (!claim.answer) answer({ type: 'drop' });
    claim.permit?.withdraw();
    pastClaims.add(claim.id);
    claim = undefined;
  }

  function close(): void {
    endClaim();
    resolvers = undefined;
    steps = [];
  }

  function fail(error: unknown): void {
    resolvers?.reject(error);
    close();
  }

  /** A claim may be met midway, when it began under an earlier submitter. */
  function admit({ type, claim: id, worker }: Report): void {
    if (claim || !resolvers || (pastClaims.has(id) && id !== missing)) return;
    if (id === missing) deaths -= 1;
    missing = undefined;
    // Jobs on their last try are kept apart, so that one that kills workers takes no other down with it.
    if (type === 'begin' && isOnLastTry() && context.hasLastTry(worker)) pastClaims.add(id);
    else claim = { id, worker, silentBeats: 0 };
  }

  function keepStep(entry: JournalEntry): void {
    if (steps.some(({ id }) => id === entry.id)) return;
    const parent = steps.findIndex(({ id }) => id === entry.after);
    // A step before it was lost, so the job starts again from those that were not.
    if (entry.after !== null && parent < 0) return endClaim();
    journal?.keep(entry);
    steps = [...steps.slice(0, parent + 1), entry];
  }

  function onRequest(held: JobClaim, request: Request): void {
    if (request.fault && held.permit?.settle(reviveFault(request.fault))) return;
    held.permit?.withdraw();
    const model = findModel(request.label);
    if (!modelCalls || !model) throw new NoReply('a worker asked for a model that this job does not have.');
    held.permit = seekPermit(modelCalls, model, request, {
      onGranted: (allowance) => answer({ type: 'granted', value: allowance }),
      onRefused(error) {
        if (error instanceof NoReply)
          answer({ type: 'refused', message: error.message, isTooLong: error.isTooLong, overCap: error.overCap });
        else fail(error);
      },
    });
  }

  function onReport(held: JobClaim, report: Report): void {
    if (isQuestion(report)) Object.assign(held, { question: report, answer: undefined });
    switch (report.type) {
      case 'begin':
        modelCalls?.run.caller.stops.haltOf(modelCalls.firstModel).throwIfAborted();
        return answer({ type: 'granted', value: steps });
      case 'attachment':
        return void job.attachment?.().then(
          (value) => claim === held && answer({ type: 'granted', value }),
          (error: unknown) => fail(new NoReply(messageOf(error))),
        );
      case 'request':
        return onRequest(held, report);
      case 'heartbeat':
        return report.status === undefined ? undefined : job.onStatus?.(report.status);
      case 'step':
        return keepStep(report.entry);
      case 'done':
        resolvers?.resolve(report.result);
        return close();
      case 'failed':
        throw new NoReply(report.message);
      case 'returned':
        return endClaim();
      case 'bill':
    }
  }

  function receive(report: Report): void {
    admit(report);
    const held = claim?.id === report.claim ? claim : undefined;
    const isRepeat = report.serial <= (serials.get(report.claim) ?? 0) && report.type !== 'heartbeat';
    if (!isRepeat && report.type !== 'heartbeat') serials.set(report.claim, report.serial);
    if (held) held.silentBeats = 0;

    if (report.type === 'bill') {
      const model = findModel(report.label);
      if (isRepeat || !modelCalls || !model || held?.permit?.settle(report.bill)) return;
      held?.permit?.withdraw();
      countWithoutPermit(modelCalls, model, report.account, report.bill);
    } else if (!held) {
      if (isQuestion(report)) context.answer(report, { type: 'drop' });
    } else if (!isRepeat) {
      onReport(held, report);
    } else if (held.answer && held.question?.serial === report.serial) {
      answer(held.answer);
    }
  }

  return {
    job,
    holder: () => claim?.worker,
    isOnLastTry,
    fail,
    receive(report) {
      try {
        receive(report);
      } catch (error) {
        fail(error);
      }
    },
    beat(mostSilentBeats) {
      if (!claim || ++claim.silentBeats <= mostSilentBeats) return;
      missing = claim.id;
      endClaim();
      deaths += 1;
      if (deaths < MOST_DEATHS) return context.onWarning('A worker fell silent. Its jobs go to the others.');
      fail(new NoReply(`${MOST_DEATHS} workers died while they had this job, so it was given to no other.`));
    },
  };
}
