import type { LiveOptions } from '@swarph/bench';
import { progressLine } from '@swarph/report';
import type { Progress } from '@swarph/runs';
import type { ModelFlags } from './flags.ts';
import { longWork } from './long-work.ts';

/** Runs work that may ask models a pack's questions, with a line of progress for each model. */
export function callingModels<Result>(
  flags: ModelFlags,
  work: (options: LiveOptions) => Promise<Result>,
): Promise<Result> {
  const firstReplyAt = new Map<string, number>();

  function linesOf(models: readonly Progress[]): string[] {
    const width = Math.max(...models.map(({ label }) => label.length));
    const now = performance.now();
    return models.map((model) => progressLine(model, now - (firstReplyAt.get(model.label) ?? now), width));
  }

  return longWork(({ signal, show }) => {
    const onProgress = (models: readonly Progress[]): void => {
      for (const { label, tally } of models) {
        if (tally.replies + tally.errors > 0 && !firstReplyAt.has(label)) firstReplyAt.set(label, performance.now());
      }
      show(() => linesOf(models));
    };
    return work({ ...flags, timeoutSeconds: flags.timeout, signal, onProgress });
  });
}
