import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';

export interface HttpRequest {
  method: string;
  url: URL;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: Readable;
}

/** A request in flight. It can be cancelled until its body has been read. */
export interface Flight {
  response: Promise<HttpResponse>;
  cancel: () => void;
}

/** Sends to one origin. It follows no redirect, and sets no time limit of its own. */
export type Transport = (request: HttpRequest) => Flight;

/** Under the five seconds after which common servers close an idle connection, so that none is used as it closes. */
const IDLE_MS = 4000;

/** Some servers offer to keep a connection, then drop it. After this many requests lost so, each gets a new one. */
const MOST_LOST_REUSES = 3;

/** Node's own client: it takes a fraction of the processor time of `fetch`, and costs nothing to load. */
export function directTransport({ protocol }: URL): Transport {
  const http = process.getBuiltinModule(
    protocol === 'https:' ? 'node:https' : 'node:http',
  ) as typeof import('node:http');
  const pool = new http.Agent({ keepAlive: true, timeout: IDLE_MS });
  let lostReuses = 0;
  return ({ method, url, headers, body }) => {
    const request = http.request(url, { method, headers, agent: lostReuses < MOST_LOST_REUSES && pool });
    request.on('error', () => (lostReuses += Number(request.reusedSocket)));
    const response = new Promise<HttpResponse>((resolve, reject) => {
      request.on('response', (reply) => resolve({ status: reply.statusCode!, headers: reply.headers, body: reply }));
      request.on('error', reject);
    });
    request.end(body);
    return { response, cancel: () => request.destroy() };
  };
}
