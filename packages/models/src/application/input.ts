// A request in the form that the user's own code gets it, whether that is a function or a server.
import { type ChatRequest, type Message, type ToolSpec, splitSystem } from '../request.ts';

/** In the form of a pack's `history`. */
export type ApplicationTurn =
  | { role: 'user'; content: string }
  | { role: 'assistant'; content: string; tool_calls?: { name: string; arguments: unknown }[] }
  | { role: 'tool'; name: string; content: string };

export interface ApplicationInput {
  system?: string;
  /** The turns before the prompt. */
  history: ApplicationTurn[];
  prompt: string;
  /** Those of the prompt, as data URLs. */
  images: string[];
  tools: ToolSpec[];
  responseSchema?: object;
}

export function toApplicationInput({ messages, tools = [], settings }: ChatRequest): ApplicationInput {
  const { system, turns } = splitSystem(messages);
  const last = turns.at(-1)!;
  return {
    system,
    history: turns.slice(0, -1).flatMap(toTurns),
    prompt: textOf(last),
    images: last.parts.flatMap((part) => (part.type === 'image' ? `data:${part.mediaType};base64,${part.base64}` : [])),
    // Copies, since the user's code may change them, and other requests share them.
    tools: structuredClone([...tools]),
    responseSchema: structuredClone(settings.responseSchema),
  };
}

function toTurns(message: Message): ApplicationTurn[] {
  const { role, parts } = message;
  if (role === 'tool') {
    return parts.flatMap((part) => (part.type === 'tool-result' ? { role, name: part.name, content: part.text } : []));
  }
  if (role !== 'assistant') return [{ role: 'user', content: textOf(message) }];
  const calls = parts.flatMap((part) =>
    part.type === 'tool-call' ? { name: part.name, arguments: structuredClone(part.input) } : [],
  );
  return [{ role, content: textOf(message), ...(calls.length > 0 && { tool_calls: calls }) }];
}

function textOf({ parts }: Message): string {
  return parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
}
