import { existsSync } from 'node:fs';
import { repliesPathOf } from '@swarph/packs';

/** The replies file that a command uses: the one named, else the one beside the pack, unless models are named. */
export function repliesFor(packFile: string, named: { replies?: string; models?: string }): string | undefined {
  if (named.replies !== undefined || named.models !== undefined) return named.replies;
  const beside = repliesPathOf(packFile);
  return existsSync(beside) ? beside : undefined;
}
