import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli.js');

export interface CliOptions {
  cwd: string;
  env?: Record<string, string>;
  /** A command that starts Node, as `nsenter` does in another network. */
  through?: string[];
  onStart?: (child: ChildProcess) => void;
}

/** No inherited key or setting. Commands that share a folder share their state. */
export function cleanEnv(cwd: string, env: Record<string, string> = {}): Record<string, string> {
  return { PATH: process.env.PATH!, HOME: join(cwd, '.home'), SWARPH_HOME: join(cwd, '.home/swarph'), ...env };
}

/** Runs the built CLI. Whatever the command, a stack trace or a bug of ours fails the test. */
export async function swarph(args: string[], { cwd, env, through = [], onStart }: CliOptions) {
  const [program, ...words] = [...through, process.execPath, CLI, ...args];
  const child = spawn(program!, words, {
    cwd,
    env: cleanEnv(cwd, env),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  onStart?.(child);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  expect(stderr).not.toMatch(/^\s+at .+:\d+:\d+\)?$|a bug in swarph/m);
  return {
    code: code as number | null,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}
