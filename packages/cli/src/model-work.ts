import { progressLines } from '@swarph/report';
import type { Progress, RunOptions } from '@swarph/runs';
import { longWork } from './long-work.ts';

type Controls = Pick<RunOptions, 'timeoutSeconds' | 'signal' | 'onProgress'>;

/** Runs work that may call models, with its progress on show. */
export function withProgress<Result>(
  flags: { timeout?: number },
  work: (controls: Controls) => Promise<Result>,
): Promise<Result> {
  /** By label. Time is counted from the first change, since cached work takes none. */
  const starts = new Map<string, { ended: number; at?: number }>();

  function noteStart({ label, done, errors }: Progress): void {
    const start = starts.get(label);
    if (!start || done + errors < start.ended) starts.set(label, { ended: done + errors });
    else if (start.at === undefined && done + errors > start.ended)
      starts.set(label, { ended: done + errors, at: performance.now() });
  }

  function estimateMsLeft({ label, total, done, errors }: Progress): number | undefined {
    const { ended, at } = starts.get(label)!;
    if (total === null || at === undefined || done + errors === ended) return undefined;
    return ((performance.now() - at) / (done + errors - ended)) * (total - done - errors);
  }

  return longWork(({ signal, show }) => {
    function onProgress(rows: readonly Progress[]): void {
      rows.forEach(noteStart);
      show(() => progressLines(rows, estimateMsLeft));
    }
    return work({ timeoutSeconds: flags.timeout, signal, onProgress });
  });
}
