import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { type Env, SwarphError, codeOf, messageOf, shorten } from '@swarph/base';

export interface ProgramOptions {
  cwd?: string;
  /** The whole environment. The default is `PATH` alone. */
  env?: Env;
  stdin?: string | Uint8Array;
  signal?: AbortSignal;
  timeoutMs?: number;
}

export interface ProgramResult {
  /** Null if it was killed. */
  exitCode: number | null;
  stdout: Buffer;
  stderr: string;
}

/** Runs a host program of our own choosing, with no shell. */
export async function tryProgram(
  program: string,
  args: string[],
  options: ProgramOptions = {},
): Promise<ProgramResult> {
  const { cwd, env = { PATH: process.env.PATH }, stdin, signal, timeoutMs } = options;
  try {
    const child = spawn(program, args, { cwd, env, signal, timeout: timeoutMs });
    // A program may end without reading its input, and its exit code says why.
    child.stdin.on('error', () => {}).end(stdin);
    const [stdout, stderr] = await Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'close')]);
    return { exitCode: child.exitCode, stdout, stderr };
  } catch (cause) {
    signal?.throwIfAborted();
    const missing = cwd ? `it is not installed, or there is no folder ${cwd}` : 'it is not installed';
    throw new SwarphError(`cannot run ${program}: ${codeOf(cause) === 'ENOENT' ? missing : messageOf(cause)}`, {
      cause,
    });
  }
}

/** The output of a program that had to succeed. `failure` opens the error's message. */
export function outputOf({ exitCode, stdout, stderr }: ProgramResult, failure: string): Buffer {
  if (exitCode === 0) return stdout;
  const ending = exitCode === null ? 'it was stopped before it ended' : `exit code ${exitCode}`;
  throw new SwarphError(`${failure}: ${shorten(stderr.trim(), 2000) || ending}`);
}

/** A program's full path, on the user's `PATH`. */
export function findProgram(name: string, env: Env): string | undefined {
  const folders = (env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}
