import type { ModelSpec } from '../model.ts';
import type { Backends } from './backend.ts';
import { backendNamed } from './load-backends.ts';

/** Whether the model is on a server that users start themselves, such as Ollama. */
export function isLocal(spec: ModelSpec, backends: Backends): boolean {
  return backendNamed(spec.backend, backends).startWith !== undefined;
}
