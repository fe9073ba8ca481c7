import type { Env } from '@swarph/base';
import { FREE } from '../prices/cost.ts';
import { PROGRAM_BACKENDS } from '../programs/built-in-programs.ts';
import type { Backend } from './backend.ts';

const API_BACKENDS: readonly Backend[] = [
  {
    name: 'openrouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    urlVariable: 'OPENROUTER_BASE_URL',
    keyVariables: ['OPENROUTER_API_KEY'],
    api: 'openrouter',
    pricePrefixes: [''],
  },
  {
    name: 'openai',
    baseUrl: 'https://api.openai.com/v1',
    urlVariable: 'OPENAI_BASE_URL',
    keyVariables: ['OPENAI_API_KEY'],
    keyOptionalOnLoopback: true,
    api: 'openai',
    hasBatchApi: true,
    pricePrefixes: ['openai/'],
  },
  {
    name: 'anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    urlVariable: 'ANTHROPIC_BASE_URL',
    keyVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'],
    bearerVariable: 'ANTHROPIC_AUTH_TOKEN',
    keyHeader: { name: 'x-api-key', scheme: '' },
    api: 'anthropic',
    pricePrefixes: ['anthropic/'],
  },
  {
    name: 'gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    urlVariable: 'GEMINI_BASE_URL',
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    pricePrefixes: ['google/'],
  },
  {
    name: 'mistral',
    baseUrl: 'https://api.mistral.ai/v1',
    urlVariable: 'MISTRAL_BASE_URL',
    keyVariables: ['MISTRAL_API_KEY'],
    pricePrefixes: ['mistralai/'],
  },
  {
    name: 'ollama',
    baseUrl: 'http://127.0.0.1:11434/v1',
    urlVariable: 'OLLAMA_BASE_URL',
    keyVariables: [],
    price: FREE,
    startWith: 'ollama serve',
  },
  {
    name: 'lmstudio',
    baseUrl: 'http://127.0.0.1:1234/v1',
    urlVariable: 'LMSTUDIO_BASE_URL',
    keyVariables: [],
    price: FREE,
    startWith: 'lms server start',
  },
  {
    name: 'llamacpp',
    baseUrl: 'http://127.0.0.1:8080/v1',
    urlVariable: 'LLAMACPP_BASE_URL',
    keyVariables: [],
    price: FREE,
    startWith: 'llama-server -m MODEL.gguf',
  },
];

/** The backends that an id tells. */
const MAKERS = {
  gemini: /^gemini-/,
  anthropic: /^claude-/,
  mistral: /^(open-)?(mistral|mixtral|pixtral|(code|dev|magi|mini)stral)-/,
};

/** Upstream's names. */
const ALIASES = { metered: 'gemini', subscription: 'claude' };

export function builtInBackends(): Map<string, Backend> {
  const backends = [...API_BACKENDS, ...PROGRAM_BACKENDS];
  const byName = new Map(backends.map((backend) => [backend.name, backend]));
  for (const [alias, name] of Object.entries(ALIASES)) byName.set(alias, byName.get(name)!);
  return byName;
}

export function defaultBackendName(id: string, env: Env): string {
  if (id.includes('/')) return 'openrouter';
  const maker = Object.entries(MAKERS).find(([, pattern]) => pattern.test(id))?.[0] ?? 'openai';
  const { keyVariables, urlVariable } = API_BACKENDS.find(({ name }) => name === maker)!;
  const isSetUp = [...keyVariables, urlVariable!].some((variable) => env[variable]?.trim());
  // A gateway in OpenAI's place serves every maker's models.
  const hasGateway = Boolean(env.OPENAI_BASE_URL?.trim()) && !env.OPENAI_BASE_URL!.includes('//api.openai.com');
  return hasGateway && !isSetUp ? 'openai' : maker;
}
