import { amount, described, strings, z } from '@swarph/base';
import { instanceReportSchema } from '../logs/grade-log.ts';

/** What became of one patch. */
export const gradeSchema = z.object({
  instance_id: z.string(),
  outcome: described('`error` is no verdict.', z.enum(['resolved', 'unresolved', 'empty', 'error'])),
  fault: described(
    "Why there is no verdict. The first four are the patch's own doing; officially they are errors too.",
    z.nullable(z.enum(['does-not-apply', 'timeout', 'too-much-output', 'limit', 'environment'])),
  ),
  error: z.nullable(z.string()),
  failed_tests: described('Listed tests that did not pass.', strings),
  suspect: described('Reasons to distrust a resolved patch. They never change the outcome.', strings),
  resolves_without: described('Whether it resolves without the suspect changes, if known.', z.nullable(z.boolean())),
  report: described('The official report, where there is a verdict.', z.nullable(instanceReportSchema)),
  log: described("The tests' output between the official markers, or that of the step that failed.", z.string()),
  seconds: described('Of the run that produced the log.', amount),
  cached: described('It was read from the cache.', z.boolean()),
});

export type Grade = z.infer<typeof gradeSchema>;
export type GradeFault = NonNullable<Grade['fault']>;

/** The patch is why there is no verdict. `gradePatch` has checked that the tests end normally without it. */
export const isPatchFault = ({ fault }: Partial<Pick<Grade, 'fault'>>): boolean =>
  Boolean(fault) && fault !== 'environment';

export function gradeOf(instanceId: string, outcome: Grade['outcome'], fields: Partial<Grade> = {}): Grade {
  return {
    instance_id: instanceId,
    outcome,
    fault: null,
    error: null,
    failed_tests: [],
    suspect: [],
    resolves_without: null,
    report: null,
    log: '',
    seconds: 0,
    cached: false,
    ...fields,
  };
}
