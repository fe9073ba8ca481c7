import { ProviderError } from '@swarph/models';
import type { KeyedCall } from './call.ts';
import { identityIn } from './calls/caller.ts';
import type { LedgerRecord } from './ledger/record.ts';
import { isFree } from './money/budget.ts';
import type { RunModel } from './run-models.ts';
import type { Run } from './run.ts';

const PROBE_TIMEOUT_MS = 30_000;

/** Keeps the replies of two models that answered under one name out of one row. The one that answered last counts. */
export interface Identities {
  note(call: KeyedCall, record: LedgerRecord): void;
  /** A local server answers with whatever it has loaded, and may be asked what that is for free. */
  askLocalServers(run: Run): Promise<void>;
  /** The calls that an earlier model answered, each with the reason to ask again. */
  takeOutdated(): [KeyedCall, string][];
}

export function trackIdentities(): Identities {
  const ofCall = new Map<KeyedCall, string>();
  const latest = new Map<RunModel, { identity: string; at: string; call: KeyedCall }>();
  return {
    note(call, { answered_by, at }) {
      const identity = identityIn(call.model, answered_by);
      if (identity === undefined) return void ofCall.delete(call);
      ofCall.set(call, identity);
      if (at >= (latest.get(call.model)?.at ?? '')) latest.set(call.model, { identity, at, call });
    },
    async askLocalServers({ options: { signal }, warn }) {
      for (const [model, { identity: cached, call }] of latest) {
        if (!model.isLocal || !isFree(model)) continue;
        const reply = await model
          .complete({ ...call.request, settings: { maxTokens: 1 } }, { timeoutMs: PROBE_TIMEOUT_MS, signal })
          .catch((error: unknown) => {
            // A server that is off has changed nothing, and its cached replies stay valid.
            if (!(error instanceof ProviderError) && !signal?.aborted) throw error;
          });
        const identity = reply?.answeredBy ?? cached;
        if (identity === cached) continue;
        warn(`${model.spec.label} is now answered by ${identity}, so the cached replies of ${cached} are not used.`);
        latest.set(model, { identity, at: new Date().toISOString(), call });
      }
    },
    takeOutdated() {
      const outdated = [...ofCall].filter(([{ model }, identity]) => identity !== latest.get(model)!.identity);
      return outdated.map(([call, identity]) => {
        ofCall.delete(call);
        return [
          call,
          `it was answered by ${identity}, and the server now answers as ${latest.get(call.model)!.identity}.`,
        ];
      });
    },
  };
}
