import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The build writes this file last, dated to the build's start. */
const STAMP = 'dist/cli.js';

const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function listSources(): string[] {
  const folders = ['scripts', 'schemas', ...readdirSync('packages').map((name) => join('packages', name, 'src'))];
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  return ['package.json', 'pnpm-lock.yaml', ...files.filter((path) => !path.endsWith('.test.ts'))];
}

/** Tests of the CLI run `dist`, which must never be older than the source. */
export default function buildOnce(): void {
  const builtAt = changedAt(STAMP);
  if (listSources().every((path) => changedAt(path) < builtAt)) return;
  execFileSync(process.execPath, ['scripts/build.mjs', '--code-only'], { stdio: 'inherit' });
}
