import type { Access } from '../backends/access.ts';
import type { Completion, Model, PremiumRate, Usage } from '../model.ts';
import { costOf } from '../prices/cost.ts';
import { estimateRequestTokens, estimateTokens } from '../prices/tokens.ts';
import { type ChatRequest, splitSystem } from '../request.ts';
import type { Job, ProgramOutput } from './program.ts';

type Described = Omit<Model, 'complete'>;

export function completionOf(
  model: Described,
  request: ChatRequest,
  job: Job,
  output: ProgramOutput,
  access: Access,
): Completion {
  const usage = usageOf(model, request, output);
  // Copilot still prints a count of premium requests on a plan that bills AI credits.
  const billsCredits = output.costUsd !== undefined && access.backend.program?.rates?.billing !== 'premium-requests';
  const premium = billsCredits ? undefined : findPremiumRate(model.spec.id, access);
  return {
    text: output.text,
    toolCalls: [],
    truncated: output.truncated ?? false,
    usage,
    costUsd: premium ? premiumCost(premium, output) : tokenCost(model, job, output, usage),
    warnings: warningsFor(model, request, job, output),
    ...(output.model && { answeredBy: output.model }),
    ...(premium && { premiumRequests: output.premiumRequests ?? premium.multiplier }),
  };
}

/** Undefined on a plan that bills AI credits, and with a server of the user's own behind the program. */
export function findPremiumRate(id: string, { backend, isVendor }: Access): PremiumRate | undefined {
  const rates = backend.program?.rates;
  if (!rates || !isVendor || rates.billing === 'credits') return undefined;
  const { multipliers, usdPerRequest, allowance } = rates;
  return { multiplier: Object.hasOwn(multipliers, id) ? multipliers[id]! : null, usdPerRequest, allowance };
}

function usageOf({ program }: Described, request: ChatRequest, { usage, turns, text }: ProgramOutput): Usage {
  if (usage && usage.tokensIn + usage.tokensOut > 0) {
    return {
      tokensIn: usage.tokensIn,
      tokensThought: usage.tokensThought,
      tokensOut: usage.tokensOut,
      estimated: false,
    };
  }
  const tokensIn = Math.max(1, turns) * (estimateRequestTokens(request) + (program?.ownTokens ?? 0));
  return { tokensIn, tokensThought: 0, tokensOut: estimateTokens(text), estimated: true };
}

function tokenCost({ price }: Described, { mode }: Job, output: ProgramOutput, usage: Usage): number | null {
  if (output.costUsd) return output.costUsd;
  // An estimate misses all that the tools read, which is most of the cost.
  if (!price || (usage.estimated && mode !== 'answer')) return null;
  return costOf(price, usage, output.usage?.cache);
}

function premiumCost({ multiplier, usdPerRequest }: PremiumRate, output: ProgramOutput): number | null {
  const requests = output.premiumRequests ?? multiplier;
  // A plan that bills by the token reports no premium requests, and is not free.
  return requests === null || (requests === 0 && multiplier !== 0) ? null : requests * usdPerRequest;
}

function warningsFor(
  { spec }: Described,
  { messages, settings, checkout }: ChatRequest,
  job: Job,
  { model }: ProgramOutput,
): string[] {
  const isSystemMoved = !checkout && splitSystem(messages).system && job.system === undefined;
  return [
    ...(settings.pinProviders?.length ? ['only OpenRouter can pin providers'] : []),
    ...(isSystemMoved ? [`${spec.backend} takes no system text, so it was put before the prompt`] : []),
    ...(model && !model.startsWith(spec.id) ? [`${spec.backend} used the model ${model}`] : []),
  ];
}
