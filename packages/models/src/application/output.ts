// What the user's own code answers, as a completion.
import { at, parseJson, textAt } from '../json.ts';
import type { Completion } from '../model.ts';
import { estimateRequestTokens, estimateTokens } from '../prices/tokens.ts';
import type { ChatRequest, ToolCall } from '../request.ts';

export interface ApplicationOutput {
  text?: string | null;
  toolCalls?: readonly { name: string; arguments?: unknown }[];
  /** Tokens that are left out are estimated from the text. A cost that is left out is unknown. */
  usage?: { tokensIn?: number; tokensOut?: number; costUsd?: number };
}

/** The message ends a sentence that names the application. */
export class OutputFault extends Error {}

/** The fields come from the user's code, so each is checked. */
export function toCompletion(
  output: Partial<Record<keyof ApplicationOutput, unknown>>,
  request: ChatRequest,
): Completion {
  const toolCalls = readToolCalls(output.toolCalls ?? []);
  const text = output.text ?? (toolCalls.length > 0 ? '' : undefined);
  if (typeof text !== 'string') throw new OutputFault('it gave no text and no tool call');
  const [tokensIn, tokensOut, costUsd] = ['tokensIn', 'tokensOut', 'costUsd'].map((name) => {
    const amount = at(output.usage, name) ?? undefined;
    if (amount === undefined || (typeof amount === 'number' && Number.isFinite(amount) && amount >= 0)) return amount;
    throw new OutputFault('each figure of its usage must be a number, 0 or more');
  });
  const usage = {
    tokensIn: tokensIn ?? estimateRequestTokens(request),
    tokensThought: 0,
    tokensOut: tokensOut ?? estimateTokens(text),
    estimated: tokensIn === undefined || tokensOut === undefined,
  };
  return { text, toolCalls, truncated: false, usage, costUsd: costUsd ?? null, warnings: [] };
}

/** Applications pass calls on as their SDK gave them: OpenAI's nests them, and others say `input` or `args`. */
export function readToolCalls(calls: unknown): ToolCall[] {
  if (!Array.isArray(calls)) throw new OutputFault('its tool calls are not a list');
  return calls.map((given: unknown, index) => {
    const call = at(given, 'function') ?? given;
    const name = textAt(call, 'name') ?? textAt(call, 'toolName');
    if (!name) throw new OutputFault('a tool call has no "name"');
    const written = at(call, 'arguments') ?? at(call, 'input') ?? at(call, 'args');
    // Arguments under another name would be scored as missing.
    if (written === undefined && Object.values(call as object).some((field) => typeof field === 'object' && field))
      throw new OutputFault('a tool call has no "arguments"');
    const input = typeof written === 'string' ? (parseJson(written || '{}') ?? written) : (written ?? {});
    return { id: `call${index + 1}`, name, input };
  });
}
