import { at, listAt, textAt } from './json.ts';
import type { Part } from './request.ts';

/**
 * Anthropic binds each block of thinking to all that came before it, and refuses a dialogue in which that has changed.
 * So whoever edits an earlier turn must send the replies without those blocks. Other providers' reasoning stays.
 */
export function dropSignedThinking(parts: readonly Part[]): Part[] {
  return parts.flatMap((part): Part[] => {
    const options = at(part, 'providerOptions');
    const details = listAt(options, 'openrouter', 'reasoning_details');
    const isRouted = details.some((detail) => textAt(detail, 'format')?.startsWith('anthropic'));
    if (part.type === 'reasoning') return isRouted || at(options, 'anthropic') ? [] : [part];
    // OpenRouter's SDK keeps a copy of the thinking on the tool call.
    return [isRouted && 'providerOptions' in part ? { ...part, providerOptions: undefined } : part];
  });
}
