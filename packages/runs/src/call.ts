import { hashOf } from '@swarph/base';
import type { ChatRequest, Model, ModelSettings } from '@swarph/models';

/** One question to one model. */
export interface Call {
  model: Model;
  taskId: string;
  /** Counts from 0. */
  repeat: number;
  request: ChatRequest;
}

export interface KeyedCall extends Call {
  /** A hash of what its model's calls share: endpoint, model, system text and settings. */
  setup: string;
  /** A hash of everything that can change the reply, and of nothing else. */
  key: string;
}

/** Settings as they are stored: in snake case, sorted, and without those left unset. */
export type StoredSettings = Record<string, unknown>;

export function storedSettings(settings: ModelSettings): StoredSettings {
  const entries = Object.entries(settings)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]): [string, unknown] => [name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`), value]);
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Tells whether a recorded reply was given to the text that a pack holds now. */
export function promptHash(system: string | undefined, prompt: string): string {
  return hashOf(JSON.stringify([system ?? '', prompt]));
}

export function withKeys(calls: readonly Call[]): KeyedCall[] {
  const timesSeen = new Map<string, number>();
  return calls.map((call) => {
    const { model, request, repeat } = call;
    const { backend, id } = model.spec;
    const setup = hashOf(
      JSON.stringify([backend, model.endpoint, id, request.system ?? '', storedSettings(request.settings)]),
    );
    const key = hashOf(JSON.stringify([setup, request.prompt, repeat]));
    // A repeated prompt, or one model under two labels, is a second sample and must not share the first one's reply.
    const twins = timesSeen.get(key) ?? 0;
    timesSeen.set(key, twins + 1);
    return { ...call, setup, key: twins === 0 ? key : `${key}-${twins}` };
  });
}
