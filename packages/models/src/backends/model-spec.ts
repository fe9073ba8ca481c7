import { SwarphError, groupBy, quote } from '@swarph/base';
import type { ModelSpec } from '../model.ts';
import { DEFAULT_MODEL } from '../programs/built-in-programs.ts';
import type { Backends } from './backend.ts';
import { defaultBackendName } from './built-in.ts';
import { backendNamed } from './load-backends.ts';

const FORM = 'A model is written id[:backend[:label]], with commas between models.';

/** OpenAI's fine-tuned models and OpenRouter's variants. Any other text after a colon may be a mistyped local backend. */
const HOSTED_ID_WITH_COLON = /^ft:|^[^:]+\/[^:]+(:(free|nitro|floor|online|thinking|extended|exacto))+$/;

interface WrittenSpec {
  id: string;
  backend: string;
  label: string | undefined;
}

/** Text from a pack must never start a program on this machine, so pass `allowProgram` only for the user's own. */
export function parseModelSpec(
  text: string,
  backends: Backends,
  { allowProgram = false }: { allowProgram?: boolean } = {},
): ModelSpec {
  const { id, backend, label = id } = readSpec(text, backends);
  if (!allowProgram && backendNamed(backend, backends).program)
    throw new SwarphError(`${backend} is an agent program.`);
  return { id, backend, label };
}

/** An id that is listed on several backends is labelled `id:backend`, unless it has a label of its own. */
export function parseModelList(list: string, backends: Backends): ModelSpec[] {
  const texts = list.split(',').filter((text) => text.trim());
  if (texts.length === 0) throw new SwarphError(`the list of models is empty. ${FORM}`);
  const written = texts.map((text) => readSpec(text, backends));
  const specs = written.map(({ id, backend, label }) => {
    const hasTwin = written.some((other) => other.id === id && other.backend !== backend && !other.label);
    return { id, backend, label: label ?? (hasTwin ? `${id}:${backend}` : id) };
  });
  for (const [label, sharing] of groupBy(specs, (spec) => spec.label)) {
    if (sharing.length === 1) continue;
    throw new SwarphError(`two models are labelled ${quote(label)}. Drop one, or label each: id:backend:label.`);
  }
  return specs;
}

function readSpec(text: string, backends: Backends): WrittenSpec {
  const alone = backends.byName.get(text.trim().toLowerCase());
  if (alone?.program) return { id: DEFAULT_MODEL, backend: alone.name, label: alone.name };
  const parts = text.split(':').map((part) => part.trim());
  const at = backendPosition(parts, backends);
  const id = parts.slice(0, at).join(':');
  if (!parts[0] || /[\s,]/.test(id) || /\p{Cc}/u.test(text.trim())) {
    throw new SwarphError(`${quote(text)} is not a model. ${FORM}`);
  }
  if (at === parts.length && at > 1 && !HOSTED_ID_WITH_COLON.test(id)) {
    const names = [...new Set([...backends.byName.values()].map(({ name }) => name))].join(', ');
    throw new SwarphError(
      `${quote(text.trim())} names no backend. The backends are ${names}. An id with a colon needs one after it, as in qwen3:8b:ollama.`,
    );
  }
  const backend = backendNamed(parts[at] || defaultBackendName(id, backends.env()), backends);
  return { id, backend: backend.name, label: parts.slice(at + 1).join(':') || undefined };
}

/** The first backend's name after the id's first part: all that follows it is the label, whatever it says. */
function backendPosition(parts: readonly string[], { byName }: Backends): number {
  // `id::label` leaves the backend to its default. The `::` in a fine-tuned model's id comes later.
  if (parts[1] === '') return 1;
  const position = parts.findIndex((part, index) => index > 0 && byName.has(part.toLowerCase()));
  return position === -1 ? parts.length : position;
}
