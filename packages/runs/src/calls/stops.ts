import { setMaxListeners } from 'node:events';
import { SwarphError } from '@swarph/base';
import type { Model } from '@swarph/models';

/** What a call's tries cost without giving its reply. */
export interface Waste {
  /** Billed, for replies that a token limit cut short. */
  cutUsd: number;
  /** The most that failed requests, and replies that state no usage, may have been billed. */
  unsureUsd: number;
}

/** A call that got no reply. It is never a wrong answer. */
export class NoReply extends Error {
  override name = 'NoReply';
  /** A shorter request may get one. */
  readonly isTooLong: boolean;
  /** Present if the call does not fit the cap that came with it. */
  readonly overCap: Waste | undefined;
  /** Present if a program failed after it may have spent money. Null if it did not say how much. */
  readonly costUsd: number | null | undefined;

  constructor(message: string, { isTooLong = false, overCap, costUsd }: Partial<NoReply> = {}) {
    super(message);
    this.overCap = overCap;
    this.costUsd = costUsd;
    this.isTooLong = isTooLong;
  }
}

/** Which models may still be called, and why the others may not. Requests that are already out are left to finish. */
export interface Stops {
  /** Aborted, with a `NoReply` as its reason, once the model is stopped. */
  haltOf(model: Model): AbortSignal;
  stopModel(model: Model, cause: string): void;
  stopBackend(backend: string, cause: string): void;
  stopAll(cause: string): void;
  causes(): string[];
}

export function createStops(models: readonly Model[]): Stops {
  const halts = new Map(models.map((model) => [model, new AbortController()]));
  for (const { signal } of halts.values()) setMaxListeners(0, signal);
  const causes: string[] = [];

  function stop(isAffected: (model: Model) => boolean, cause: string): void {
    const running = [...halts].filter(([model, { signal }]) => isAffected(model) && !signal.aborted);
    if (running.length > 0) causes.push(cause);
    for (const [, halt] of running) halt.abort(new NoReply(cause));
  }

  return {
    haltOf(model) {
      const halt = halts.get(model);
      if (!halt) throw new Error(`${model.spec.label} is not a model of this run`);
      return halt.signal;
    },
    stopModel: (stopped, cause) => stop((model) => model === stopped, `${stopped.spec.label} stopped: ${cause}`),
    stopBackend: (backend, cause) => stop((model) => model.spec.backend === backend, `${backend} stopped: ${cause}`),
    stopAll: (cause) => stop(() => true, cause),
    causes: () => [...causes],
  };
}

/** Why some work did not run. Anything unexpected is a bug, and is thrown on. */
export function describeCause(error: unknown, signal: AbortSignal | undefined): string {
  if (signal?.aborted) return 'Interrupted.';
  if (error instanceof NoReply || error instanceof SwarphError) return error.message;
  throw error;
}
