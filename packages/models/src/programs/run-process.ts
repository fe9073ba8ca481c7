import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { type Env, MEGABYTE, messageOf } from '@swarph/base';
import type { CallOptions } from '../model.ts';

const MAX_OUTPUT_MEGABYTES = 256;
const KEPT_STDERR_LENGTH = 8000;
/** How long to wait, after the program has ended, for a stray process of its making to let go of its output. */
const DRAIN_MS = 2000;

export interface ProcessOptions extends CallOptions {
  cwd: string;
  env: Env;
  stdin: string;
  /** Gets each line of standard output, and may end the process. */
  onLine?(line: string, kill: () => void): void;
}

export interface Exit {
  /** Null if it was killed, or could not start. */
  code: number | null;
  signal: string | null;
  timedOut: boolean;
  /** Its end. */
  stderr: string;
}

/** Runs a program in a process group of its own, and leaves no member of that group behind. */
export async function runProcess(executable: string, args: readonly string[], options: ProcessOptions): Promise<Exit> {
  const { cwd, env, stdin, timeoutMs, signal } = options;
  signal?.throwIfAborted();
  const child = spawn(executable, args, { cwd, env, detached: true });
  const exit: Exit = { code: null, signal: null, timedOut: false, stderr: '' };
  const complain = (text: string): void => {
    exit.stderr = (exit.stderr + text).slice(-KEPT_STDERR_LENGTH);
  };
  const kill = (): void => killGroup(child.pid);
  let timer = setTimeout(() => {
    exit.timedOut = true;
    kill();
  }, timeoutMs);
  signal?.addEventListener('abort', kill);

  let outputBytes = 0;
  child.stdout.on('data', (chunk: Buffer) => {
    outputBytes += chunk.length;
    if (outputBytes <= MAX_OUTPUT_MEGABYTES * MEGABYTE) return;
    complain(`\nError: it wrote more than ${MAX_OUTPUT_MEGABYTES} MB`);
    child.stdout.destroy();
    kill();
  });
  createInterface(child.stdout).on('line', (line) => options.onLine?.(line, kill));
  child.stderr.setEncoding('utf8').on('data', complain);
  // A program that fails at its start closes its input unread, and its own message says more.
  child.stdin.on('error', () => {}).end(stdin);
  child.on('error', (error) => complain(messageOf(error)));
  child.on('exit', (code, killedBy) => {
    Object.assign(exit, { code, signal: killedBy });
    kill();
    clearTimeout(timer);
    timer = setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), DRAIN_MS);
  });

  await new Promise((resolve) => child.on('close', resolve));
  clearTimeout(timer);
  signal?.removeEventListener('abort', kill);
  return exit;
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined) process.kill(-leader, 'SIGKILL');
  } catch {
    // The group has already ended.
  }
}
