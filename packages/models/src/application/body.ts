// The body of a request to an application, and the placeholders in it.
import { isRecord } from '@swarph/base';
import type { ApplicationInput } from './input.ts';

/** These may appear inside a longer string. */
export const TEXT_PLACEHOLDERS: readonly string[] = ['prompt', 'system', 'model'];
/** Each of these is a whole string, which gives way to a list or an object. */
export const VALUE_PLACEHOLDERS: readonly string[] = ['history', 'messages', 'images', 'tools', 'response_schema'];

const PLACEHOLDER = /\{\{\s*([^{}\s]+)\s*\}\}/g;

/** `isWhole` is true if the placeholder is the whole string. */
export function listPlaceholders(body: unknown): { name: string; isWhole: boolean }[] {
  if (typeof body === 'string')
    return [...body.matchAll(PLACEHOLDER)].map(([written, name]) => ({ name: name!, isWhole: written === body }));
  return Array.isArray(body) || isRecord(body) ? Object.values(body).flatMap(listPlaceholders) : [];
}

/** Values are put in after parsing and in one pass, so a prompt's own quotes and braces stay text. */
export function fillBody(body: unknown, input: ApplicationInput, modelId: string): unknown {
  const { system, history, prompt, images, tools, responseSchema } = input;
  const opening = system === undefined ? [] : [{ role: 'system', content: system }];
  const texts: Record<string, string> = { prompt, system: system ?? '', model: modelId };
  const values: Record<string, unknown> = {
    history,
    messages: [...opening, ...history, { role: 'user', content: prompt }],
    images,
    tools,
    response_schema: responseSchema ?? null,
  };
  function fill(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(fill);
    if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, fill(field)]));
    if (typeof value !== 'string') return value;
    const [first] = listPlaceholders(value);
    if (first && VALUE_PLACEHOLDERS.includes(first.name)) return values[first.name];
    return value.replace(PLACEHOLDER, (_, name: string) => texts[name]!);
  }
  return fill(body);
}
