import { isRecord } from '@swarph/base';

// Servers and programs change their output from one release to the next, so any field may be missing or of another type.

type Path = (string | number)[];

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value at a path, or undefined. */
export function at(json: unknown, ...path: Path): unknown {
  let value = json;
  for (const key of path) {
    if (!isRecord(value) && !Array.isArray(value)) return undefined;
    value = (value as Record<string | number, unknown>)[key];
  }
  return value;
}

export function textAt(event: unknown, ...path: Path): string | undefined {
  const value = at(event, ...path);
  return typeof value === 'string' ? value : undefined;
}

export function listAt(event: unknown, ...path: Path): unknown[] {
  const value = at(event, ...path);
  return Array.isArray(value) ? value : [];
}

export function numberAt(event: unknown, ...path: Path): number | undefined {
  const value = at(event, ...path);
  return typeof value === 'number' && Number.isFinite(value) && value >= 0 ? value : undefined;
}

export function countAt(event: unknown, ...path: Path): number {
  return numberAt(event, ...path) ?? 0;
}
