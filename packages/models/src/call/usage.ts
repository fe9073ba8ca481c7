import type { Access } from '../backends/access.ts';
import { at, countAt, numberAt } from '../json.ts';
import type { Price, Usage } from '../model.ts';
import { costOfRequest } from '../prices/cost.ts';
import { estimateRequestTokens, estimateTokens } from '../prices/tokens.ts';
import type { ChatRequest } from '../request.ts';

interface Said {
  text: string;
  reasoning?: string;
}

interface ReadBill {
  usage: Usage;
  costUsd: number | null;
  /** The server gave its tokens or its cost. */
  isStated: boolean;
}

/** `reported` is the server's own `usage` object: the SDKs turn a missing count into 0, and drop `is_byok`. */
export function readBill(
  access: Access,
  price: Price | null,
  reported: unknown,
  request: ChatRequest,
  said: Said,
): ReadBill {
  const usage = readUsage(reported, request, said);
  const isOpenRouter = access.backend.api === 'openrouter' || access.url.hostname === 'openrouter.ai';
  const statedUsd = isOpenRouter ? readOpenRouterCost(reported) : undefined;
  const read = Math.min(countAt(reported, 'prompt_tokens_details', 'cached_tokens'), usage.tokensIn);
  const written = Math.min(countAt(reported, 'prompt_tokens_details', 'cache_write_tokens'), usage.tokensIn - read);
  return {
    usage,
    costUsd: statedUsd ?? (price && costOfRequest(price, usage, { read, written })),
    isStated: statedUsd !== undefined || !usage.estimated,
  };
}

function readUsage(reported: unknown, request: ChatRequest, said: Said): Usage {
  const tokensIn = numberAt(reported, 'prompt_tokens');
  const completion = numberAt(reported, 'completion_tokens');
  // Servers that do not count send zeros.
  if (tokensIn === undefined || completion === undefined || tokensIn + completion === 0) {
    return {
      tokensIn: tokensIn || estimateRequestTokens(request),
      tokensThought: estimateTokens(said.reasoning ?? ''),
      tokensOut: estimateTokens(said.text),
      estimated: true,
    };
  }
  // OpenAI counts reasoning within `completion_tokens`; Gemini only within the total.
  const generated = Math.max(completion, countAt(reported, 'total_tokens') - tokensIn);
  const reasoning = countAt(reported, 'completion_tokens_details', 'reasoning_tokens') || generated - completion;
  const tokensThought = Math.min(reasoning, generated);
  return { tokensIn, tokensThought, tokensOut: generated - tokensThought, estimated: false };
}

/** With the user's own upstream key, `cost` is only OpenRouter's fee. Otherwise it includes the upstream cost. */
function readOpenRouterCost(reported: unknown): number | undefined {
  const charged = numberAt(reported, 'cost');
  if (at(reported, 'is_byok') !== true) return charged;
  const upstream = numberAt(reported, 'cost_details', 'upstream_inference_cost');
  return upstream === undefined ? undefined : upstream + (charged ?? 0);
}
