import type { Offer, Presence } from './protocol.ts';

/** Which workers have answered a run's notice. */
export interface WorkerList {
  /** Comes with the first worker that can take the run. */
  firstOffer: Promise<Offer>;
  record(presence: Presence): void;
  /** When a worker that can take the run was last heard, on this process's clock. */
  lastOfferAt(): number;
  sandboxes: () => string[];
  /** Why there is nobody to do the jobs. */
  describeMissing(): string;
}

export function createWorkerList(queueUrl: string, onWarning: (message: string) => void): WorkerList {
  const refusals = new Set<string>();
  const sandboxes = new Set<string>();
  let lastOfferAt = performance.now();
  let onOffer: (offer: Offer) => void;

  return {
    firstOffer: new Promise((resolve) => (onOffer = resolve)),
    record({ name, offer, refusal }) {
      if (offer) {
        lastOfferAt = performance.now();
        if (offer.sandbox) sandboxes.add(offer.sandbox);
        return onOffer(offer);
      }
      const message = `Worker ${name} cannot take this run: ${refusal}`;
      refusals.add(message);
      onWarning(message);
    },
    lastOfferAt: () => lastOfferAt,
    sandboxes: () => [...sandboxes].sort(),
    describeMissing: () => [...refusals].at(-1) ?? `Start one with \`swarph worker --queue ${queueUrl}\`.`,
  };
}
