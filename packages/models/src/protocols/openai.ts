import { createOpenAI } from '@ai-sdk/openai';
import { at, listAt, textAt } from '../json.ts';
import { CHAT_PATH, PLACEHOLDERS, type Protocol, chatCompletions, createFetch } from './protocol.ts';
import { isStrictSchema } from './strict-schema.ts';

/** Chat completions, with the rules of OpenAI's own models. */
export function createChatProtocol(id: string): Protocol {
  return {
    ...chatCompletions,
    prepare: ({ settings }, deliver) => ({
      model: createOpenAI({ ...PLACEHOLDERS, fetch: createFetch(CHAT_PATH, deliver) }).chat(id),
      providerOptions: { openai: { strictJsonSchema: isStrictSchema(settings.responseSchema) } },
    }),
  };
}

/** The Responses API. `isKnown`: the id is one of OpenAI's, so that the SDK can tell whether the model reasons. */
export function createResponsesProtocol(id: string, isKnown: boolean): Protocol {
  return {
    prepare: ({ settings }, deliver) => ({
      model: createOpenAI({ ...PLACEHOLDERS, fetch: createFetch('/responses', deliver) }).responses(id),
      providerOptions: {
        openai: {
          // With nothing stored, the SDK asks for the reasoning in encrypted form, and sends it back after a tool call.
          store: false,
          // OpenAI refuses a request for summaries from an organisation that it has not verified.
          reasoningSummary: null,
          strictJsonSchema: isStrictSchema(settings.responseSchema),
          ...(!isKnown && settings.reasoningEffort && { forceReasoning: true }),
        },
      },
    }),
    readEffort: (body) => at(body, 'reasoning', 'effort'),
    readFinishReason(reply) {
      if (!at(reply, 'output')) return undefined;
      const parts = listAt(reply, 'output').flatMap((item) => listAt(item, 'content'));
      if (parts.some((part) => at(part, 'type') === 'refusal')) return 'refusal';
      return textAt(reply, 'incomplete_details', 'reason') ?? textAt(reply, 'status') ?? '';
    },
    readUsage: (reply) => ({
      prompt_tokens: at(reply, 'usage', 'input_tokens'),
      prompt_tokens_details: at(reply, 'usage', 'input_tokens_details'),
      completion_tokens: at(reply, 'usage', 'output_tokens'),
      completion_tokens_details: at(reply, 'usage', 'output_tokens_details'),
    }),
  };
}
