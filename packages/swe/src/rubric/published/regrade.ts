/** In the folder of `--out`. */
export const REGRADE_FILE = 'regrade.json';

export type PublishedVerdict = 'resolved' | 'unresolved' | 'empty';

/** The result of `swe reproduce --published`; `schemas/regrade.schema.json` is its normative form. */
export interface Regrade {
  version: 1;
  swarph_version: string;
  started_at: string;
  /** Every chosen prediction got a verdict, and none differs from the published one. */
  ok: boolean;
  errors: string[];
  sandbox: string;
  predictions: RegradedPrediction[];
}

export interface RegradedPrediction {
  file: string;
  instance_id: string;
  /** The first 128 bits of its SHA-256. */
  patch_hash: string;
  /** Null where none was published, or none can be tied to this patch. */
  published: PublishedVerdict | null;
  /** The publisher's file that holds that verdict. */
  published_in: string | null;
  /** `error` (did not run) and `skipped` (its instance was not chosen) are no verdicts. */
  outcome: PublishedVerdict | 'error' | 'skipped';
  /** Null unless both sides have a verdict. */
  agrees: boolean | null;
  /** The grader has reasons to distrust the patch, though it resolves. */
  suspect: boolean;
}
