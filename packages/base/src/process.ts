import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Readable } from 'node:stream';
import { SwarphError, codeOf, messageOf } from './errors.ts';
import { MEGABYTE } from './files.ts';
import type { Env } from './home.ts';
import { shorten } from './text.ts';

const MAX_OUTPUT_MEGABYTES = 256;
const SUFFIXES = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
const MAX_TIMER_MS = 2 ** 31 - 1;
/** How long a process gets to end by itself, and a stray child of its making to let go of its output. */
const GRACE_MS = 1000;

export interface ProcessOptions {
  cwd?: string;
  /** The whole environment. The default is `PATH` alone. */
  env?: Env;
  stdin?: string | Uint8Array;
  /** A file descriptor that gets standard output. */
  stdout?: number;
  /** Stops the process. Once it has ended, the signal's reason is thrown. */
  signal?: AbortSignal;
  timeoutMs?: number;
  /** Gives it a process group, and kills whatever is left of that group at the end. It then has no terminal. */
  hasOwnGroup?: boolean;
  /**
   * The default is SIGKILL. With `closing-input`, standard input stays open until the process should end, which it
   * thus also learns when swarph dies. SIGKILL follows shortly.
   */
  stopBy?: 'SIGINT' | 'closing-input';
  /** Gets the process's id, and the function that stops it. */
  onStart?: (pid: number, stop: () => void) => void;
  /** Gets each line of standard output, and the function that stops the process. */
  onLine?: (line: string, stop: () => void) => void;
  onErrorLine?: (line: string) => void;
}

export interface ProcessResult {
  /** Null if a signal ended it. */
  exitCode: number | null;
  signal: NodeJS.Signals | null;
  timedOut: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Runs a program with no shell. A program that cannot start is a `SwarphError`. */
export async function runProcess(
  program: string,
  args: readonly string[],
  options: ProcessOptions = {},
): Promise<ProcessResult> {
  const { cwd, env = { PATH: process.env.PATH }, stdin = '', signal, timeoutMs, hasOwnGroup, stopBy } = options;
  // On Windows, cross-spawn finds and quotes for the `.cmd` files that npm installs. Elsewhere it is Node's own.
  const [{ default: spawn }, { createInterface }] = await Promise.all([import('cross-spawn'), import('node:readline')]);
  signal?.throwIfAborted();
  const cannotRun = (error: unknown): SwarphError => {
    const missing = cwd ? `it is not installed, or there is no folder ${cwd}` : 'it is not installed';
    return new SwarphError(`cannot run ${program}: ${codeOf(error) === 'ENOENT' ? missing : messageOf(error)}`);
  };
  let child: ChildProcess;
  try {
    child = spawn(program, args, {
      cwd,
      env,
      stdio: ['pipe', options.stdout ?? 'pipe', 'pipe'],
      detached: hasOwnGroup,
    });
  } catch (error) {
    throw cannotRun(error);
  }
  if (child.pid === undefined) throw cannotRun((await once(child, 'error'))[0]);
  // A program need not read its input.
  child.stdin!.on('error', () => {});
  if (stopBy !== 'closing-input') child.stdin!.end(stdin);

  const timers: NodeJS.Timeout[] = [];
  const kill = (): void => (hasOwnGroup ? killGroup(child.pid) : void child.kill('SIGKILL'));
  function stop(): void {
    if (stopBy === undefined) return kill();
    if (stopBy === 'SIGINT') return void child.kill(stopBy);
    child.stdin?.end();
    timers.push(setTimeout(kill, GRACE_MS).unref());
  }
  let timedOut = false;
  function timeOut(): void {
    timedOut = true;
    stop();
  }
  const timeout = timeoutMs === undefined ? undefined : setTimeout(timeOut, Math.min(timeoutMs, MAX_TIMER_MS));
  signal?.addEventListener('abort', stop);

  const { onStart, onLine, onErrorLine } = options;
  const [stdout, stderr] = [collect(child.stdout, kill), collect(child.stderr, kill)];
  onStart?.(child.pid, stop);
  if (onLine) createInterface(child.stdout!).on('line', (line) => onLine(line, stop));
  if (onErrorLine) createInterface(child.stderr!).on('line', onErrorLine);
  child.once('exit', () => {
    clearTimeout(timeout);
    if (!hasOwnGroup) return;
    kill();
    timers.push(setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream?.destroy()), GRACE_MS));
  });

  try {
    await once(child, 'close');
  } catch (error) {
    throw cannotRun(error);
  } finally {
    for (const timer of [timeout, ...timers]) clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  }
  signal?.throwIfAborted();
  const isOver = stdout.isOver || stderr.isOver;
  const overflow = isOver ? `\nError: it wrote more than ${MAX_OUTPUT_MEGABYTES} MB` : '';
  return {
    exitCode: isOver ? null : child.exitCode,
    signal: child.signalCode,
    timedOut,
    stdout: Buffer.concat(stdout.chunks),
    stderr: Buffer.concat(stderr.chunks).toString() + overflow,
  };
}

/** Keeps what a stream gives. Past the limit on output it closes the stream, and calls `onOver`. */
function collect(stream: Readable | null, onOver: () => void): { chunks: Buffer[]; isOver: boolean } {
  const output = { chunks: [] as Buffer[], isOver: false };
  let bytes = 0;
  stream?.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes <= MAX_OUTPUT_MEGABYTES * MEGABYTE) return void output.chunks.push(chunk);
    output.isOver = true;
    stream.destroy();
    onOver();
  });
  return output;
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined) process.kill(-leader, 'SIGKILL');
  } catch {
    // The group has already ended.
  }
}

/** Gives the output of a process that had to succeed. `failure` opens the error's message. */
export function requireOutput({ exitCode, stdout, stderr }: ProcessResult, failure: string): Buffer {
  if (exitCode === 0) return stdout;
  const ending = exitCode === null ? 'it was stopped before it ended' : `exit code ${exitCode}`;
  throw new SwarphError(`${failure}: ${shorten(stderr.trim(), 2000) || ending}`);
}

/** The folders of `PATH`. A relative one is left out, as it would find programs in a checkout. */
export function searchPath(env: Env): string[] {
  return (env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
}

export function findOnPath(command: string, env: Env): string | undefined {
  return searchPath(env)
    .flatMap((folder) => SUFFIXES.map((suffix) => join(folder, command + suffix)))
    .find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** As `shellQuote`, for commands that people read: a word that needs no quotes gets none. */
export function shellWord(text: string): string {
  return /^[\w./:,@+=-]+$/.test(text) ? text : shellQuote(text);
}

/** The text as one word of a shell command, whatever it holds. */
export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
