import { isRecord, strings, z } from '@swarph/base';
import type { ModelSpec } from '@swarph/models';
import { type WorkerContext, jobSettingsSchema, parseJob, refuseJob } from '@swarph/queue';
import type { JournalEntry } from '@swarph/runs';
import type { Instance } from '../instances/index.ts';
import type { SolveJob } from '../solve/jobs/job.ts';
import { checkRules } from '../solve/plan.ts';
import { testsSchema } from '../solve/solve-report.ts';

const PARTS_OF_A_REPLY = new Set<unknown>(['text', 'reasoning', 'tool-call']);

const rulesSchema = z.object({
  tests: testsSchema,
  settings: jobSettingsSchema,
  limits: z.object({ steps: z.number(), minutes: z.number(), usd: z.number() }),
  commandSeconds: z.number(),
});

const notesSchema = z.object({ diagnosis: z.nullable(z.string()), recalled: z.nullable(strings) });

/** Builds the job anew from its known fields. */
export function parseSolveJob(sent: Record<string, unknown>, instance: Instance, context: WorkerContext): SolveJob {
  const { kind } = sent;
  const { tests, settings, limits, commandSeconds: commandTimeout } = parseJob(rulesSchema, sent.rules);
  const { steps: maxSteps, minutes: maxMinutes, usd: maxAttemptUsd } = limits;
  const rules = checkRules({ ...settings, tests, maxSteps, maxMinutes, maxAttemptUsd, commandTimeout });
  const spec = (value: unknown): ModelSpec => context.findModel(value).spec;
  const optional = (value: unknown): ModelSpec | null => (value === null ? null : spec(value));
  if (!context.earlier.every(isHarmless)) refuseJob('an earlier reply holds more than words and tool calls.');
  if (kind === 'diagnosis') return { kind, instance, diagnoser: spec(sent.diagnoser), rules };
  if (kind !== 'attempt') return refuseJob('it is neither a diagnosis nor an attempt.');
  const models = {
    implementer: spec(sent.implementer),
    diagnoser: optional(sent.diagnoser),
    escalateTo: sent.escalateTo === undefined ? undefined : spec(sent.escalateTo),
    critic: optional(sent.critic),
  };
  return { kind, instance, ...models, ...parseJob(notesSchema, sent), rules };
}

/** Earlier replies are sent to the model again, so they may hold only what a reply can. */
function isHarmless({ value }: JournalEntry): boolean {
  if (!isRecord(value) || value.parts === undefined) return true;
  const { parts } = value;
  return Array.isArray(parts) && parts.every((part) => isRecord(part) && PARTS_OF_A_REPLY.has(part.type));
}
