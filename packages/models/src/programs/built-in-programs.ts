import type { Backend } from '../backends/backend.ts';
import { COPILOT_RATES } from './premium.ts';

/** The model id that leaves the choice to the program. */
export const DEFAULT_MODEL = 'default';

export const PROGRAM_BACKENDS: readonly Backend[] = [
  {
    name: 'claude',
    baseUrl: 'https://api.anthropic.com',
    urlVariable: 'ANTHROPIC_BASE_URL',
    keyVariables: [],
    pricePrefix: 'anthropic/',
    program: { command: 'claude', ownTokens: 50, load: () => import('./claude.ts') },
  },
  {
    name: 'codex',
    baseUrl: 'https://api.openai.com/v1',
    urlVariable: 'CODEX_BASE_URL',
    keyVariables: [],
    pricePrefix: 'openai/',
    program: { command: 'codex', ownTokens: 250, load: () => import('./codex.ts') },
  },
  {
    name: 'gemini-cli',
    baseUrl: 'https://generativelanguage.googleapis.com',
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    keyVariables: [],
    pricePrefix: 'google/',
    program: { command: 'gemini', ownTokens: 100, load: () => import('./gemini-cli.ts') },
  },
  {
    name: 'copilot',
    baseUrl: 'https://api.githubcopilot.com',
    urlVariable: 'COPILOT_PROVIDER_BASE_URL',
    keyVariables: [],
    program: { command: 'copilot', ownTokens: 3600, rates: COPILOT_RATES, load: () => import('./copilot.ts') },
  },
];
