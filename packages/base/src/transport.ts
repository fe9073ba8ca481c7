// The one HTTP client. undici loads with the first request, as most commands send none.
import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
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
async function openDispatcher(proxy: Proxy | undefined): Promise<Dispatcher> {
  const options = { ...NO_LIMITS, keepAliveMaxTimeout: IDLE_MS };
  if (!proxy) {
    const { default: Agent } = await import('undici/lib/dispatcher/agent.js');
    return new Agent({ ...options, connect: SOCKET });
  }
  // A tunnel needs methods that only the package's main module adds to its dispatchers.
  const { ProxyAgent } = await import('undici');
  return new ProxyAgent({ ...options, uri: proxy.url.href, proxyTunnel: false, proxyTls: SOCKET, requestTls: SOCKET });
}

export async function openTransport(proxy: Proxy | undefined): Promise<Transport> {
  const dispatcher = await openDispatcher(proxy);
  const { Readable } = await import('node:stream');
  let lostRequests = 0;

  // undici's `request` cannot tell whether the request went out, and notices an abort only once it is connected.
  function send({ method, url, headers, body }: HttpRequest): PendingRequest {
    let sending: Dispatcher.DispatchController | undefined;
    let cancellation: Error | undefined;
    let replyBody: Readable | undefined;
    let fail: (error: Error) => void;

    function cancel(): void {
      cancellation ??= new Error('the request was cancelled');
      sending?.abort(cancellation);
      fail(cancellation);
    }

    const response = new Promise<HttpResponse>((resolve, reject) => {
      fail = reject;
      const request = { origin: url.origin, path: url.pathname + url.search, method, headers, body };
      dispatcher.dispatch(
        { ...NO_LIMITS, ...request, reset: lostRequests >= MOST_LOST_REQUESTS },
        {
          onRequestStart(controller) {
            if (cancellation) controller.abort(cancellation);
            else sending = controller;
          },
          onResponseStart(controller, status, replyHeaders) {
            if (status < 200) return;
            replyBody = new Readable({ read: () => controller.resume() });
            // A reader that stops early frees the connection. A body that is dropped unread has nobody to tell.
            replyBody.on('close', () => replyBody!.readableEnded || cancel()).on('error', () => {});
            resolve({ status, headers: replyHeaders, body: replyBody });
          },
          onResponseData: (controller, chunk) => replyBody!.push(chunk) || controller.pause(),
          onResponseEnd: () => replyBody!.push(null),
          onResponseError(_, error) {
            if (replyBody) return void replyBody.destroy(error);
            if (sending && body && !cancellation) lostRequests += 1;
            reject(error);
          },
        },
      );
    });
    return { response, cancel, mayHaveArrived: () => sending !== undefined && body !== undefined };
  }

  return { send, close: () => dispatcher.destroy() };
}
