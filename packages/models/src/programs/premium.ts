import type { PremiumRate } from '../model.ts';

/** How a plan bills by the prompt. */
export interface PremiumRates {
  /** Premium requests for one prompt, by model id. */
  multipliers: Readonly<Record<string, number>>;
  usdPerRequest: number;
  /** Requests that the plan has left before any is charged for. */
  allowance: number;
}

export const COPILOT_RATES: PremiumRates = {
  multipliers: { 'claude-sonnet-4': 1, 'gpt-4o': 1, 'o4-mini': 5, o3: 20 },
  usdPerRequest: 0.04,
  allowance: 0,
};

export function premiumRateOf(id: string, { multipliers, usdPerRequest, allowance }: PremiumRates): PremiumRate {
  return { multiplier: Object.hasOwn(multipliers, id) ? multipliers[id]! : null, usdPerRequest, allowance };
}
