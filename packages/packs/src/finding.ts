export type Gate = 'schema' | 'leak' | 'discrimination' | 'calibration';

export type Severity = 'error' | 'warning' | 'info';

/** A way into a pack's JSON, such as `['tasks', 3, 'prompt']`. */
export type JsonPath = readonly (string | number)[];

/** What a gate has to say about one place in a pack. */
export interface Finding {
  /** `GATE/NAME`. Each rule has an entry in the docs. */
  rule: `${Gate}/${string}`;
  severity: Severity;
  task_id?: string;
  /** What is wrong here. It does not repeat the task's id or the position. */
  message: string;
  /** What to do about it. The same for a whole rule where possible, as reports print equal advice once. */
  advice?: string;
  /** The value that it is about. Empty for the pack as a whole. */
  path: JsonPath;
  /** Where the passage starts, as an index into the string at `path`. */
  offset?: number;
  /** Where it is in the file, for the rare finding that `path` cannot place. */
  at?: { line: number; column: number };
}

/** A finding as reports give it. */
export interface PlacedFinding extends Omit<Finding, 'path' | 'offset' | 'at'> {
  gate: Gate;
  line: number;
  column: number;
}
