// What a person decided of a patch. Each fact is an empty file, named by the patch, so it holds for no other.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf, writeFileAtomically } from '@swarph/base';

export interface ApprovalOptions {
  pauseOnFlag?: boolean;
  /** Ids of goals or instances whose patches are flagged. */
  approve?: readonly string[];
  reject?: readonly string[];
}

export interface Submission {
  /** Tells apart work that shares an id, such as the goals of two repositories. */
  scope: string;
  id: string;
  patch: string;
  isFlagged: boolean;
}

export type Decider = (submission: Submission) => Promise<'accepted' | 'held' | 'rejected'>;

/** An approval counts only for a patch that an earlier command held. */
export function createDecider(home: string, { approve = [], reject = [], pauseOnFlag }: ApprovalOptions): Decider {
  /** Nobody had seen these when this command was given. */
  const firstHeldNow = new Set<string>();

  return async ({ scope, id, patch, isFlagged }) => {
    const name = hashOf(JSON.stringify([scope, id, patch]));
    const hold = join(home, 'holds', name);
    const approval = join(home, 'approvals', name);
    const rejection = join(home, 'rejections', name);
    const wasShown = existsSync(rejection) || (existsSync(hold) && !firstHeldNow.has(name));

    if (reject.includes(id)) {
      await writeFileAtomically(rejection, '');
    } else if (approve.includes(id) && wasShown) {
      await writeFileAtomically(approval, '');
      rmSync(rejection, { force: true });
    }
    if (existsSync(rejection)) return 'rejected';
    const needsPerson = isFlagged && (pauseOnFlag || approve.includes(id));
    if (!needsPerson || existsSync(approval)) return 'accepted';
    if (!wasShown) firstHeldNow.add(name);
    await writeFileAtomically(hold, '');
    return 'held';
  };
}
