// Both ends of the job that asks a model one question.
import { SwarphError, strings, z } from '@swarph/base';
import { type ChatRequest, REASONING_EFFORTS } from '@swarph/models';
import { type Account, type KeyedCall, type Run, type TimedCompletion, checkSettings } from '@swarph/runs';
import type { Fleet, WorkerContext } from './jobs.ts';

export function completeOnWorker(fleet: Fleet, run: Run, call: KeyedCall, account: Account): Promise<TimedCompletion> {
  const { model, request, key } = call;
  if (model.endpoint !== fleet.endpoint) return run.caller.complete(model, request, account);
  const data = { model: model.spec, account, request };
  return fleet.run({ id: `call-${key}`, kind: 'call', data, modelCalls: { run, firstModel: model } });
}

const modelSettingsSchema = z.object({
  temperature: z.optional(z.number()),
  maxTokens: z.optional(z.number()),
  reasoningEffort: z.optional(z.enum(REASONING_EFFORTS)),
  pinProviders: z.optional(strings),
});

/** Only the known settings are passed on. Their ranges are checked as a local run's are. */
export const jobSettingsSchema = z.pipe(modelSettingsSchema, z.transform(checkSettings));

const jsonObject = z.record(z.string(), z.unknown());

const partSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('text'), text: z.string() }),
  z.strictObject({
    type: z.literal('image'),
    mediaType: z.string(),
    base64: z.string(),
    digest: z.optional(z.string()),
  }),
  z.strictObject({ type: z.literal('tool-call'), id: z.string(), name: z.string(), input: z.unknown() }),
  z.strictObject({ type: z.literal('tool-result'), callId: z.string(), name: z.string(), text: z.string() }),
]);

/** Strict, so that a worker refuses a field that it does not know, and never asks another question without it. */
const requestSchema: z.ZodMiniType<ChatRequest> = z.strictObject({
  messages: z.array(
    z.strictObject({ role: z.enum(['system', 'user', 'assistant', 'tool']), parts: z.array(partSchema) }),
  ),
  tools: z.optional(z.array(z.strictObject({ name: z.string(), description: z.string(), parameters: jsonObject }))),
  settings: z.strictObject({
    ...modelSettingsSchema.shape,
    responseSchema: z.optional(jsonObject),
    toolChoice: z.optional(z.enum(['auto', 'none'])),
  }),
});

const callSchema = z.object({
  model: z.unknown(),
  // The account only goes back to the submitter.
  account: z.custom<Account>(),
  request: requestSchema,
});

export async function doCall(data: unknown, context: WorkerContext): Promise<TimedCompletion> {
  const { model, account, request } = parseJob(callSchema, data);
  checkSettings(request.settings);
  return context.caller.complete(context.findModel(model), request, account);
}

export function parseJob<Schema extends z.ZodMiniType>(schema: Schema, sent: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(sent);
  return error ? refuseJob(`its ${z.core.toDotPath(error.issues[0]!.path) || 'shape'} is wrong.`) : data;
}

export function refuseJob(fault: string): never {
  throw new SwarphError(`the job was refused: ${fault}`);
}
