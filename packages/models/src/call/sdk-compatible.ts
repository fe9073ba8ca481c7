import { OpenAICompatibleChatLanguageModel } from '@ai-sdk/openai-compatible';
import { wrapLanguageModel } from 'ai';
import { type ModelFactory, PLACEHOLDERS } from './sdk.ts';

export function modelFactory(id: string): ModelFactory {
  // Made once and wrapped for each call, because its constructor takes longer than all the rest of a call.
  const model = new OpenAICompatibleChatLanguageModel(id, {
    provider: 'compatible.chat',
    url: () => PLACEHOLDERS.baseURL,
  });
  return (_settings, deliver) =>
    wrapLanguageModel({
      model,
      middleware: {
        async wrapGenerate({ params }) {
          const { body, warnings } = await model.prepareRequest(params);
          const { json } = await deliver(JSON.stringify(body));
          return { ...(await model.convertResponse({ body: json })), warnings };
        },
      },
    });
}
