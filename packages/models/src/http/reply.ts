import type { IncomingHttpHeaders } from 'node:http';
import { type HttpResponse, MEGABYTE, readBody } from '@swarph/base';
import { parseJson } from '../json.ts';
import { ProviderError } from '../provider-error.ts';

const MAX_REPLY_MEGABYTES = 32;

/** An HTTP response, read to its end. */
export interface HttpReply {
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  /** Undefined when the body is not JSON. */
  json: unknown;
}

export async function readReply({ status, headers, body }: HttpResponse): Promise<HttpReply> {
  const bytes = await readBody(body, MAX_REPLY_MEGABYTES * MEGABYTE);
  if (bytes) return { status, headers, bytes, json: parseJson(bytes.toString()) };
  throw new ProviderError('request', `the reply is over the limit of ${MAX_REPLY_MEGABYTES} MB. Limit its tokens.`);
}
