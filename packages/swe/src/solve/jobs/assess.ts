import type { Implementation } from '@swarph/agent';
import { sortChanges } from './changes.ts';
import type { AttemptJob } from './job.ts';
import type { Shift } from './shift.ts';

/** Records what an attempt came to, and what the patch gates and the critic make of it. */
export async function assess(
  { result }: Shift,
  job: AttemptJob,
  { diff, failure, ending }: Implementation,
): Promise<void> {
  result.patch = sortChanges(diff, job).fix;
  result.ending = ending;
  result.verified = failure === null;
}
