import { createOpenAI } from '@ai-sdk/openai';
import { type ModelFactory, PLACEHOLDERS } from './sdk.ts';

export const createModel: ModelFactory = (id, _settings, fetch) => createOpenAI({ ...PLACEHOLDERS, fetch }).chat(id);
