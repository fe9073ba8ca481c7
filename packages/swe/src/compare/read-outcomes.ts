// Any file that says which instances were resolved, in one shape.
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  SwarphError,
  amount,
  hasVerdict,
  isFolder,
  isRecord,
  isResolved,
  readJsonFile,
  strings,
  z,
} from '@swarph/base';
import { REPORT_FILES, findReport } from '@swarph/runs';
import { type SolveReport, solveReportFormat } from '../solve/solve-report.ts';

const MAX_MEGABYTES = 500;

export interface InstanceOutcome {
  resolved: boolean;
  cost_usd: number | null;
}

export interface Result {
  label: string;
  file: string;
  /** By instance id. One that got no verdict is not here. */
  outcomes: Map<string, InstanceOutcome>;
  not_run: number;
  /** Why it cannot be set beside a result on hidden tests, if that is so. */
  caveat?: string;
}

const summarySchema = z.object({
  resolved_ids: strings,
  unresolved_ids: strings,
  empty_patch_ids: z.optional(strings),
  error_ids: z.optional(strings),
  unapplied_ids: z.optional(strings),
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
  if (summary) {
    const { resolved_ids, unresolved_ids, empty_patch_ids = [], error_ids = [], unapplied_ids = [] } = summary;
    const failed = [...unresolved_ids, ...empty_patch_ids, ...unapplied_ids];
    const entries = (ids: string[], resolved: boolean) => ids.map((id) => [id, { resolved, cost_usd: null }] as const);
    return [
      {
        label,
        file,
        outcomes: new Map([...entries(failed, false), ...entries(resolved_ids, true)]),
        not_run: error_ids.length - unapplied_ids.length,
      },
    ];
  }
  const rows = Object.entries(perInstanceSchema.safeParse(value).data ?? {});
  if (rows.length === 0) {
    throw new SwarphError(
      `${file} is not a result: it is no solve.json, no official summary with resolved_ids, and no object that gives each instance's {"resolved", "cost"}.`,
    );
  }
  const outcomes = new Map(
    rows.flatMap(([id, { resolved, cost }]) =>
      resolved === null ? [] : [[id, { resolved, cost_usd: cost ?? null }] as const],
    ),
  );
  return [{ label, file, outcomes, not_run: rows.length - outcomes.size }];
}

function resultsOfRun({ configurations, attempts, tests, knowledge, stopping }: SolveReport, file: string): Result[] {
  const caveats = [
    tests === 'visible' && 'its models saw the gold tests',
    knowledge && 'it recalled earlier outcomes',
    stopping && 'it could stop early, which these intervals do not allow for',
  ];
  return configurations.map(({ label }) => {
    const own = attempts.filter(({ configuration }) => configuration === label);
    const outcomes = new Map(
      own
        .filter(hasVerdict)
        .map((attempt) => [attempt.instance_id, { resolved: isResolved(attempt), cost_usd: attempt.cost_usd }]),
    );
    return {
      label,
      file,
      outcomes,
      not_run: own.length - outcomes.size,
      caveat: caveats.filter(Boolean).join(', and ') || undefined,
    };
  });
}
