import { createOpenAI } from '@ai-sdk/openai';
import { type ModelFactory, PLACEHOLDERS, asFetch } from './sdk.ts';

export function modelFactory(id: string): ModelFactory {
  return (_settings, deliver) => createOpenAI({ ...PLACEHOLDERS, fetch: asFetch(deliver) }).chat(id);
}
