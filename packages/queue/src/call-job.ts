// Both ends of the job that asks a model one question.
import { SwarphError, strings, z } from '@swarph/base';
import { REASONING_EFFORTS } from '@swarph/models';
import { type Account, type KeyedCall, type Run, type TimedCompletion, checkSettings } from '@swarph/runs';
import type { Fleet, WorkerContext } from './jobs.ts';

export function completeOnWorker(fleet: Fleet, run: Run, call: KeyedCall, account: Account): Promise<TimedCompletion> {
  const { model, request, key } = call;
  if (model.endpoint !== fleet.endpoint) return run.caller.complete(model, request, account);
  const data = { model: model.spec, account, ...request };
  return fleet.run({ id: `call-${key}`, kind: 'call', data, modelCalls: { run, firstModel: model } });
}

/** Only the known settings are passed on. Their ranges are checked as a local run's are. */
export const jobSettingsSchema = z.pipe(
  z.object({
    temperature: z.optional(z.number()),
    maxTokens: z.optional(z.number()),
    reasoningEffort: z.optional(z.enum(REASONING_EFFORTS)),
    pinProviders: z.optional(strings),
  }),
  z.transform(checkSettings),
);

const callSchema = z.object({
  model: z.unknown(),
  // The account only goes back to the submitter.
  account: z.custom<Account>(),
  system: z.optional(z.string()),
  history: z.optional(z.array(z.object({ role: z.enum(['user', 'assistant']), content: z.string() }))),
  prompt: z.string(),
  settings: jobSettingsSchema,
});

export async function doCall(data: unknown, context: WorkerContext): Promise<TimedCompletion> {
  const { model, account, ...request } = parseJob(callSchema, data);
  return context.caller.complete(context.findModel(model), request, account);
}

export function parseJob<Schema extends z.ZodMiniType>(schema: Schema, sent: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(sent);
  return error ? refuseJob(`its ${z.core.toDotPath(error.issues[0]!.path) || 'shape'} is wrong.`) : data;
}

export function refuseJob(fault: string): never {
  throw new SwarphError(`the job was refused: ${fault}`);
}
