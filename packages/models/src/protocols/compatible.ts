import { OpenAICompatibleChatLanguageModel } from '@ai-sdk/openai-compatible';
import { CHAT_PATH, PLACEHOLDERS, type Protocol, chatCompletions } from './protocol.ts';
import { isStrictSchema } from './strict-schema.ts';

/** Plain chat completions, with no rule for any model. */
export function createProtocol(id: string): Protocol {
  // Made once, because its constructor takes longer than all the rest of a call.
  const model = new OpenAICompatibleChatLanguageModel(id, {
    provider: 'compatible.chat',
    url: () => PLACEHOLDERS.baseURL,
    supportsStructuredOutputs: true,
  });
  return {
    ...chatCompletions,
    prepare: ({ settings }, deliver) => ({
      providerOptions: settings.responseSchema && {
        openaiCompatible: { strictJsonSchema: isStrictSchema(settings.responseSchema) },
      },
      model: {
        async doGenerate(options) {
          const { body, warnings } = await model.prepareRequest(options);
          const { json } = await deliver({ path: CHAT_PATH, body: JSON.stringify(body) });
          return { ...(await model.convertResponse({ body: json })), warnings };
        },
      },
    }),
  };
}
