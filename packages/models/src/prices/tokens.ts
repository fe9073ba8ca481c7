import { sum } from '@swarph/base';
import type { ChatRequest, Part } from '../request.ts';

const BYTES_PER_TOKEN = 4;
/** A photograph or a screenshot, after the provider has scaled it down. */
const USUAL_IMAGE_TOKENS = 1500;
/** Qwen-VL's limit for one image. Those of OpenAI, Anthropic and Gemini are lower. */
const MOST_IMAGE_TOKENS = 16_384;
/** gpt-4o-mini counts 2,833 tokens for an image, and 5,667 for each of its tiles, of which there are up to eight. */
const MOST_4O_MINI_IMAGE_TOKENS = 2833 + 8 * 5667;

/** A rough count: a token to four bytes of UTF-8, so that text in other scripts is not counted far too low. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function estimateRequestTokens(request: ChatRequest): number {
  return estimateTextTokens(request) + countImages(request) * USUAL_IMAGE_TOKENS;
}

/** A bound, for budgets: no token is shorter than a byte. */
export function mostRequestTokens(request: ChatRequest, modelId: string): number {
  const perImage = modelId.includes('gpt-4o-mini') ? MOST_4O_MINI_IMAGE_TOKENS : MOST_IMAGE_TOKENS;
  return BYTES_PER_TOKEN * estimateTextTokens(request) + countImages(request) * perImage;
}

function estimateTextTokens({ messages, tools = [], settings: { responseSchema } }: ChatRequest): number {
  const schemas = responseSchema ? [...tools, responseSchema] : tools;
  const texts = [...messages.flatMap(({ parts }) => parts.map(textOf)), ...schemas.map((each) => JSON.stringify(each))];
  return sum(texts.map(estimateTokens));
}

function textOf(part: Part): string {
  if (part.type === 'image') return '';
  return part.type === 'text' ? part.text : JSON.stringify(part);
}

function countImages({ messages }: ChatRequest): number {
  return messages.flatMap(({ parts }) => parts).filter(({ type }) => type === 'image').length;
}
