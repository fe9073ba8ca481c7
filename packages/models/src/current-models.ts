/** The models that help texts and examples name. */
export const EXAMPLE_MODELS = { strong: 'gpt-5.6-sol', cheap: 'gpt-5.6-luna' } as const;

export const REASONING_EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh'] as const;
export type ReasoningEffort = (typeof REASONING_EFFORTS)[number];

export interface Retirement {
  /** The day on which the provider shut the model down. */
  date: string;
  /** A current model of the same rank, written as the retired one was. */
  successor: string;
}

/** From OpenAI's page of deprecations. */
const RETIRED: Readonly<Record<string, Retirement>> = {
  'gpt-5': { date: '2026-12-11', successor: EXAMPLE_MODELS.strong },
  'gpt-5-mini': { date: '2026-12-11', successor: 'gpt-5.6-terra' },
  'gpt-5-nano': { date: '2026-12-11', successor: EXAMPLE_MODELS.cheap },
};

/** Takes OpenAI's own id, or OpenRouter's. */
export function findRetirement(id: string): Retirement | undefined {
  const prefix = id.startsWith('openai/') ? 'openai/' : '';
  const name = id.slice(prefix.length).replace(/-\d{4}-\d\d-\d\d$/, '');
  const retirement = Object.hasOwn(RETIRED, name) ? RETIRED[name] : undefined;
  return retirement && { ...retirement, successor: prefix + retirement.successor };
}
