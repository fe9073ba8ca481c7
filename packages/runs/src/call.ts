import { hashOf } from '@swarph/base';
import {
  type ChatRequest,
  type Message,
  type Model,
  type Part,
  type RequestSettings,
  soleTextOf,
  splitSystem,
} from '@swarph/models';
import type { RunModel } from './run-models.ts';

/** One question to one model. */
export interface Call {
  model: RunModel;
  taskId: string;
  /** Counts from 0. */
  repeat: number;
  request: ChatRequest;
  role?: 'judge';
}

export interface KeyedCall extends Call {
  /** A hash of what its model's calls share: endpoint, model, system text and settings. */
  setup: string;
  /** A hash of everything that can change the reply, and of nothing else. */
  key: string;
}

/** Settings as they are stored: in snake case, sorted, and without those left unset. */
export type StoredSettings = Record<string, unknown>;

/** A response schema belongs to the question, as tools do, and is hashed with it. */
export function storedSettings(settings: RequestSettings): StoredSettings {
  return storedFields({ ...settings, responseSchema: undefined });
}

function storedFields(fields: object): Record<string, unknown> {
  const entries = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]): [string, unknown] => [name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`), value]);
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A whole request but for its stored settings, in the form that is hashed. */
interface Question {
  system: string;
  last: unknown;
  rest: unknown[];
}

/**
 * Every field is taken, named here or not, so a new one joins the keys by itself. Plain text keeps the short form that
 * stored caches, ledgers and batch receipts were keyed by.
 */
function questionOf({ messages, settings, tools, ...others }: ChatRequest): Question {
  const { system = '', turns } = splitSystem(messages);
  const rest = turns.map(hashedForm);
  const last = turns.at(-1);
  const prompt = last?.role === 'user' ? soleTextOf(last) : undefined;
  const lastForm = rest.pop();
  const extras = storedFields({
    ...others,
    tools: tools?.length ? tools.map(storedFields) : undefined,
    responseSchema: settings.responseSchema,
  });
  if (Object.keys(extras).length > 0) rest.push(extras);
  return { system, last: prompt ?? lastForm, rest };
}

function hashedForm(message: Message): unknown {
  return [message.role, soleTextOf(message) ?? message.parts.map(hashedPart)];
}

/** An image with a digest is not read again. */
function hashedPart(part: Part): unknown {
  return part.type === 'image' && part.digest ? { image: part.digest } : storedFields(part);
}

/** Tells whether a recorded reply was given to the question that a pack holds now. */
export function promptHash(request: ChatRequest): string {
  const { system, last, rest } = questionOf(request);
  return hashOf(JSON.stringify([system, last, ...rest]));
}

/** Give it all of a run's calls at once, since a key counts the same calls before it. */
export function withKeys(calls: readonly Call[]): KeyedCall[] {
  const timesSeen = new Map<string, number>();
  const latest = new Map<Model, { system: string; settings: RequestSettings; setup: string }>();
  return calls.map(({ model, taskId, repeat, request, role }) => {
    const { system, last, rest } = questionOf(request);
    const { settings } = request;
    // A long system text would otherwise be hashed again for every call.
    const before = latest.get(model);
    const isAsBefore = before?.settings === settings && before.system === system;
    const setup = isAsBefore ? before.setup : setupOf(model, system, settings);
    latest.set(model, { system, settings, setup });

    const key = hashOf(JSON.stringify([setup, last, repeat, ...rest]));
    // A repeated prompt, or one model under two labels, is a second sample and must not share the first one's reply.
    const twins = timesSeen.get(key) ?? 0;
    timesSeen.set(key, twins + 1);
    return { model, taskId, repeat, request, role, setup, key: twins === 0 ? key : `${key}-${twins}` };
  });
}

function setupOf({ spec, endpoint }: Model, system: string, settings: RequestSettings): string {
  return hashOf(JSON.stringify([spec.backend, endpoint, spec.id, system, storedSettings(settings)]));
}
