import { at } from '../faults/reply.ts';

// Programs change their output from one release to the next, so any field may be missing or of another type.

export function textAt(event: unknown, ...path: string[]): string | undefined {
  const value = at(event, ...path);
  return typeof value === 'string' ? value : undefined;
}

export function listAt(event: unknown, ...path: string[]): unknown[] {
  const value = at(event, ...path);
  return Array.isArray(value) ? value : [];
}

export function numberAt(event: unknown, ...path: string[]): number | undefined {
  const value = at(event, ...path);
  return typeof value === 'number' && Number.isFinite(value) && value >= 0 ? value : undefined;
}

export function countAt(event: unknown, ...path: string[]): number {
  return numberAt(event, ...path) ?? 0;
}
