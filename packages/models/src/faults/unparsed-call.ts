import { ProviderError } from '../provider-error.ts';

/** As worded by llama.cpp, Ollama and Groq. */
const UNPARSED_CALL =
  /Failed to parse input at pos|error parsing tool call|Failed to call a function|tool call validation failed/i;

/**
 * Some servers report a model's malformed tool call as their own failure. As an outage it would have no verdict, and so
 * drop out of the score of the very model that made it.
 */
export const isUnparsedCall = (error: unknown): boolean =>
  error instanceof ProviderError && UNPARSED_CALL.test(error.message);
