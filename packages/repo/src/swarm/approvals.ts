// What a person decided of a patch. Each fact is an empty file, named by the patch, so it holds for no other.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf, writeFileAtomically } from '@swarph/base';
import type { RepositoryContext } from '../context.ts';
import type { Swarm } from './swarm.ts';

export interface ApprovalOptions {
  pauseOnFlag?: boolean;
  /** Ids of flagged goals. */
  approve?: string[];
  reject?: string[];
}

export function createDecider(
  { run, repository }: RepositoryContext,
  { approve = [], reject = [], pauseOnFlag }: ApprovalOptions,
): Swarm['decide'] {
  /** Nobody had seen these when this command was given. */
  const firstHeldNow = new Set<string>();

  return async (id, patch, isFlagged) => {
    const name = hashOf(JSON.stringify([repository.root, id, patch]));
    const hold = join(run.home, 'holds', name);
    const approval = join(run.home, 'approvals', name);
    const rejection = join(run.home, 'rejections', name);
    const wasShown = existsSync(rejection) || (existsSync(hold) && !firstHeldNow.has(name));

    if (reject.includes(id)) {
      await writeFileAtomically(rejection, '');
    } else if (approve.includes(id) && wasShown) {
      await writeFileAtomically(approval, '');
      rmSync(rejection, { force: true });
    }
    if (existsSync(rejection)) return 'rejected';
    const needsPerson = isFlagged && (pauseOnFlag || approve.includes(id));
    if (!needsPerson || existsSync(approval)) return 'merge';
    if (!wasShown) firstHeldNow.add(name);
    await writeFileAtomically(hold, '');
    return 'held';
  };
}
