import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import { messageOf } from './errors.ts';
import { MEGABYTE } from './files.ts';
import type { Env } from './home.ts';
import { findProxy } from './proxy.ts';
import { type HttpRequest, openTransport } from './transport.ts';

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MOST_REDIRECTS = 10;

export interface RequestOptions {
  /** Where the proxy settings are read. */
  env: Env;
  timeoutMs: number;
  maxMegabytes: number;
  /** They go to the first origin only, as they may hold a token. */
  headers?: Record<string, string>;
  /** Makes it a POST, which follows no redirect. */
  body?: string;
}

interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
}

/** The server answered, and refused. The message lacks its words, which may echo a secret. */
export class HttpStatusError extends Error {
  override name = 'HttpStatusError';
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;

  constructor({ status, headers, bytes }: Answer) {
    super(`the server answered ${status}`);
    this.status = status;
    this.headers = headers;
    this.body = bytes.toString();
  }
}

/** One request to a service that is no model. A failure is an `Error` whose message is the bare reason. */
export async function requestBytes(address: string, options: RequestOptions): Promise<Buffer> {
  const { headers, body } = options;
  const deadline = AbortSignal.timeout(options.timeoutMs);
  const first = new URL(address);
  let url = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects += 1) {
    const sentHeaders = { 'user-agent': 'swarph', ...(url.origin === first.origin && headers) };
    const request = { method: body === undefined ? 'GET' : 'POST', url, headers: sentHeaders, body };
    const answer = await exchange(request, options, deadline);
    if (answer.status < 300) return answer.bytes;
    const { location } = answer.headers;
    if (body !== undefined || !location || !REDIRECTS.has(answer.status)) throw new HttpStatusError(answer);
    url = new URL(location, url);
  }
  throw new Error(`the server redirected over ${MOST_REDIRECTS} times`);
}

async function exchange(request: HttpRequest, options: RequestOptions, deadline: AbortSignal): Promise<Answer> {
  const { env, timeoutMs, maxMegabytes } = options;
  const transport = await openTransport(findProxy(request.url, env));
  const { response, cancel } = transport.send(request);
  deadline.addEventListener('abort', cancel);
  if (deadline.aborted) cancel();
  try {
    const { status, headers, body } = await response;
    const bytes = await readBody(body, maxMegabytes * MEGABYTE);
    if (!bytes) throw new Error(`the reply is over the limit of ${maxMegabytes} MB`);
    return { status, headers, bytes };
  } catch (cause) {
    // A host with several addresses fails with one error for each.
    const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause).replace(/\.$/, '');
    throw new Error(deadline.aborted ? `it timed out after ${timeoutMs / 1000} s` : reason, { cause });
  } finally {
    deadline.removeEventListener('abort', cancel);
    await transport.close();
  }
}

/** Undefined for a body that is over the limit, of which no more is read. */
export async function readBody(body: Readable, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
