import { withCommas } from '@swarph/base';
import { readErrorText } from '../faults/reply-fault.ts';
import type { Connection } from '../http/connection.ts';
import type { HttpReply } from '../http/reply.ts';
import { at, countAt, listAt, numberAt, parseJson, textAt } from '../json.ts';
import type { CallOptions } from '../model.ts';
import { estimateTokens } from '../prices/tokens.ts';
import type { WireRequest } from '../protocols/protocol.ts';
import { ProviderError } from '../provider-error.ts';
import { hasQuirk } from '../quirks.ts';
import { fromNativeReply, toNativeRequest } from './native-api.ts';

type Send = (request: WireRequest, options: CallOptions) => Promise<HttpReply>;

/** Ollama's own, on a machine with under 24 GiB of video memory. */
const DEFAULT_CONTEXT = 4096;
/** A context takes memory, so a larger one is for the user to choose. */
const LARGEST_CONTEXT_ASKED = 32_768;
const IMAGE_DATA = /"url":"data:[^"]*"/g;

/**
 * Ollama's chat completions cuts a prompt to its context and answers HTTP 200, with no sign of the cut. So a reply whose
 * prompt may not have fitted is asked again through Ollama's own API, which refuses in place of cutting and lets the
 * context grow. Ollama is known by its replies, whatever the backend is called.
 */
export function guardOllamaContext(connection: Connection, id: string, send: Send): Send {
  const urlOf = (path: string): URL => connection.urlOf(`/../api/${path}`);
  /** The context that chat completions gets. It is read once, before any request of ours has changed it. */
  let usualContext: Promise<number | undefined> | undefined;
  let askedContext: number | undefined;
  let isNative = false;

  async function readLoadedContext(options: CallOptions): Promise<number | undefined> {
    const { json } = await connection.send({ method: 'GET', url: urlOf('ps') }, options);
    const names = [id, `${id}:latest`].map((name) => name.toLowerCase());
    const loaded = listAt(json, 'models').find((model) => names.includes(textAt(model, 'name')?.toLowerCase() ?? ''));
    return numberAt(loaded, 'context_length');
  }

  function tooSmall(context: number): ProviderError {
    const advice = `Start Ollama with OLLAMA_CONTEXT_LENGTH=${Math.max(2 * context, LARGEST_CONTEXT_ASKED)}, or set num_ctx in the model's Modelfile.`;
    return new ProviderError(
      'model',
      `the prompt does not fit Ollama's context of ${withCommas(context)} tokens. ${advice}`,
    );
  }

  /** Doubles the context until the prompt and the reply fit, or the model can take no more. */
  async function sendNative(request: unknown, options: CallOptions): Promise<HttpReply> {
    const asked = askedContext;
    const reply = await connection.post(urlOf('chat'), toNativeRequest(request, asked), options);
    isNative ||= reply.status !== 404 && reply.status !== 405;
    const isRefused = hasQuirk('fullContext', readErrorText(reply));
    const isReplyCut =
      at(reply.json, 'done_reason') === 'length' &&
      countAt(reply.json, 'eval_count') < (numberAt(request, 'max_tokens') ?? Infinity);
    if (!isRefused && !isReplyCut) return fromNativeReply(reply);

    const context = (await readLoadedContext(options)) ?? asked ?? DEFAULT_CONTEXT;
    const modelTakesMore = context < (await readTrainedContext(options));
    const canGrow = modelTakesMore && context < LARGEST_CONTEXT_ASKED && context >= (asked ?? 0);
    // Another request may have changed the context meanwhile.
    if (canGrow && asked === askedContext) askedContext = Math.min(2 * context, LARGEST_CONTEXT_ASKED);
    if (asked !== askedContext) return sendNative(request, options);
    if (isRefused && modelTakesMore) throw tooSmall(context);
    return fromNativeReply(reply);
  }

  async function readTrainedContext(options: CallOptions): Promise<number> {
    const { json } = await connection.post(urlOf('show'), JSON.stringify({ model: id }), options);
    const family = textAt(json, 'model_info', 'general.architecture');
    return numberAt(json, 'model_info', `${family}.context_length`) ?? Infinity;
  }

  return async (request, options) => {
    if (isNative) return sendNative(parseJson(request.body), options);
    const reply = await send(request, options);
    const isOllama = at(reply.json, 'system_fingerprint') === 'fp_ollama';
    const text = request.body.replace(IMAGE_DATA, '');
    // A gateway in front of Ollama may drop its fingerprint.
    const mayBeOllama = connection.access.backend.name === 'ollama' && estimateTokens(text) > DEFAULT_CONTEXT;
    const isRefused = usualContext !== undefined && hasQuirk('fullContext', readErrorText(reply));
    if (!isOllama && !isRefused && !(mayBeOllama && reply.status < 300)) return reply;

    const context = await (usualContext ??= readLoadedContext(options).catch(() => undefined));
    // No token is shorter than a byte. The counted tokens cover what the template adds, and the reply.
    const mostTextTokens = Buffer.byteLength(text) + countAt(reply.json, 'usage', 'total_tokens');
    // A small file can be an image of many tokens.
    const mostTokens = text === request.body ? mostTextTokens : Infinity;
    if (!isRefused && (context === undefined ? !isOllama : mostTokens < context)) return reply;

    const native = await sendNative(parseJson(request.body), options);
    if (isNative) return native;
    // A gateway may offer nothing but chat completions. Then only the size of the text can tell.
    const counted = countAt(reply.json, 'usage', 'prompt_tokens');
    const room = context ?? Math.max(DEFAULT_CONTEXT, 2 * counted);
    if (Math.max(estimateTokens(text), counted) >= room) throw tooSmall(context ?? DEFAULT_CONTEXT);
    return reply;
  };
}
