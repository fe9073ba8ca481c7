import { once } from 'node:events';
import { closeSync, constants, openSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants as system } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  MEGABYTE,
  type ProcessResult,
  SwarphError,
  requireOutput,
  runProcess,
  shellQuote,
  shorten,
} from '@swarph/base';
import type { ExecOptions, Execution } from '../sandbox.ts';
import { boundedOutput } from './bounded-output.ts';
import type { SandboxSession } from './driver.ts';

export interface OpenSession {
  session: SandboxSession;
  /** The control folder on the host, and as commands see it. */
  control: { host: string; inside: string };
  /** Commands that come before each script. */
  prelude: string;
  signal?: AbortSignal;
}

const DEFAULT_MAX_OUTPUT_BYTES = 16 * MEGABYTE;
/** With no sandbox, a daemon can outlive its command and hold the output open for ever. */
const DRAIN_MS = 1000;
const KILLED = 128 + system.signals.SIGKILL;
/** Tells a command that failed from a sandbox that never ran it, since their exit codes overlap. */
const STARTED = 'swarph: started';

/** The script and its input travel as files: an argument has a size limit, and the watchdog reads standard input. */
export async function runCommand(opened: OpenSession, script: string, options: ExecOptions): Promise<Execution> {
  const { session, control, signal } = opened;
  writeFileSync(join(control.host, 'command'), script);
  writeFileSync(join(control.host, 'input'), options.stdin ?? '');
  const inside = shellQuote(control.inside);
  const { program, args, ...launch } = session.launch(
    `${opened.prelude}echo ${STARTED} >&2; bash ${inside}/command <${inside}/input 2>&1`,
  );

  const pipe = await openPipe(join(control.host, 'output'));
  const output = boundedOutput(options.maxOutputBytes ?? DEFAULT_MAX_OUTPUT_BYTES);
  pipe.reader.on('data', (chunk: Buffer) => output.add(chunk));
  const drained = once(pipe.reader, 'close');
  try {
    const result = await runProcess(program, args, {
      ...launch,
      stdout: pipe.writer,
      hasOwnGroup: true,
      stopBy: 'closing-input',
      timeoutMs: options.timeoutMs,
      signal,
    }).finally(() => closeSync(pipe.writer));
    const exitCode = readExitCode(result);
    const isClean = exitCode !== null && exitCode < KILLED && result.stderr.trim().endsWith(STARTED);
    if (!isClean) await session.clearUp?.();
    await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
    return { exitCode, ...output.read() };
  } catch (error) {
    if (signal?.aborted) await session.clearUp?.();
    throw error;
  } finally {
    pipe.reader.destroy();
  }
}

function readExitCode({ exitCode, signal, timedOut, stderr }: ProcessResult): number | null {
  if (timedOut) return null;
  if (stderr.includes(STARTED)) return exitCode ?? 128 + system.signals[signal!];
  throw new SwarphError(
    `the sandbox did not start the command: ${shorten(stderr.trim(), 4000) || 'it gave no reason'}`,
  );
}

/** Node gives a child sockets, on which `echo >/dev/stderr` fails. This is a real pipe. */
async function openPipe(path: string): Promise<{ reader: Socket; writer: number }> {
  requireOutput(await runProcess('mkfifo', [path]), `cannot make a pipe at ${path}`);
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(path, constants.O_WRONLY);
  rmSync(path);
  return { reader: new Socket({ fd, writable: false }), writer };
}
