import type { Backend } from '../backends/backend.ts';
import { type FaultKind, LONGEST_WAIT_MS } from '../provider-error.ts';
import { hasQuirk } from '../quirks.ts';
import { checkAddress } from './network-fault.ts';

/** What a server said about a failure. */
export interface Evidence {
  /** The HTTP status or, for an error under HTTP 200, the status that the error's code gives. */
  status: number;
  /** The error as JSON, else the body. */
  text: string;
  /** How long the server says that the failure will last. */
  waitMs: number | undefined;
}

export interface Rule {
  kind: FaultKind;
  cause: string;
  advice?: (backend: Backend) => string;
  applies: (evidence: Evidence) => boolean;
}

const hasStatus =
  (...statuses: number[]) =>
  ({ status }: Evidence) =>
    statuses.includes(status);
const says =
  (pattern: RegExp) =>
  ({ status, text }: Evidence) =>
    status < 500 && pattern.test(text);
const is429Saying =
  (pattern: RegExp) =>
  ({ status, text }: Evidence) =>
    status === 429 && pattern.test(text);

function checkKey({ keyVariables, keyCommand, headerVariables = {} }: Backend): string {
  if (keyCommand) return 'Check the login of its auth.command.';
  const variables = keyVariables.length > 0 ? keyVariables : Object.values(headerVariables);
  if (variables.length === 0) return 'Name its key with auth.env in the providers file.';
  return `Check ${variables.join(' or ')}.`;
}

function checkPath(backend: Backend): string {
  if (backend.application) return `${checkAddress(backend)} It is the whole URL that takes the POST.`;
  const otherApi =
    backend.definedIn && backend.api === 'openai' ? ' If it lacks the Responses API, set api = "chat".' : '';
  return `${checkAddress(backend)} It usually ends in /v1.${otherApi}`;
}

const SPENT = {
  kind: 'backend',
  cause: 'the quota is spent',
  advice: () => 'Add credit or wait for the reset, then run the same command again.',
} as const;
const BAD_KEY = { kind: 'backend', cause: 'the key was refused', advice: checkKey } as const;
const RATE_LIMIT = { kind: 'rate-limit', cause: 'rate limited' } as const;
const REFUSED = { kind: 'request', cause: 'the request was refused' } as const;
export const NO_MODEL = {
  kind: 'model',
  cause: 'the model is not available',
  advice: () => 'Check its id and backend, written id[:backend[:label]].',
} as const;
const NO_SETTING = {
  kind: 'model',
  cause: 'the model does not take a setting',
  advice: () => 'Leave that setting out.',
} as const;

/** The first rule that applies decides. */
export const RULES: readonly Rule[] = [
  {
    kind: 'backend',
    cause: 'the server redirects, and a redirect is never followed',
    advice: checkAddress,
    applies: ({ status }) => status >= 300 && status < 400,
  },
  // Before the rules that read words: OpenRouter's moderation error quotes the prompt, which may hold any of them.
  {
    ...REFUSED,
    applies: ({ status, text }) => status === 403 && /moderat|flagged|guardrail|content.?(policy|filter)/i.test(text),
  },

  // OpenAI's codes for a spent balance or spending limit.
  {
    ...SPENT,
    applies: says(/insufficient_quota|credit_balance_exhausted|_(spend|usage)_limit_exceeded|billing_hard_limit/),
  },
  // LiteLLM has sent a spent budget under 400, 401, 422 and 429. Some of its budgets are for one model.
  { ...SPENT, kind: 'model', applies: says(/exceeded budget for (model|deployment|provider)/i) },
  { ...SPENT, applies: says(/budget_exceeded|ExceededBudget|Budget has been exceeded/) },
  // OpenRouter's 402 passes when it comes with Retry-After: calls in flight have reserved the credit.
  { ...RATE_LIMIT, applies: ({ status, waitMs }) => status === 402 && (waitMs ?? Infinity) <= LONGEST_WAIT_MS },
  // With no token limit OpenRouter asks that the credit cover the model's longest reply. Cheaper models may still fit.
  {
    kind: 'model',
    cause: "the credit does not cover this model's longest reply",
    advice: () => 'Set a lower --max-tokens, or add credit.',
    applies: ({ status, text }) => status === 402 && /fewer max_tokens/.test(text),
  },
  { ...SPENT, applies: hasStatus(402) },
  // Anthropic words both under 400.
  { ...SPENT, applies: says(/credit balance is too low|reached your specified .{0,20}usage limits/) },
  { ...SPENT, applies: ({ status, text }) => status === 403 && /key limit exceeded/i.test(text) },
  // Gemini words every 429 as an exceeded quota. Only the quota's id tells a day's from a minute's.
  { ...SPENT, kind: 'model', applies: is429Saying(/PerDayPerProjectPerModel|limit: 0, model/) },
  { ...SPENT, applies: ({ status, waitMs = 0 }) => status === 429 && waitMs > LONGEST_WAIT_MS },
  {
    ...SPENT,
    applies: is429Saying(
      /free-models-per-day|"quotaId":"\w*PerDay|monthly|per month|spending cap|credits are depleted/i,
    ),
  },
  // OpenAI: this one request is over the limit of tokens a minute, so waiting cannot help.
  { ...REFUSED, applies: is429Saying(/Request too large/) },
  { ...RATE_LIMIT, applies: hasStatus(429) },
  // An overload outlasts a few quick retries. Anthropic sends 529, and gateways and Gemini say it in words.
  {
    kind: 'rate-limit',
    cause: 'the provider is overloaded',
    applies: ({ status, text }) => status === 529 || ((status >= 500 || status === 200) && /overloaded/i.test(text)),
  },
  { ...RATE_LIMIT, applies: says(/"(rate_limit_exceeded|rate_limited|slow_down)"/) },

  { ...BAD_KEY, applies: hasStatus(401) },
  // Gemini answers a bad key with 400.
  { ...BAD_KEY, applies: says(/invalid_api_key|API_KEY_INVALID|API key (not valid|expired)|pass a valid API key/) },
  { kind: 'backend', cause: 'the proxy wants a password', applies: hasStatus(407) },
  // llama.cpp says so under 500, and OpenRouter under 404. Tasks without images can still run.
  {
    kind: 'request',
    cause: 'the model does not take images',
    applies: ({ text }) => /image input is not supported|support image input|required for image input/.test(text),
  },
  { ...NO_SETTING, applies: says(/No endpoints found that can handle the requested parameters/) },
  { ...NO_MODEL, applies: says(/model_not_found|invalid[_ ]model|not a valid model|unknown model|no models loaded/i) },
  {
    ...NO_MODEL,
    applies: ({ status, text }) => (status === 403 || status === 404) && /model|no endpoints/i.test(text),
  },
  {
    kind: 'model',
    cause: 'no such model or path',
    advice: checkPath,
    applies: hasStatus(404, 405),
  },
  {
    kind: 'backend',
    cause: 'access is denied',
    advice: checkKey,
    applies: says(/PERMISSION_DENIED|unsupported_country/),
  },
  { ...NO_SETTING, applies: says(/"unsupported_(parameter|value)"|does not support thinking|reasoning_effort/) },
  {
    kind: 'model',
    cause: 'the model cannot call tools',
    applies: says(/does not support tools|tools param requires --jinja/),
  },

  {
    kind: 'too-long',
    cause: 'the request is too long for the model',
    applies: ({ text }) => hasQuirk('fullContext', text),
  },
  { ...REFUSED, applies: ({ status }) => status >= 400 && status < 500 && ![408, 409, 425, 499].includes(status) },
];

export const OTHERWISE: Omit<Rule, 'applies'> = { kind: 'transient', cause: 'the provider failed' };
