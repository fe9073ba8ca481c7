import { OpenAICompatibleChatLanguageModel } from '@ai-sdk/openai-compatible';
import { type ModelFactory, PLACEHOLDERS } from './sdk.ts';

export const createModel: ModelFactory = (id, _settings, fetch) =>
  new OpenAICompatibleChatLanguageModel(id, { provider: 'compatible.chat', url: () => PLACEHOLDERS.baseURL, fetch });
