import type { SharedV4Warning } from '@ai-sdk/provider';
import { messageOf } from '@swarph/base';
import { type Access, checkKey } from '../backends/access.ts';
import { completionRedactor, publicEndpoint } from '../backends/secrets.ts';
import { quoteServer, readErrorText, replyFault } from '../faults/reply-fault.ts';
import type { HttpReply } from '../http/reply.ts';
import { at, parseJson, textAt } from '../json.ts';
import type { Completion, Price } from '../model.ts';
import { loadProtocol } from '../protocols/load-protocol.ts';
import { CACHE_FIELDS, type WireBody, markPromptCache } from '../protocols/prompt-cache.ts';
import type { Deliver, Protocol, WireRequest } from '../protocols/protocol.ts';
import { ProviderError, refuseSetting } from '../provider-error.ts';
import { hasQuirk } from '../quirks.ts';
import type { ChatRequest, ModelSettings } from '../request.ts';
import { MALFORMED_CALL, type SdkReply, readReplyParts, readSdkReply, toSdkCall } from './sdk-messages.ts';
import { splitThinking } from './think-tags.ts';
import { renameRefusedTools } from './tool-names.ts';
import { readBill } from './usage.ts';

interface Generated extends SdkReply {
  warnings: string[];
}

/** Words requests to one model, and reads its replies. How they travel is the caller's choice. */
export class Chat {
  readonly #access: Access;
  readonly #id: string;
  /** The model whose rules hold. It differs from the id where that names a deployment. */
  readonly #rulesId: string;
  readonly #price: Price | null;
  /** By whether the request has tools. */
  readonly #protocols = new Map<boolean, Promise<Protocol>>();
  #refusesCacheMarks = false;

  constructor(access: Access, id: string, price: Price | null) {
    this.#access = access;
    this.#id = id;
    this.#rulesId = access.backend.sameAs ?? id;
    this.#price = price;
  }

  /** The very request that a live call would send, caught on its way out. */
  word(request: ChatRequest): Promise<WireRequest> {
    return new Promise((resolve, reject) => {
      this.complete(request, (worded) => {
        resolve(worded);
        return Promise.reject(new ProviderError('request', 'held back'));
      }).catch(reject);
    });
  }

  async complete(request: ChatRequest, deliver: Deliver): Promise<Completion> {
    const renamed = renameRefusedTools(request);
    const completion = await this.#complete(renamed.request, deliver);
    const parts = completion.parts?.map((part) => (part.type === 'tool-call' ? renamed.restore(part) : part));
    const toolCalls = completion.toolCalls.map((call) => renamed.restore(call));
    return { ...completion, toolCalls, ...(parts && { parts }) };
  }

  async #complete(request: ChatRequest, deliver: Deliver): Promise<Completion> {
    const protocol = await this.#loadProtocol(hasTools(request));
    let reply: HttpReply | undefined;
    try {
      const result = await this.#generate(protocol, request, async (worded) => {
        this.#checkSettingsSent(protocol, worded, request);
        reply = await this.#send(protocol, request, worded, deliver);
        this.#checkFinished(protocol, reply);
        return reply;
      });
      return completionRedactor(this.#access)(this.#readCompletion(protocol, request, result, reply!));
    } catch (error) {
      if (reply) return this.#readFailure(protocol, request, reply, error);
      if (error instanceof ProviderError) throw error;
      throw new ProviderError('request', `the request cannot be sent: ${messageOf(error)}`);
    }
  }

  /** Caching only saves money, so a server that refuses the marks is asked without them from then on. */
  async #send(protocol: Protocol, request: ChatRequest, worded: WireRequest, deliver: Deliver): Promise<HttpReply> {
    const isMarked = !this.#refusesCacheMarks;
    const body: WireBody = { ...(JSON.parse(worded.body) as WireBody), model: this.#id };
    const isOpenRouter = this.#access.backend.api === 'openrouter';
    if (isMarked) markPromptCache(body, request, { id: this.#rulesId, isOpenRouter });
    const finished = { ...worded, body: JSON.stringify(body) };
    const reply = await deliver(protocol.address?.(finished) ?? finished);
    const isRefusal = [400, 422].includes(reply.status) && CACHE_FIELDS.test(readErrorText(reply));
    if (!isMarked || !isRefusal) return reply;
    this.#refusesCacheMarks = true;
    return this.#send(protocol, request, worded, deliver);
  }

  #loadProtocol(isForTools: boolean): Promise<Protocol> {
    const protocol = this.#protocols.get(isForTools) ?? loadProtocol(this.#access, this.#rulesId, isForTools);
    this.#protocols.set(isForTools, protocol);
    return protocol;
  }

  async #generate(protocol: Protocol, request: ChatRequest, deliver: Deliver): Promise<Generated> {
    const { settings } = request;
    const { backend } = this.#access;
    const hasStrictTurnOrder = hasTools(request) && hasQuirk('strictTurnOrder', `${backend.name} ${this.#rulesId}`);
    const warnings = checkKey(this.#access);
    if (settings.pinProviders?.length && backend.api !== 'openrouter')
      warnings.push('only OpenRouter can pin providers');
    const { model, providerOptions } = protocol.prepare(request, deliver);
    const result = await model.doGenerate({ ...toSdkCall(request, hasStrictTurnOrder), providerOptions });
    warnings.push(...result.warnings.map(describeWarning));
    if (this.#refusesCacheMarks) warnings.push('the server refuses prompt caching, so repeated text may cost in full');
    return { ...readSdkReply(result.content), warnings };
  }

  /** An SDK drops or changes a setting that it thinks the model refuses. A report would then show one that was not used. */
  #checkSettingsSent(protocol: Protocol, worded: WireRequest, request: ChatRequest): void {
    const { settings } = request;
    const { temperature, reasoningEffort } = settings;
    if (temperature === undefined && reasoningEffort === undefined && !hasTools(request)) return;
    const body = parseJson(worded.body);
    const refuse = (name: keyof ModelSettings): never => refuseSetting(this.#id, name, settings);
    if (protocol.readEffort(body, reasoningEffort) !== reasoningEffort) refuse('reasoningEffort');
    if (at(body, 'temperature') !== temperature) refuse('temperature');
  }

  /** The SDKs would hand on half a reply as if it were whole. */
  #checkFinished(protocol: Protocol, reply: HttpReply): void {
    const fault = replyFault(reply, this.#access);
    if (fault) throw fault;
    if (reply.json === undefined) throw this.#unusable('a reply that is not JSON', reply);
    const reason = protocol.readFinishReason(reply.json);
    if (reason === undefined) throw this.#unusable('a reply with no choices', reply);
    if (hasQuirk('gaveUp', reason) || hasQuirk('malformedCall', reason)) {
      throw this.#unusable('a reply that ends in an error', reply);
    }
    if (hasQuirk('filtered', reason)) {
      const message = `the content filter of ${publicEndpoint(this.#access)} withheld the reply.`;
      throw new ProviderError('request', message).billed();
    }
  }

  #readCompletion(protocol: Protocol, request: ChatRequest, result: Generated, reply: HttpReply): Completion {
    const { text, thoughts } = splitThinking(result.text);
    const allThoughts = [result.reasoning, ...thoughts].map((thought) => thought.trim());
    const reasoning = allThoughts.filter(Boolean).join('\n\n') || undefined;
    const bill = readBill(this.#access, this.#price, protocol.readUsage(reply.json), request, { text, reasoning });
    const finishReason = protocol.readFinishReason(reply.json)!;
    const truncated = hasQuirk('cutOff', finishReason);

    const isEmpty = !result.text.trim() && !reasoning && result.toolCalls.length === 0 && !truncated;
    const hasTokens = !bill.usage.estimated && bill.usage.tokensOut + bill.usage.tokensThought > 0;
    if (isEmpty && !(finishReason && hasTokens)) throw this.#unusable('an empty reply', reply);

    const answeredBy = textAt(reply.json, 'model');
    const compatibleReply = this.#access.backend.api === 'openrouter' ? undefined : reply.json;
    return {
      text,
      toolCalls: result.toolCalls,
      ...(reasoning && { reasoning }),
      truncated,
      usage: bill.usage,
      costUsd: bill.costUsd,
      warnings: result.warnings,
      ...(answeredBy && { answeredBy }),
      ...(hasTools(request) && { parts: readReplyParts(result, text, compatibleReply) }),
    };
  }

  /** A malformed tool call is the model's own doing, and so a completion. Any other failure is thrown, with its cost. */
  #readFailure(protocol: Protocol, request: ChatRequest, reply: HttpReply, error: unknown): Completion {
    const reported = protocol.readUsage(reply.json);
    const { usage, costUsd, isStated } = readBill(this.#access, this.#price, reported, request, { text: '' });
    const said = `${protocol.readFinishReason(reply.json)} ${readErrorText(reply)}`;
    if (hasTools(request) && hasQuirk('malformedCall', said)) {
      return { ...MALFORMED_CALL, truncated: false, usage, costUsd, warnings: [] };
    }
    const fault =
      error instanceof ProviderError ? error : this.#unusable('a reply that is not a chat completion', reply);
    throw isStated ? fault.billed(costUsd ?? undefined) : fault;
  }

  #unusable(what: string, reply: HttpReply): ProviderError {
    const body = quoteServer(reply.bytes.toString(), this.#access) || 'it is empty';
    return new ProviderError('transient', `${publicEndpoint(this.#access)} sent ${what}: ${body}`).billed();
  }
}

function hasTools({ tools = [] }: ChatRequest): boolean {
  return tools.length > 0;
}

function describeWarning(warning: SharedV4Warning): string {
  if ('message' in warning) return warning.message;
  return warning.details ?? `${warning.feature} is not supported`;
}
