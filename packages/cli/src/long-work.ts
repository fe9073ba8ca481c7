import { type ProgressDisplay, showProgress } from './progress.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export interface LongWork {
  signal: AbortSignal;
  /** Marks the point from which there is something to save or to clean up. */
  begin: () => void;
  /** Shows progress, and begins. */
  show: ProgressDisplay['update'];
}

/** Runs work with its progress on show. Ctrl-C ends it in good order; a second one ends it at once. */
export async function longWork<Result>(work: (controls: LongWork) => Promise<Result>): Promise<Result> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  const progress = showProgress();
  let isListening = false;

  // Not sooner, as a handler would only delay the exit.
  const begin = (): void => {
    if (!isListening) for (const signal of SIGNALS) process.once(signal, interrupt);
    isListening = true;
  };
  const show: LongWork['show'] = (lines) => {
    begin();
    progress.update(lines);
  };
  try {
    return await work({ signal: interruption.signal, begin, show });
  } finally {
    progress.stop();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

/** As `longWork`, for work that reports line by line and has something to clean up from the start. */
export function interruptibly<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  return longWork(({ signal, begin }) => {
    begin();
    return work(signal);
  });
}
