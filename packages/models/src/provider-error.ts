import type { ModelSettings } from './request.ts';

/**
 * What the run loop does about a failed call.
 * - `transient`: try again (5xx, a timeout, a broken connection, an error under HTTP 200, no choices).
 * - `rate-limit`: try again, and slow every worker of this backend down.
 * - `request`: this request cannot succeed, but others can (moderated, malformed).
 * - `too-long`: this request does not fit the model's context, and a shorter one may.
 * - `model`: no request to this model can succeed (an unknown id).
 * - `backend`: no request to this backend can succeed (a bad key, a spent quota).
 */
export type FaultKind = 'transient' | 'rate-limit' | 'request' | 'too-long' | 'model' | 'backend';

export interface FaultDetails {
  /** How long the provider asked us to wait. */
  retryAfterMs?: number;
  /** When a quota comes back. */
  resetAt?: Date;
  /** The provider may have charged for the failed attempt. The default is that it surely did not. */
  mayBeBilled?: boolean;
  /** What the attempt cost, when the failed reply stated its usage. */
  costUsd?: number;
}

/** Its message names the cause and what to do next, and never holds a credential. */
export class ProviderError extends Error {
  override name = 'ProviderError';
  readonly kind: FaultKind;
  readonly retryAfterMs: number | undefined;
  readonly resetAt: Date | undefined;
  readonly mayBeBilled: boolean;
  readonly costUsd: number | undefined;

  constructor(kind: FaultKind, message: string, details: FaultDetails = {}) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = details.retryAfterMs;
    this.resetAt = details.resetAt;
    this.mayBeBilled = details.mayBeBilled ?? false;
    this.costUsd = details.costUsd;
  }

  /** The same fault, of an attempt that may have been charged for. */
  billed(costUsd?: number): ProviderError {
    const { kind, message, retryAfterMs, resetAt } = this;
    return new ProviderError(kind, message, { retryAfterMs, resetAt, mayBeBilled: true, costUsd });
  }
}

const FLAGS: Record<keyof ModelSettings, string> = {
  temperature: '--temperature',
  maxTokens: '--max-tokens',
  reasoningEffort: '--reasoning-effort',
  pinProviders: '--pin-providers',
};

/** Stops a model that would run with another setting than the one that a report shows. */
export function refuseSetting(model: string, name: keyof ModelSettings, settings: ModelSettings): never {
  const value = settings[name];
  const problem =
    value === undefined
      ? `would be sent a value of ${FLAGS[name]} that was not asked for. Set one.`
      : `does not take ${FLAGS[name]} ${String(value)}. Leave it out, or run that model separately.`;
  throw new ProviderError('model', `${model} ${problem}`);
}

/** A provider that asks for a longer wait has in effect stopped: nobody waits that out inside a run. */
export const LONGEST_WAIT_MS: number = 5 * 60_000;
