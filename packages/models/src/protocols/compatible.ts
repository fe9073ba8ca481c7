import { OpenAICompatibleChatLanguageModel } from '@ai-sdk/openai-compatible';
import { wrapLanguageModel } from 'ai';
import { CHAT_PATH, PLACEHOLDERS, type Protocol, chatCompletions } from './protocol.ts';
import { isStrictSchema } from './strict-schema.ts';

/** Plain chat completions, with no rule for any model. */
export function createProtocol(id: string): Protocol {
  // Made once and wrapped for each call, because its constructor takes longer than all the rest of a call.
  const model = new OpenAICompatibleChatLanguageModel(id, {
    provider: 'compatible.chat',
    url: () => PLACEHOLDERS.baseURL,
    supportsStructuredOutputs: true,
  });
  return {
    ...chatCompletions,
    prepare: ({ settings }, deliver) => ({
      providerOptions: { openaiCompatible: { strictJsonSchema: isStrictSchema(settings.responseSchema) } },
      model: wrapLanguageModel({
        model,
        middleware: {
          async wrapGenerate({ params }) {
            const { body, warnings } = await model.prepareRequest(params);
            const { json } = await deliver({ path: CHAT_PATH, body: JSON.stringify(body) });
            return { ...(await model.convertResponse({ body: json })), warnings };
          },
        },
      }),
    }),
  };
}
