import { isRecord } from '@swarph/base';
import type { ModelSpec } from '@swarph/models';
import { type WorkerContext, checkJobSettings, refuseJob } from '@swarph/queue';
import type { JournalEntry } from '@swarph/runs';
import type { Instance } from '../instances/index.ts';
import type { Rules, SolveJob } from '../solve/jobs/job.ts';
import { checkRules } from '../solve/plan.ts';

const PARTS_OF_A_REPLY = new Set<unknown>(['text', 'reasoning', 'tool-call']);

/** Builds the job anew from its known fields. */
export function parseSolveJob(sent: Record<string, unknown>, instance: Instance, context: WorkerContext): SolveJob {
  const { kind, diagnosis, recalled } = sent;
  const rules = parseRules(sent.rules);
  const spec = (value: unknown): ModelSpec => context.findModel(value).spec;
  const optional = (value: unknown): ModelSpec | null => (value === null ? null : spec(value));
  if (!context.earlier.every(isHarmless)) refuseJob('an earlier reply holds more than words and tool calls.');
  if (kind === 'diagnosis') return { kind, instance, diagnoser: spec(sent.diagnoser), rules };
  if (kind !== 'attempt') return refuseJob('it is neither a diagnosis nor an attempt.');
  if (diagnosis !== null && typeof diagnosis !== 'string') return refuseJob('its diagnosis is not text.');
  if (recalled !== null && !isTexts(recalled)) return refuseJob('its recalled notes are not text.');
  const models = {
    implementer: spec(sent.implementer),
    diagnoser: optional(sent.diagnoser),
    escalateTo: sent.escalateTo === undefined ? undefined : spec(sent.escalateTo),
    critic: optional(sent.critic),
  };
  return { kind, instance, ...models, diagnosis, recalled, rules };
}

const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

function parseRules(sent: unknown): Rules {
  if (!isRecord(sent) || !isRecord(sent.limits)) return refuseJob('it has no limits.');
  const { tests, limits } = sent;
  if (tests !== 'hidden' && tests !== 'visible') return refuseJob('its tests are neither hidden nor visible.');
  return checkRules({
    ...checkJobSettings(sent.settings),
    tests,
    maxSteps: Number(limits.steps),
    maxMinutes: Number(limits.minutes),
    maxAttemptUsd: Number(limits.usd),
    commandTimeout: Number(sent.commandSeconds),
  });
}

/** Earlier replies go back through the model's SDK, which would download a part that names a URL. */
function isHarmless({ value }: JournalEntry): boolean {
  if (!isRecord(value) || !isRecord(value.toolUse)) return true;
  const { content } = value.toolUse;
  return Array.isArray(content) && content.every((part) => isRecord(part) && PARTS_OF_A_REPLY.has(part.type));
}
