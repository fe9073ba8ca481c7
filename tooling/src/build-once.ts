import { execFileSync } from 'node:child_process';

/** Tests of the CLI run `dist`, which must never be older than the source. */
export default function buildOnce(): void {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}
