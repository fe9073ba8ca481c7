import { type Finding, counted, groupBy, listSome, quote } from '@swarph/base';

export type Gate = 'schema' | 'leak' | 'discrimination' | 'calibration';

/** A way into a pack's JSON, such as `['tasks', 3, 'prompt']`. */
export type JsonPath = readonly (string | number)[];

/** A finding as a pack's gate makes it, with a path into the pack in place of a line and column. */
export interface PackFinding extends Pick<Finding, 'severity' | 'message' | 'advice' | 'task_id' | 'task_ids'> {
  rule: `${Gate}/${string}`;
  /** The value that the finding is about. The path is empty for the pack as a whole. */
  path: JsonPath;
  /** Where the passage starts, as an index into the string at `path`. */
  offset?: number;
  /** The position in the file, for the rare finding that `path` cannot place. */
  at?: { line: number; column: number };
}

/** A pack's finding as reports give it. */
export interface PlacedFinding extends Finding {
  gate: Gate;
  line: number;
  column: number;
}

const FEWEST_TO_MERGE = 10;
/** Of two copies only the second has a finding, so a pack that is mostly copies has findings on under half. */
const SHARE_TO_MERGE = 1 / 3;

export function gateOf(rule: PackFinding['rule']): Gate {
  return rule.slice(0, rule.indexOf('/')) as Gate;
}

/**
 * Says once what a rule finds all over the pack. Every error must be fixed, so a merged error lists its tasks.
 * A merged warning is about the way the pack was made, and singles out no task.
 */
export function mergeWidespread(findings: readonly PackFinding[], taskCount: number): PackFinding[] {
  return [...groupBy(findings, ({ rule, severity }) => `${rule} ${severity}`).values()].flatMap((group) => {
    const ids = [...new Set(group.flatMap(({ task_id }) => task_id ?? []))];
    const isQueue = group[0]!.rule === 'discrimination/suspect-key';
    if (isQueue || ids.length < Math.max(FEWEST_TO_MERGE, SHARE_TO_MERGE * taskCount)) return group;
    const [{ task_id: _, ...first }] = group as [PackFinding];
    const tasks = `${counted(ids.length, 'task')} (${listSome(
      ids.slice(0, 4).map((id) => quote(id)),
      4,
    )}, …)`;
    const message = `This holds for ${tasks}. In the first: ${first.message}`;
    return [{ ...first, message, ...(first.severity === 'error' && { task_ids: ids }) }];
  });
}
