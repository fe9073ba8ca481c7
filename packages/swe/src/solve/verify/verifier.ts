import type { Failure } from '@swarph/agent';
import type { Changes } from '../jobs/changes.ts';

/** Judges a fix inside the loop. It works in clean checkouts, so nothing else that the model did can sway it. */
export interface Verifier {
  /** Tells the implementer how its work is checked. */
  note: string;
  /** The test files that bear on a fix. None means the instance's own test command. */
  testFilesFor(fix: string): Promise<string[]>;
  verify(changes: Changes): Promise<Failure | null>;
}
