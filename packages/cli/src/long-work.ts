import { type ProgressDisplay, showProgress } from './progress.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export interface LongWork {
  signal: AbortSignal;
  /** Shows progress. The first call also marks the point from which there is something to save or to clean up. */
  show: ProgressDisplay['update'];
}

/** Runs work with its progress on show. Ctrl-C ends it in good order; a second one ends it at once. */
export async function longWork<Result>(work: (controls: LongWork) => Promise<Result>): Promise<Result> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  const progress = showProgress();
  let isListening = false;

  const show: LongWork['show'] = (lines) => {
    // Not sooner, as a handler would only delay the exit.
    if (!isListening) for (const signal of SIGNALS) process.once(signal, interrupt);
    isListening = true;
    progress.update(lines);
  };
  try {
    return await work({ signal: interruption.signal, show });
  } finally {
    progress.stop();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
