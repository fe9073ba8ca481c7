// What went wrong in a model's replies, by field, by check and by kind of fault in a tool call.
import { count, described, fraction, z } from '@swarph/base';
import { CALL_FAULTS, type Task, fieldPathsOf, isInField, roundTo4 } from '@swarph/engine';
import { type DetailRow, isAnswered } from '../answers/model-answers.ts';

const passRateSchema = z.object({
  name: z.string(),
  n: described('The replies that it applies to.', count),
  passed: count,
  unsure: count,
  pass_rate: described('Unweighted. An unsure reply has not passed.', fraction),
});

export const breakdownsSchema = z.object({
  call_faults: described(
    'Wrong replies to `tool_call` tasks, by kind.',
    z.optional(z.record(z.enum(CALL_FAULTS), count)),
  ),
  fields: described('For `json` and `tool_call` tasks, by path. Lowest first.', z.optional(z.array(passRateSchema))),
  checks: described('For `checks` tasks, by name. Lowest first.', z.optional(z.array(passRateSchema))),
});

type Breakdowns = z.infer<typeof breakdownsSchema>;
type PassRate = z.infer<typeof passRateSchema>;
type Result = NonNullable<DetailRow['checks']>[number];

/** `rows` are by task, and then by repeat. */
export function breakdownsOf(tasks: readonly Task[], rows: readonly (readonly DetailRow[])[]): Breakdowns {
  const replies = rows.flat().filter(isAnswered);
  const fields = passRatesOf(tasks.flatMap((task, index) => fieldResultsOf(task, rows[index]!.filter(isAnswered))));
  const checks = passRatesOf(replies.flatMap((row) => row.checks ?? []));
  const faults = CALL_FAULTS.map((fault) => [fault, replies.filter((row) => row.call_fault === fault).length]);
  return {
    ...(replies.some((row) => row.tool_calls) && { call_faults: Object.fromEntries(faults) }),
    ...(fields.length > 0 && { fields }),
    ...(checks.length > 0 && { checks }),
  };
}

function fieldResultsOf(task: Task, replies: readonly DetailRow[]): Result[] {
  return fieldPathsOf(task).flatMap((name) =>
    replies.map(({ correct, wrong_paths: paths }) => ({
      name,
      passed: paths ? !paths.some((path) => isInField(path, name)) : correct,
    })),
  );
}

function passRatesOf(results: readonly Result[]): PassRate[] {
  const byName = new Map<string, Omit<PassRate, 'pass_rate'>>();
  for (const { name, passed } of results) {
    const counts = byName.get(name) ?? { name, n: 0, passed: 0, unsure: 0 };
    counts.n += 1;
    counts.passed += Number(passed === true);
    counts.unsure += Number(passed === null);
    byName.set(name, counts);
  }
  return [...byName.values()]
    .map((counts) => ({ ...counts, pass_rate: roundTo4(counts.passed / counts.n) }))
    .sort((a, b) => a.pass_rate - b.pass_rate);
}
