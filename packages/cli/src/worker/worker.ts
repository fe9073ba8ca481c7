import { setTimeout as sleep } from 'node:timers/promises';
import { refuseOutOfRange } from '@swarph/base';
import { type ServeOptions, serveQueue } from '@swarph/swe';
import { EXIT, type Outcome, note } from '../output.ts';

const DEFAULT_DRAIN_SECONDS = 60;
const LONGEST_RETURN_MS = 10_000;

interface WorkerFlags extends Omit<ServeOptions, 'env' | 'envDir' | 'onNote'> {
  env?: string;
  drainTimeout?: number;
}

function nextSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}

export default async function worker(flags: WorkerFlags): Promise<Outcome> {
  const { drainTimeout = DEFAULT_DRAIN_SECONDS } = flags;
  refuseOutOfRange('--drain-timeout', drainTimeout, { least: 0, most: 86_400 });
  const running = await serveQueue({ ...flags, envDir: flags.env, env: process.env, onNote: note });
  await nextSignal();

  note(`Stopping: work in hand has ${drainTimeout} s to finish. A second signal returns it to the queue now.`);
  const drained = running.drain().then(() => true);
  const orAfter = (ms: number): Promise<unknown> =>
    Promise.race([drained, nextSignal(), sleep(ms, false, { ref: false })]);
  if ((await orAfter(drainTimeout * 1000)) === true) return 'passed';
  running.abort();
  if ((await orAfter(LONGEST_RETURN_MS)) === true) return 'passed';
  note('Not every job could be returned. The rest go to other workers once this one is missed.');
  return process.exit(EXIT['not-run']);
}
