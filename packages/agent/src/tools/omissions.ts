import { groupBy, listSome } from '@swarph/base';
import { type Workspace, diffOf } from '@swarph/workspace';

/** Finds the model's new files that stay out of its patch, so that it is told of each once. */
export interface Omissions {
  /** The checkout's diff. What git leaves out of it is noted. */
  diff(): Promise<string>;
  /** `reason` completes "Left out of your patch as ...". */
  note(path: string, reason: string): void;
  /** A sentence for each reason, on the files that the model has not yet been told of. */
  takeNotices(): string[];
}

export function trackOmissions(workspace: Workspace): Omissions {
  const known = new Set<string>();
  const untold: { path: string; reason: string }[] = [];

  function note(path: string, reason: string): void {
    if (!known.has(path)) untold.push({ path, reason });
    known.add(path);
  }

  return {
    note,
    diff: () =>
      diffOf(workspace, {
        onStray: (path) => note(path, 'binary or too large'),
        onIgnored: (path) => note(path, 'ignored by git'),
      }),
    takeNotices: () =>
      [...groupBy(untold.splice(0), ({ reason }) => reason)].map(
        ([reason, files]) => `Left out of your patch as ${reason}: ${listSome(files.map(({ path }) => path))}.`,
      ),
  };
}
