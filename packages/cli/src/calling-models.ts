import type { LiveOptions } from '@swarph/bench';
import type { ModelFlags } from './flags.ts';
import { showProgress } from './progress.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Runs work that may call models, with progress on show. Ctrl-C ends it in good order; a second one ends it at once. */
export async function callingModels<Result>(
  flags: ModelFlags,
  work: (options: LiveOptions) => Promise<Result>,
): Promise<Result> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  const progress = showProgress();
  let isListening = false;

  const onProgress: LiveOptions['onProgress'] = (models) => {
    // Only once calls are being made: until then nothing needs saving, and a handler would only delay the exit.
    if (!isListening) for (const signal of SIGNALS) process.once(signal, interrupt);
    isListening = true;
    progress.update(models);
  };
  try {
    return await work({ ...flags, timeoutSeconds: flags.timeout, signal: interruption.signal, onProgress });
  } finally {
    progress.stop();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
