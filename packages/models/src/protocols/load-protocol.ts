import type { Access } from '../backends/access.ts';
import { findOpenAiId, isGptFrom } from './maker.ts';
import type { Protocol } from './protocol.ts';

/** Chat completions answers 404 for these. */
const RESPONSES_ONLY = /\b(pro|codex|deep-research)\b/;

/** The API in which a model is asked, with or without tools. Only that API's SDK is loaded. */
export async function loadProtocol({ backend, isVendor }: Access, id: string, hasTools: boolean): Promise<Protocol> {
  const { api } = backend;
  if (api === 'openrouter') return (await import('./openrouter.ts')).createProtocol(id);
  if (api === 'anthropic') return (await import('./anthropic.ts')).createProtocol(id);
  if (api === 'vertex-anthropic') return (await import('./anthropic.ts')).createVertexProtocol(id);
  // OpenAI's models keep their rules behind a gateway. Any other model at another address gets the plain protocol.
  const openAiId = findOpenAiId(id) ?? (backend.name === 'openai' && isVendor ? id : undefined);
  // From gpt-5.4 on, chat completions refuses tools together with reasoning.
  const needsResponses = openAiId !== undefined && (RESPONSES_ONLY.test(openAiId) || (hasTools && isGptFrom(id, 5, 4)));
  if (api === 'responses' || (api === 'openai' && needsResponses)) {
    return (await import('./openai.ts')).createResponsesProtocol(openAiId ?? id, openAiId !== undefined);
  }
  if (api && openAiId) return (await import('./openai.ts')).createChatProtocol(openAiId);
  return (await import('./compatible.ts')).createProtocol(id);
}
