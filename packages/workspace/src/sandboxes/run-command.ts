import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants as system } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MEGABYTE, SwarphError, messageOf, shorten } from '@swarph/base';
import { outputOf, tryProgram } from '../host/program.ts';
import type { ExecOptions, Execution } from '../sandbox.ts';
import { shellQuote } from '../shell-quote.ts';
import { boundedOutput } from './bounded-output.ts';
import type { Launch, Session } from './driver.ts';

export interface Place {
  session: Session;
  /** The control folder on the host, and as commands see it. */
  control: { host: string; inside: string };
  signal?: AbortSignal;
}

interface Ending {
  /** Null after a timeout or an abort. */
  exitCode: number | null;
  /** Nothing was killed, and the launcher had nothing to say. */
  isClean: boolean;
}

const DEFAULT_MAX_OUTPUT_BYTES = 16 * MEGABYTE;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** How long a launcher gets to end by itself, and its output to drain. */
const GRACE_MS = 1000;
const KILLED = 128 + system.signals.SIGKILL;
/** Tells a command that failed from a sandbox that never ran it, since their exit codes overlap. */
const STARTED = 'swarph: started';

/** The script and its input travel as files: an argument has a size limit, and standard input is the lifeline. */
export async function runCommand(place: Place, script: string, options: ExecOptions): Promise<Execution> {
  const { session, control, signal } = place;
  writeFileSync(join(control.host, 'command'), script);
  writeFileSync(join(control.host, 'input'), options.stdin ?? '');
  const inside = shellQuote(control.inside);
  const launch = session.launch(`echo ${STARTED} >&2; bash ${inside}/command <${inside}/input 2>&1`);

  const pipe = await openPipe(join(control.host, 'output'));
  const output = boundedOutput(options.maxOutputBytes ?? DEFAULT_MAX_OUTPUT_BYTES);
  pipe.reader.on('data', (chunk: Buffer) => output.add(chunk));
  const drained = once(pipe.reader, 'close');
  try {
    const { exitCode, isClean } = await supervise(launch, pipe.writer, options.timeoutMs, signal);
    if (!isClean) await session.clearUp?.();
    signal?.throwIfAborted();
    await withinGrace(drained);
    return { exitCode, ...output.read() };
  } finally {
    pipe.reader.destroy();
  }
}

/** Node gives a child sockets, on which `echo >/dev/stderr` fails. This is a real pipe. */
async function openPipe(path: string): Promise<{ reader: Socket; writer: number }> {
  outputOf(await tryProgram('mkfifo', [path]), `cannot make a pipe at ${path}`);
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(path, constants.O_WRONLY);
  rmSync(path);
  return { reader: new Socket({ fd, writable: false }), writer };
}

async function supervise(launch: Launch, stdout: number, timeoutMs: number, signal?: AbortSignal): Promise<Ending> {
  const { program, args, env, cwd } = launch;
  const child = spawn(program, args, { env, cwd, detached: true, stdio: ['pipe', stdout, 'pipe'] });
  closeSync(stdout);
  let complaints = '';
  child.stderr?.on('data', (chunk: Buffer) => (complaints = shorten(complaints + chunk.toString(), 4000)));
  const closed = new Promise((resolve) => child.on('close', resolve));

  let isStopped = false;
  function stop(): void {
    isStopped = true;
    child.stdin?.destroy();
    setTimeout(() => child.kill('SIGKILL'), launch.watchesInput ? GRACE_MS : 0).unref();
  }
  const timer = setTimeout(stop, Math.min(timeoutMs, MAX_TIMER_MS));
  signal?.addEventListener('abort', stop);
  if (signal?.aborted) stop();
  try {
    await once(child, 'exit');
  } catch (cause) {
    throw new SwarphError(`cannot start the sandbox: ${messageOf(cause)}`, { cause });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
    child.stdin?.destroy();
  }
  await withinGrace(closed);
  child.stderr?.destroy();

  if (isStopped) return { exitCode: null, isClean: false };
  if (!complaints.includes(STARTED)) {
    throw new SwarphError(`the sandbox did not start the command: ${complaints.trim() || `${program} gave no reason`}`);
  }
  const exitCode = child.exitCode ?? 128 + system.signals[child.signalCode!];
  return { exitCode, isClean: exitCode < KILLED && complaints.trim().endsWith(STARTED) };
}

/** With no sandbox, a daemon can outlive its command and hold a pipe open for ever. */
const withinGrace = (ending: Promise<unknown>) => Promise.race([ending, sleep(GRACE_MS, undefined, { ref: false })]);
