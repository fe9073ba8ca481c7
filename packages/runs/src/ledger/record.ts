import { type Stored, amount, count, defineFormat, described, isRecord, strings, z } from '@swarph/base';
import { statesAnswer } from '@swarph/engine';
import type { Completion } from '@swarph/models';
import { type KeyedCall, promptHash, storedSettings } from '../call.ts';

export const recordedToolCallsSchema = z.array(
  z.object({
    name: z.string(),
    arguments: described('As the model wrote them: a string if they were not JSON.', z.unknown()),
  }),
);

export const ledgerRecordFormat = defineFormat({
  name: 'ledger record',
  description: 'One line of a ledger or of the cache. A hand-made replies file needs only model, task_id and reply.',
  version: 1,
  schema: z.object({
    model: described("The model's label.", z.string()),
    task_id: z.string(),
    repeat: described('Counts from 0.', count),
    reply: described('Without its reasoning.', z.string()),
    tool_calls: z.optional(recordedToolCallsSchema),
    malformed_call: described("The server could not read the model's tool call.", z.optional(z.boolean())),
    reasoning: z.optional(z.string()),
    truncated: z.boolean(),
    tokens_in: z.nullable(amount),
    tokens_thought: z.nullable(amount),
    tokens_out: described('Without the thought tokens.', z.nullable(amount)),
    estimated: described('The counts come from the length of the text.', z.boolean()),
    cost_usd: described('Null when unknown.', z.nullable(amount)),
    latency_s: z.nullable(amount),
    model_id: z.string(),
    backend: z.string(),
    answered_by: described('The model that the server said it was.', z.optional(z.string())),
    role: described("Set on a judge's verdict, which is no reply to a task.", z.optional(z.literal('judge'))),
    settings: z.record(z.string(), z.unknown()),
    prompt_hash: described('Of the messages, tools and response schema, so that a stale reply is noticed.', z.string()),
    key: described('The cache key.', z.string()),
    at: described('ISO 8601.', z.string()),
  }),
});

export type LedgerRecord = Stored<typeof ledgerRecordFormat>;

type ModelFields = 'model_id' | 'backend' | 'settings';

/** A reply and what is known about it, from a ledger or from a hand-made replies file. */
export type Reply = Omit<LedgerRecord, 'version' | 'prompt_hash' | 'key' | 'at' | ModelFields> &
  Partial<Pick<LedgerRecord, ModelFields>>;

export function recordOf(call: KeyedCall, completion: Completion, latencyMs: number | null): LedgerRecord {
  const { spec } = call.model;
  const { usage } = completion;
  const toolCalls = completion.toolCalls.map(({ name, input }) => ({ name, arguments: input }));
  return {
    version: ledgerRecordFormat.version,
    model: spec.label,
    task_id: call.taskId,
    repeat: call.repeat,
    reply: completion.text,
    tool_calls: toolCalls.length > 0 ? toolCalls : undefined,
    malformed_call: completion.hasMalformedCall,
    reasoning: completion.reasoning,
    truncated: completion.truncated,
    tokens_in: usage.tokensIn,
    tokens_thought: usage.tokensThought,
    tokens_out: usage.tokensOut,
    estimated: usage.estimated,
    cost_usd: completion.costUsd,
    latency_s: latencyMs === null ? null : Math.round(latencyMs) / 1000,
    model_id: spec.id,
    backend: spec.backend,
    answered_by: completion.answeredBy,
    role: call.role,
    settings: storedSettings(call.request.settings),
    prompt_hash: promptHash(call.request),
    key: call.key,
    at: new Date().toISOString(),
  };
}

/** Undefined for a damaged record, and for a hand-made line, whose `version` may be a field of the user's own. */
export function parseLedgerRecord(value: unknown, where: string): LedgerRecord | undefined {
  return isRecord(value) && 'prompt_hash' in value ? ledgerRecordFormat.tryParse(value, where) : undefined;
}

/** Why a reply says nothing of its model, if that is so. Such a reply is never scored, and is asked for again. */
export function findFault(reply: Reply): string | undefined {
  if (reply.truncated) {
    if (reply.settings?.max_tokens !== undefined) return undefined;
    // Only a batch's reply has no latency. An earlier release stored those even where a budget had cut them.
    if (reply.latency_s !== null && statesAnswer(reply.reply)) return undefined;
    return (
      'the reply was cut off before any answer, by a token limit that you did not set. ' +
      'Raise the limit on the server, or give --max-tokens to have such replies count.'
    );
  }
  if (reply.tool_calls?.length || reply.malformed_call) return undefined;
  const hasNoTokens = reply.estimated || (reply.tokens_out === 0 && !reply.tokens_thought);
  return reply.reply === '' && !reply.reasoning && hasNoTokens && reply.backend !== 'function'
    ? 'the reply was empty, and had no tokens.'
    : undefined;
}

export const cacheResetFormat = defineFormat({
  name: 'cache reset',
  description: 'A line of the cache, written by --no-cache: the replies above it that have these keys no longer count.',
  version: 1,
  schema: z.object({
    reset: strings,
    ledger: described("The run's ledger. Its replies from before `at` no longer count either.", z.optional(z.string())),
    at: described('ISO 8601.', z.optional(z.string())),
  }),
});

export type CacheReset = Stored<typeof cacheResetFormat>;
