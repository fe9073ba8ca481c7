import { progressLine } from '@swarph/report';
import type { Progress } from '@swarph/runs';

const REDRAW_MS = 200;
const PLAIN_LINE_MS = 15_000;

export interface ProgressDisplay {
  update: (models: readonly Progress[]) => void;
  stop: () => void;
}

/** Redraws in place on a terminal. Anywhere else, and in CI, it writes plain lines now and then. */
export function showProgress(): ProgressDisplay {
  const isLive = process.stderr.isTTY && !process.env.CI && process.env.TERM !== 'dumb';
  const firstReplyAt = new Map<string, number>();
  let latest: readonly Progress[] = [];
  let timer: NodeJS.Timeout | undefined;
  let screen: { (text: string): void; clear(): void; done(): void } | undefined;

  function draw(): void {
    const width = Math.max(...latest.map(({ label }) => label.length));
    const now = performance.now();
    const text = latest
      .map((model) => progressLine(model, now - (firstReplyAt.get(model.label) ?? now), width))
      .join('\n');
    if (isLive) screen?.(text);
    else process.stderr.write(`${text}\n`);
  }

  function start(): void {
    timer = setInterval(draw, isLive ? REDRAW_MS : PLAIN_LINE_MS).unref();
    if (!isLive) return;
    // With the cursor left showing, log-update installs no signal handler that would compete with ours.
    void import('log-update').then(
      ({ createLogUpdate }) => (screen = createLogUpdate(process.stderr, { showCursor: true })),
    );
  }

  return {
    update(models) {
      latest = models;
      for (const { label, tally } of models) {
        if (tally.replies + tally.errors > 0 && !firstReplyAt.has(label)) firstReplyAt.set(label, performance.now());
      }
      if (!timer) start();
    },
    stop() {
      clearInterval(timer);
      screen?.clear();
      screen?.done();
    },
  };
}
