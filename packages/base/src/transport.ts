// The one HTTP client. undici loads with the first request, as most commands send none.
import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import type { Proxy } from './proxy.ts';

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
export interface PendingRequest {
  response: Promise<HttpResponse>;
  cancel: () => void;
  /** False while the server surely has not got the request's body. */
  mayHaveArrived: () => boolean;
}

export interface Transport {
  /** It follows no redirect, and sets no time limit of its own once it is connected. */
  send(request: HttpRequest): PendingRequest;
  close(): Promise<void>;
}

/** A NAT forgets a connection that is silent for a few minutes. */
const SOCKET = { keepAlive: true, keepAliveInitialDelay: 30_000 };

/** Under the five seconds after which common servers close an idle connection, so that none is used as it closes. */
const IDLE_MS = 4000;

/** undici's own limits would end a slow model's call after 300 s. */
const NO_LIMITS = { headersTimeout: 0, bodyTimeout: 0 };

/** Some servers offer to keep a connection, then drop it. After this many requests lost so, each gets a new one. */
const MOST_LOST_REQUESTS = 3;

/** Through a proxy, HTTPS goes in a tunnel. Plain HTTP is handed to the proxy, as most refuse to tunnel it. */
export async function openTransport(proxy: Proxy | undefined): Promise<Transport> {
  const { Agent, ProxyAgent } = await import('undici');
  const options = { ...NO_LIMITS, keepAliveMaxTimeout: IDLE_MS };
  const dispatcher = proxy
    ? new ProxyAgent({ ...options, uri: proxy.url.href, proxyTunnel: false, proxyTls: SOCKET, requestTls: SOCKET })
    : new Agent({ ...options, connect: SOCKET });
  let lostRequests = 0;

  function send({ method, url, headers, body }: HttpRequest): PendingRequest {
    const controller = new AbortController();
    const bytes = typeof body === 'string' ? Buffer.from(body) : body;
    let isSent = false;
    // undici asks for the body only once it is connected.
    function* noteSending(): Generator<Uint8Array> {
      isSent = true;
      yield bytes!;
    }
    const sent = dispatcher.request({
      ...NO_LIMITS,
      origin: url.origin,
      path: url.pathname + url.search,
      method,
      headers: { ...headers, ...(bytes && { 'content-length': String(bytes.length) }) },
      // Its types lack the iterables that its manual lists.
      body: bytes && (noteSending() as unknown as Readable),
      reset: lostRequests >= MOST_LOST_REQUESTS,
      signal: controller.signal,
    });
    sent.catch(() => (lostRequests += Number(isSent && !controller.signal.aborted)));
    // undici notices an abort only once it is connected, and a proxy may never answer.
    const cancelled = new Promise<never>((_, reject) => controller.signal.addEventListener('abort', reject));
    const response = Promise.race([sent, cancelled]).then((reply) => {
      // A body that is dropped unread reports that as an error.
      reply.body.on('error', () => {});
      return { status: reply.statusCode, headers: reply.headers, body: reply.body };
    });
    return { response, cancel: () => controller.abort(), mayHaveArrived: () => isSent };
  }

  return { send, close: () => dispatcher.destroy() };
}
