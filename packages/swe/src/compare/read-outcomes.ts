// Any file that says which instances were resolved, in one shape.
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { SwarphError, amount, isFolder, isRecord, readJsonFile, strings, z } from '@swarph/base';
import { REPORT_FILES, findReport } from '@swarph/runs';
import { type SolveReport, solveReportFormat } from '../solve/solve-report.ts';
import { type InstanceOutcome, type Side, outcomesOf } from './outcomes.ts';

const MAX_MEGABYTES = 500;

export interface Result extends Side {
  file: string;
  isCascade?: boolean;
  /** Why it cannot be set beside a result on hidden tests, if that is so. */
  caveat?: string;
}

const summarySchema = z.object({
  resolved_ids: strings,
  unresolved_ids: strings,
  empty_patch_ids: z.optional(strings),
  error_ids: z.optional(strings),
  incomplete_ids: z.optional(strings),
  unapplied_ids: z.optional(strings),
  patch_fault_ids: z.optional(strings),
  held_ids: z.optional(strings),
});
const perInstanceSchema = z.record(
  z.string(),
  z.object({ resolved: z.nullable(z.boolean()), cost: z.nullish(amount) }),
);

/** The results in a folder that `swe run` or `swe grade` wrote. */
export function listResultFiles(folder: string): string[] {
  if (existsSync(join(folder, REPORT_FILES.instances))) return [REPORT_FILES.instances];
  const files = readdirSync(folder).filter((name) => name.endsWith('.swarph.json'));
  if (files.length > 0) return files.sort();
  throw new SwarphError(
    `${folder} holds no result of \`swe run\` or \`swe grade\`. Name a file, or move the folder away.`,
  );
}

/** `name` is a file, a folder, the start of a saved run's id, `latest` or `previous`. */
export function readOutcomes(name: string, home: string): Result[] {
  const files = isFolder(name)
    ? listResultFiles(name).map((file) => join(name, file))
    : [findReport('instances', name, home)];
  return files.flatMap((file) => parseOutcomes(readJsonFile(file, MAX_MEGABYTES), file));
}

export function parseOutcomes(value: unknown, file: string): Result[] {
  if (isRecord(value) && 'attempts' in value) return resultsOfRun(solveReportFormat.parse(value, file), file);
  const label = basename(file).replace(/(\.swarph)?\.json$/i, '');
  const summary = summarySchema.safeParse(value).data;
  if (summary) return [{ label, file, outcomes: outcomesOfSummary(summary) }];
  const rows = Object.entries(perInstanceSchema.safeParse(value).data ?? {});
  if (rows.length === 0) {
    throw new SwarphError(
      `${file} is not a result: it is no solve.json, no official summary with resolved_ids, and no object that gives each instance's {"resolved", "cost"}.`,
    );
  }
  const outcomes = new Map(rows.map(([id, { resolved, cost }]) => [id, { resolved, cost_usd: cost ?? null }]));
  return [{ label, file, outcomes }];
}

/** A missing prediction is unresolved. An error is unsure, unless the summary says that the patch caused it. */
function outcomesOfSummary(summary: z.infer<typeof summarySchema>): Map<string, InstanceOutcome> {
  // A later list overrides an earlier one.
  const lists: [string[] | undefined, InstanceOutcome['resolved']][] = [
    [summary.incomplete_ids, false],
    [summary.held_ids, null],
    [summary.error_ids, null],
    [summary.unapplied_ids, false],
    [summary.patch_fault_ids, false],
    [summary.empty_patch_ids, false],
    [summary.unresolved_ids, false],
    [summary.resolved_ids, true],
  ];
  return new Map(lists.flatMap(([ids = [], resolved]) => ids.map((id) => [id, { resolved, cost_usd: null }] as const)));
}

function resultsOfRun({ configurations, attempts, tests, knowledge, stopping }: SolveReport, file: string): Result[] {
  const caveats = [
    tests === 'visible' && 'its models saw the gold tests',
    knowledge && 'it recalled earlier outcomes',
    stopping && 'it could stop early, which these intervals do not allow for',
  ];
  return configurations.map(({ label, escalate_model }) => ({
    label,
    file,
    outcomes: outcomesOf(attempts.filter(({ configuration }) => configuration === label)),
    isCascade: escalate_model !== undefined,
    caveat: caveats.filter(Boolean).join(', and ') || undefined,
  }));
}
