import { isRecord, shorten } from '@swarph/base';
import type { Access } from '../backends/access.ts';
import { publicEndpoint, redactor } from '../backends/secrets.ts';
import type { HttpReply } from '../http/reply.ts';
import { at } from '../json.ts';
import { ProviderError } from '../provider-error.ts';
import { OTHERWISE, RULES } from './rules.ts';

const QUOTED_LENGTH = 300;
/** A real error is far shorter, and the rules need read no more. */
const MAX_ERROR_LENGTH = 64 * 1024;
/** A gateway gave up waiting, and the model behind it may have carried on. The second is Cloudflare's. */
const GATEWAY_TIMEOUTS = new Set([504, 524]);

/** The failure that a reply reports, in its status or in its body. */
export function replyFault(reply: HttpReply, access: Access): ProviderError | undefined {
  const error = errorIn(reply);
  if (reply.status < 300 && error === undefined) return undefined;

  const status = reply.status < 300 ? statusIn(error) : reply.status;
  const text = textOf(error, reply);
  const resetAt = resetTime(reply, error);
  const askedMs = retryAfterMs(reply, text);
  const untilResetMs = resetAt && status === 429 ? Math.max(0, resetAt.getTime() - Date.now()) : undefined;
  const waitMs = askedMs ?? untilResetMs;
  const { kind, cause, advice } = RULES.find((rule) => rule.applies({ status, text, waitMs })) ?? OTHERWISE;

  const source = `HTTP ${reply.status}${status === reply.status ? '' : ` with code ${status}`} from ${publicEndpoint(access)}`;
  const said = quoteServer(messageIn(error) ?? reply.headers.location ?? text, access);
  const message = [`${cause} (${source}${said && `: ${said}`}).`, advice?.(access.backend)].filter(Boolean).join(' ');
  // Under HTTP 200 the model had begun, unless the error's own code is a refusal.
  const mayBeBilled = GATEWAY_TIMEOUTS.has(status) || (reply.status < 300 && (status < 400 || status >= 500));
  if (kind === 'transient' || kind === 'rate-limit')
    return new ProviderError(kind, message, { retryAfterMs: waitMs, mayBeBilled });
  // Gemini asks for a wait of seconds even when the day's quota is spent, so only the header is believed here.
  const headerMs = retryAfterMs(reply, '');
  return new ProviderError(kind, message, {
    mayBeBilled,
    resetAt: resetAt ?? (headerMs ? new Date(Date.now() + headerMs) : undefined),
  });
}

/** All that a reply says of its failure, or nothing if it reports none. */
export function readErrorText(reply: HttpReply): string {
  const error = errorIn(reply);
  return reply.status < 300 && error === undefined ? '' : textOf(error, reply);
}

/** A server's words, on one short line, with no credential and no control character. */
export function quoteServer(text: string, access: Access): string {
  return shorten(
    redactor(access)(text)
      .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
      .trim(),
    QUOTED_LENGTH,
  );
}

function errorIn({ json, status }: HttpReply): unknown {
  // Gemini wraps its error in a list; Mistral and vLLM send it bare.
  const error = at(json, 'error') || at(json, 0, 'error') || at(json, 'choices', 0, 'error');
  if (error) return error;
  return status >= 300 || at(json, 'object') === 'error' ? json : undefined;
}

function statusIn(error: unknown): number {
  const codes = [at(error, 'code'), at(error, 'status')].map((code) => (isRecord(code) ? NaN : Number(code)));
  return codes.find((code) => code >= 400 && code < 600) ?? 200;
}

function textOf(error: unknown, { bytes }: HttpReply): string {
  try {
    return (JSON.stringify(error) ?? bytes.toString()).slice(0, MAX_ERROR_LENGTH);
  } catch {
    return 'an error that is nested too deeply to read';
  }
}

function messageIn(error: unknown): string | undefined {
  // OpenRouter's own message may be only "Provider returned error", with the reason beside it.
  const parts = [error, at(error, 'message'), at(error, 'detail'), at(error, 'metadata', 'raw')];
  return parts.filter((part) => typeof part === 'string').join(': ') || undefined;
}

/** When the limit that was hit comes back. OpenRouter gives epoch milliseconds, in a header or inside the error. */
function resetTime({ headers }: HttpReply, error: unknown): Date | undefined {
  const passedOn = at(error, 'metadata', 'headers');
  const all = Object.entries({ ...headers, ...(isRecord(passedOn) && passedOn) });
  const reset = Number(all.findLast(([name]) => name.toLowerCase() === 'x-ratelimit-reset')?.[1]);
  // Other servers put seconds under the same name.
  return reset > 1e12 && reset < 1e14 ? new Date(reset) : undefined;
}

/** How long the server asks us to wait. Gemini says so only in the error's details. */
function retryAfterMs({ headers }: HttpReply, errorText: string): number | undefined {
  const retryAfter = headers['retry-after'] ?? '';
  const candidates = [
    decimal(headers['retry-after-ms']),
    decimal(retryAfter) * 1000,
    /[a-z]{3}/i.test(retryAfter) ? Math.max(0, Date.parse(retryAfter) - Date.now()) : NaN,
    decimal(/"retryDelay":"([\d.]+)s"/.exec(errorText)?.[1]) * 1000,
  ];
  return candidates.find(Number.isFinite);
}

function decimal(text: unknown): number {
  return typeof text === 'string' && /^\d{1,9}(\.\d+)?$/.test(text) ? Number(text) : NaN;
}
