import type { IncomingHttpHeaders } from 'node:http';
import { isRecord } from '@swarph/base';

/** An HTTP response, read to its end. */
export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  /** Undefined when the body is not JSON. */
  json: unknown;
}

export function toReply(status: number, headers: IncomingHttpHeaders, bytes: Buffer): Reply {
  return { status, headers, bytes, json: parseJson(bytes.toString()) };
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What stands at a path in a server's JSON, of which any part may be missing or of another type. */
export function at(json: unknown, ...path: (string | number)[]): unknown {
  let value = json;
  for (const key of path) {
    if (!isRecord(value) && !Array.isArray(value)) return undefined;
    value = (value as Record<string | number, unknown>)[key];
  }
  return value;
}
