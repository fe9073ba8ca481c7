// The user's own server, asked as a model is.
import { hashOf, isRecord, quote } from '@swarph/base';
import type { Access } from '../backends/access.ts';
import type { Application } from '../backends/backend.ts';
import { completionRedactor, publicEndpoint } from '../backends/secrets.ts';
import { quoteServer, replyFault } from '../faults/reply-fault.ts';
import { Connection } from '../http/connection.ts';
import type { HttpReply } from '../http/reply.ts';
import { at, textAt } from '../json.ts';
import type { Completion, Model, ModelSpec } from '../model.ts';
import { ProviderError, refuseSetting } from '../provider-error.ts';
import { type ChatRequest, type ModelSettings, modelSettingOptions } from '../request.ts';
import { fillBody, listPlaceholders } from './body.ts';
import { type ApplicationInput, toApplicationInput } from './input.ts';
import { OutputFault, toCompletion } from './output.ts';

const DEEPEST_CALL = 10;

export function applicationModel(spec: ModelSpec, access: Access, application: Application): Model {
  const { body, isCached, ...paths } = application;
  const used = new Set(listPlaceholders(body).map(({ name }) => name));
  const table = `[${access.backend.name}] in ${access.backend.definedIn}`;
  let connection: Connection | undefined;

  /** Without any of these, the reply would be to another question. An application may have its own system text and tools. */
  function refuseUnsent({ history, images, tools }: ApplicationInput): void {
    const refuse = (what: string, remedy: string): never => {
      throw new ProviderError('request', `the task has ${what}. Add ${remedy} to ${table}.`);
    };
    if (history.length > 0 && !used.has('history') && !used.has('messages'))
      refuse('earlier turns, which the body leaves out', '"{{history}}" or "{{messages}}"');
    if (images.length > 0 && !used.has('images')) refuse('images, which the body leaves out', '"{{images}}"');
    if (tools.length > 0 && !paths.toolCalls)
      refuse('tools, and it is not known where a reply has its calls', 'tool_calls = "PATH"');
  }

  function readCompletion(reply: HttpReply, request: ChatRequest): Completion {
    try {
      const { json } = reply;
      const valueAt = (path?: readonly string[]): unknown => path && followPath(json, path);
      const usage = {
        tokensIn: valueAt(paths.tokensIn),
        tokensOut: valueAt(paths.tokensOut),
        costUsd: valueAt(paths.costUsd),
      };
      const toolCalls = valueAt(paths.toolCalls);
      if (toolCalls === undefined) refuseCallsElsewhere(json, request);
      return toCompletion({ text: readText(reply, paths.reply), toolCalls, usage }, request);
    } catch (error) {
      if (!(error instanceof OutputFault)) throw error;
      const said = quoteServer(reply.bytes.toString(), access);
      const message = `${spec.label} gave no answer: ${error.message} (${said || 'an empty body'}). Check the application, and ${table}.`;
      throw new ProviderError('request', message, { mayBeBilled: true });
    }
  }

  return {
    spec,
    // Another body or path is another application, and must not get this one's cached replies.
    endpoint: `${publicEndpoint(access)}#${hashOf(JSON.stringify([body, paths, access.backend.headers])).slice(0, 8)}`,
    price: null,
    isApplication: true,
    isUncached: !isCached,
    ignoresSystem: !used.has('system') && !used.has('messages'),
    async checkSettings(settings) {
      const names = Object.keys(modelSettingOptions) as (keyof ModelSettings)[];
      const given = names.find((name) => settings[name] !== undefined);
      if (given) refuseSetting(`the application ${spec.label}`, given, settings);
    },
    async complete(request, options) {
      const input = toApplicationInput(request);
      refuseUnsent(input);
      connection ??= new Connection(access);
      // Not `urlOf`, which drops a last slash that many frameworks insist on.
      const { origin, pathname, search } = access.url;
      const json = JSON.stringify(fillBody(body, input, spec.id));
      const reply = await connection.post(new URL(origin + pathname + search), json, options);
      if (reply.status >= 300) throw replyFault(reply, access);
      return completionRedactor(access)(readCompletion(reply, request));
    },
  };
}

/** A value that is no string, such as a structured answer, is given as JSON. */
function readText({ json, bytes, headers }: HttpReply, path: readonly string[]): string | undefined {
  if (headers['content-type']?.includes('text/event-stream'))
    throw new OutputFault('it streams its reply, and a whole one is needed');
  // A fallback text beside an error is an outage, and no wrong answer.
  if (isRecord(json) && json.error && path[0] !== 'error') throw new OutputFault('it reports an error');
  if (path.length === 0) return typeof json === 'string' ? json : bytes.toString();
  if (json === undefined) throw new OutputFault('its reply is not JSON, so it needs reply = "."');
  const value = followPath(json, path) ?? undefined;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** With a mistyped path, every call would be scored as missing, and pass where no call is right. */
function refuseCallsElsewhere(json: unknown, { tools = [], messages }: ChatRequest): void {
  // A reply may repeat the conversation, and so its earlier calls.
  const earlier = messages.flatMap(({ parts }) =>
    parts.flatMap((part) => (part.type === 'tool-call' ? part.name : [])),
  );
  const names = new Set(tools.map(({ name }) => name).filter((name) => !earlier.includes(name)));
  const path = names.size > 0 ? findCalls(json, names, []) : undefined;
  if (path) throw new OutputFault(`it has nothing at the path of tool_calls, and a call at ${quote(path.join('.'))}`);
}

function findCalls(value: unknown, names: ReadonlySet<string>, path: string[]): string[] | undefined {
  if (typeof value !== 'object' || value === null || path.length > DEEPEST_CALL) return undefined;
  const name = textAt(value, 'name') ?? textAt(value, 'toolName') ?? '';
  if (names.has(name) && ['arguments', 'input', 'args'].some((field) => field in value)) return path;
  for (const [step, member] of Object.entries(value)) {
    const found = findCalls(member, names, [...path, step]);
    if (found) return found;
  }
  return undefined;
}

function followPath(json: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (value, step) => (Array.isArray(value) && /^-?\d+$/.test(step) ? value.at(Number(step)) : at(value, step)),
    json,
  );
}
