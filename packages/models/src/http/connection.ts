import { setMaxListeners } from 'node:events';
import type { Readable } from 'node:stream';
import { type HttpRequest, type HttpResponse, type Proxy, type Transport, VERSION, openTransport } from '@swarph/base';
import { type Access, proxyOf } from '../backends/access.ts';
import { basicCredentials, publicEndpoint } from '../backends/secrets.ts';
import { networkFault } from '../faults/network-fault.ts';
import { replyFault } from '../faults/reply-fault.ts';
import type { CallOptions } from '../model.ts';
import { ProviderError } from '../provider-error.ts';
import { type HttpReply, readReply } from './reply.ts';

const JSON_HEADERS = { 'content-type': 'application/json', accept: 'application/json' };
/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The way to one backend. Only this class sends its key, so no SDK ever holds one. */
export class Connection {
  readonly access: Access;
  readonly endpoint: string;
  readonly #headers: Record<string, string>;
  readonly #proxy: Proxy | undefined;
  readonly #transport: Promise<Transport>;
  #hasAnswered = false;

  constructor(access: Access) {
    this.access = access;
    this.endpoint = publicEndpoint(access);
    this.#headers = {
      'user-agent': `swarph/${VERSION}`,
      'accept-encoding': 'identity',
      ...access.backend.headers,
      ...access.secretHeaders,
    };
    this.#proxy = proxyOf(access);
    this.#transport = openTransport(this.#proxy);
  }

  urlOf(path: string): URL {
    const { origin, pathname, search } = this.access.url;
    return new URL(origin + pathname.replace(/\/+$/, '') + path + search);
  }

  /** One request and its whole reply, whatever that says. */
  send(request: HttpRequest, options: CallOptions): Promise<HttpReply> {
    return this.#send(request, options, readReply);
  }

  post(url: URL, json: string, options: CallOptions, headers?: Record<string, string>): Promise<HttpReply> {
    return this.send({ method: 'POST', url, headers: { ...headers, ...JSON_HEADERS }, body: json }, options);
  }

  /** One request and its whole reply, which reports no error. */
  async exchange(request: HttpRequest, options: CallOptions): Promise<HttpReply> {
    const reply = await this.send(request, options);
    const fault = replyFault(reply, this.access);
    if (fault) throw fault;
    return reply;
  }

  /** A body of any size, as a stream. The timeout covers the wait for its start. */
  download(url: URL, options: CallOptions): Promise<Readable> {
    return this.#send({ method: 'GET', url }, options, async (response) => {
      if (response.status < 300) return response.body;
      throw replyFault(await readReply(response), this.access);
    });
  }

  /** What a failure to connect, or to read, means. */
  faultOf(error: unknown): ProviderError {
    if (error instanceof ProviderError) return error;
    return networkFault(error, this.access, { proxy: this.#proxy, hasAnswered: this.#hasAnswered });
  }

  async #send<Result>(
    request: HttpRequest,
    { timeoutMs, signal }: CallOptions,
    read: (response: HttpResponse) => Promise<Result>,
  ): Promise<Result> {
    const transport = await this.#transport;
    const key = (await this.access.tokenCommand?.token()) ?? this.access.key?.value.trim();
    signal?.throwIfAborted();
    const { response, cancel, mayHaveArrived } = transport.send({
      ...request,
      headers: { ...request.headers, ...this.#headers, ...credentials(this.access, key) },
    });
    let timedOut = false;
    const timer = setTimeout(
      () => {
        timedOut = true;
        cancel();
      },
      Math.min(timeoutMs, LONGEST_TIMER_MS),
    );
    // Every call in flight listens to the run's one signal, and Node would warn of a leak at the eleventh.
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener('abort', cancel);
    try {
      const started = await response;
      this.#hasAnswered = true;
      return await read(started);
    } catch (error) {
      signal?.throwIfAborted();
      const advice = 'A slow model needs a longer timeout.';
      const fault = timedOut
        ? new ProviderError('transient', `${this.endpoint} timed out after ${timeoutMs / 1000} s. ${advice}`)
        : this.faultOf(error);
      throw mayHaveArrived() ? fault.billed() : fault;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    }
  }
}

function credentials({ backend, key, url }: Access, secret: string | undefined): Record<string, string> {
  const basic = basicCredentials(url);
  const isBearer = key !== undefined && key.variable === backend.bearerVariable;
  const { name, scheme } = (!isBearer && backend.keyHeader) || { name: 'authorization', scheme: 'Bearer' };
  return {
    ...(basic && { authorization: `Basic ${basic}` }),
    ...(secret && { [name]: `${scheme} ${secret}`.trimStart() }),
  };
}
