import { isRecord } from '@swarph/base';
import { type ChatRequest, type Model, ProviderError } from '@swarph/models';
import {
  type Account,
  type Allowance,
  CutByBudget,
  type JournalEntry,
  NoReply,
  type RequestCap,
  type TimedCompletion,
  billOf,
  measureRequest,
  sendRequest,
} from '@swarph/runs';
import { refuseJob } from './call-job.ts';
import type { WorkerContext } from './jobs.ts';
import type { Addressed, Answer, Question, Report, Request, Statement } from './protocol.ts';

/** The job is no longer this worker's to do. */
export class ClaimEnded extends Error {
  override name = 'ClaimEnded';
}

/** The job names a model that this worker reads otherwise, as when their providers files differ. */
export class OtherModel extends Error {
  override name = 'OtherModel';
}

/** A worker's line to the submitter, about one job. */
export interface Claim {
  id: string;
  /** Waits for the submitter's permission to start. */
  begin(models: readonly Model[], name: string): Promise<WorkerContext>;
  tell(statement: Statement): Promise<void>;
  record(answer: Addressed): void;
  beat(shouldAskAgain: boolean): void;
  /** Ends the claim at its next question. A request that is out is left to finish. */
  windDown(): void;
  abort(): void;
  signal: AbortSignal;
}

export function startClaim(job: string, worker: string, post: (report: Report) => Promise<void>): Claim {
  const id = crypto.randomUUID();
  const aborting = new AbortController();
  const { signal } = aborting;
  let serial = 0;
  let status: unknown;
  let isWindingDown = false;
  let open: { report: Report; onAnswer(answer: Answer): void } | undefined;

  const reportOf = (body: Question | Statement): Report => ({ ...body, worker, job, claim: id, serial: ++serial });
  const tell = (statement: Statement): Promise<void> => post(reportOf(statement));

  async function ask(question: Question): Promise<unknown> {
    if (isWindingDown) throw new ClaimEnded();
    const answer = await new Promise<Answer>((onAnswer) => {
      open = { report: reportOf(question), onAnswer };
      void post(open.report);
    });
    open = undefined;
    if (answer.type === 'granted') return answer.value;
    throw answer.type === 'refused' ? new NoReply(answer.message, answer) : new ClaimEnded();
  }

  function windDown(): void {
    isWindingDown = true;
    open?.onAnswer({ type: 'drop' });
  }

  async function begin(models: readonly Model[], name: string): Promise<WorkerContext> {
    const earlier = await ask({ type: 'begin' });
    if (!Array.isArray(earlier) || !earlier.every(isRecord)) return refuseJob('its earlier steps are not a list.');

    /** Each try waits for the submitter, whose caller decides on retries, pauses and the budget. */
    async function complete(
      model: Model,
      request: ChatRequest,
      account: Account,
      cap?: RequestCap,
    ): Promise<TimedCompletion> {
      const payer = { label: model.spec.label, account };
      for (let fault: Request['fault']; ;) {
        const allowance = await ask({ type: 'request', ...payer, size: measureRequest(model, request), cap, fault });
        try {
          const timed = await sendRequest(model, request, allowance as Allowance, signal);
          void tell({ type: 'bill', ...payer, bill: billOf(timed.completion) });
          return timed;
        } catch (error) {
          fault = describeFault(error, name);
        }
      }
    }

    return {
      caller: { complete },
      findModel(spec) {
        if (!isRecord(spec)) return refuseJob('it names no model.');
        const model = models.find(({ spec: own }) => own.id === spec.id && own.backend === spec.backend);
        if (!model) throw new OtherModel();
        // The submitter's label tells variants of one model apart.
        return { ...model, spec: { ...model.spec, label: String(spec.label) } };
      },
      earlier: earlier as unknown as JournalEntry[],
      keep: (entry) => void tell({ type: 'step', entry }),
      onStatus(latest) {
        status = latest;
        void tell({ type: 'heartbeat', status });
      },
      attachment: () => ask({ type: 'attachment' }),
      signal,
    };
  }

  return {
    id,
    begin,
    tell,
    windDown,
    signal,
    record(answer) {
      if (answer.serial === open?.report.serial) open.onAnswer(answer);
    },
    beat(shouldAskAgain) {
      void (open && shouldAskAgain ? post(open.report) : tell({ type: 'heartbeat', status }));
    },
    abort() {
      windDown();
      aborting.abort();
    },
  };
}

function describeFault(error: unknown, worker: string): Request['fault'] {
  if (error instanceof CutByBudget) return { cut: error.bill };
  if (!(error instanceof ProviderError)) throw error;
  const { kind, retryAfterMs, resetAt, mayBeBilled, costUsd } = error;
  // A bad key may be this worker's alone.
  const message = kind === 'backend' ? `on worker ${worker}: ${error.message}` : error.message;
  return { kind, message, retryAfterMs, resetAt: resetAt?.getTime(), mayBeBilled, costUsd };
}
