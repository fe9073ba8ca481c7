import { type Message, type ToolCall, plainRequest, textMessage, toolResultMessage } from '@swarph/models';
import { NoReply, measureRequest } from '@swarph/runs';
import { editTool, readTool, searchTool, writeTool } from '../tools/files.ts';
import { bashTool } from '../tools/shell.ts';
import { type Tool, type ToolResult, callTool } from '../tools/tool.ts';
import type { SessionOptions, Ending, Session, SessionResult } from './session.ts';
import { maskOldOutput } from './masking.ts';
import { createWatchdog } from './watchdog.ts';
import {
  type RecordedReply,
  type Agent,
  meterReply,
  requestReply,
  findReachedLimit,
  isEmptyReply,
  timedStep,
  usdLeft,
} from './agent.ts';

const LAST_CALL = 'No more tool calls are possible. Give your final answer now, from what you have seen.';
const CUT_OFF = 'Your reply was cut off at the token limit, and nothing in it was run. Reply more briefly.';
const UNPARSED =
  'Your tool call was malformed, and was not run. Make it again, with valid JSON and every required argument.';
const CUT_BY_SERVER =
  'replies were cut off by a token limit that you did not set. Raise the limit on the server, or give --max-tokens to have them count.';
const MOST_LOST_REPLIES = 3;
/** A reader that reaches its limit in dollars must still be able to pay for its answer. */
const SHARE_FOR_READING = 0.5;
/** What a server may add to a request when its tool choice changes. */
const TOOL_CHOICE_TOKENS = 200;

function toolsFor({ toolContext, mode, extraTools = [] }: SessionOptions): Tool[] {
  const editing = mode === 'edit' ? [editTool(toolContext), writeTool(toolContext)] : [];
  return [readTool(toolContext), searchTool(toolContext), ...editing, bashTool(toolContext), ...extraTools];
}

/** A session in which the model calls our tools, one reply at a time. */
export function openToolSession(agent: Agent, options: SessionOptions): Session {
  const { system, prompt, mode } = options;
  const tools = toolsFor(options);
  const specs = tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
  const watch = createWatchdog(mode === 'edit');
  const opening = plainRequest({ system, prompt }).messages;
  const turns: Message[] = [];
  let steps = 0;
  /** The last reply, and how many turns its request had. */
  let last: { reply: RecordedReply; turnsSent: number } | undefined;

  /** The server has counted all but the newest turns. A bound from bytes alone is about four times as high. */
  function boundTokensIn(): number | undefined {
    if (!last || last.reply.usage.estimated) return undefined;
    const { tokensIn, tokensThought } = last.reply.usage;
    const added = measureRequest(agent.model, { messages: turns.slice(last.turnsSent), settings: {} });
    return tokensIn + tokensThought + added.mostTokensIn + TOOL_CHOICE_TOKENS;
  }

  /** The cost of an unpriced model has no bound, so its last reply is the estimate for the next. */
  function findLimit(): Ending | undefined {
    if (steps >= agent.limits.steps) return 'step-limit';
    const isNextTooCostly = !agent.model.price && (last?.reply.costUsd ?? 0) > usdLeft(agent);
    return findReachedLimit(agent) ?? (isNextTooCostly ? 'cost-limit' : undefined);
  }

  async function say(text: string): Promise<void> {
    turns.push(textMessage('user', (await agent.journal.step('message', async () => text)).value));
  }

  /** Null when the dialogue has grown too long for the model. */
  async function send(mustAnswer: boolean): Promise<RecordedReply | null> {
    try {
      const settings = { toolChoice: mustAnswer ? 'none' : 'auto', cacheMessages: true } as const;
      const limits = { share: mode === 'read' && !mustAnswer ? SHARE_FOR_READING : 1, mostTokensIn: boundTokensIn() };
      return await requestReply(agent, { messages: [...opening, ...turns], tools: specs, settings }, limits);
    } catch (error) {
      if (error instanceof NoReply && error.isTooLong && turns.length > 0) return null;
      throw error;
    }
  }

  /** `isFault` marks a reply that ends the work with no result, so that a resumed run asks for it again. */
  async function ask(mustAnswer: boolean, isFault: (reply: RecordedReply) => boolean): Promise<RecordedReply | null> {
    maskOldOutput(turns, false);
    const { value: reply } = await agent.journal.step(
      'reply',
      () => send(mustAnswer),
      (recorded) => !recorded || !(isEmptyReply(recorded) || isFault(recorded)),
    );
    if (!reply) return maskOldOutput(turns, true) ? ask(mustAnswer, isFault) : null;
    meterReply(agent, reply);
    if (reply.isOverLimit) return reply;
    steps += 1;
    last = { reply, turnsSent: turns.length };
    turns.push({ role: 'assistant', parts: reply.parts ?? [] });
    return reply;
  }

  async function use(call: ToolCall): Promise<ToolResult> {
    agent.meter.toolCalls += 1;
    options.onCall?.(call);
    const changesState = tools.some((tool) => tool.name === call.name && tool.changesState);
    const run = async (): Promise<ToolResult> => {
      const result = await callTool(tools, call);
      const seen = changesState ? await options.afterChange?.() : undefined;
      return { ...result, hasEdits: seen?.hasEdits, text: withRemark(result.text, seen?.notice) };
    };
    const { value, isReplayed } = await timedStep(agent, 'tool', async () => ({ call, ...(await run()) }));
    // A resumed run has a fresh workspace, which must come back to where the model left it.
    if (isReplayed && changesState) await run();
    return value;
  }

  /** Every call gets a result, even after a reason to stop: servers refuse a dialogue in which one has none. */
  async function act(calls: readonly ToolCall[], isCutOff: boolean): Promise<Ending | undefined> {
    let ending: Ending | undefined;
    for (const call of calls) {
      if (isCutOff || ending !== undefined || findReachedLimit(agent) === 'time-limit') {
        turns.push(toolResultMessage(call, 'Not run.'));
        continue;
      }
      const result = await use(call);
      const { nudge, giveUp } = watch(call, result);
      turns.push(toolResultMessage(call, withRemark(result.text, nudge)));
      ending = giveUp;
    }
    return ending;
  }

  async function workUntilEnding(): Promise<SessionResult> {
    for (let lostReplies = 0; lostReplies < MOST_LOST_REPLIES;) {
      const limit = findLimit();
      if (limit) return { ending: limit, text: '' };
      const isLastTry = lostReplies === MOST_LOST_REPLIES - 1;
      const isCutByServer = ({ truncated, isOverLimit }: RecordedReply): boolean =>
        isLastTry && truncated && !isOverLimit && agent.settings.maxTokens === undefined;
      const reply = await ask(false, isCutByServer);
      if (!reply) return { ending: 'context-limit', text: '' };
      if (reply.isOverLimit) return { ending: 'cost-limit', text: '' };
      if (isCutByServer(reply)) throw new NoReply(CUT_BY_SERVER);
      const { text, toolCalls: calls, truncated } = reply;
      const whyLost = truncated ? CUT_OFF : reply.hasMalformedCall && UNPARSED;
      const isUsableAnswer = !whyLost || (mode === 'read' && text.trim() !== '');
      if (calls.length === 0 && isUsableAnswer) return { ending: 'finished', text };
      const ending = await act(calls, truncated);
      if (ending) return { ending, text: '' };
      lostReplies = whyLost ? lostReplies + 1 : 0;
      if (whyLost && lostReplies < MOST_LOST_REPLIES) await say(whyLost);
    }
    return { ending: 'malformed', text: '' };
  }

  return {
    async work(message) {
      if (message !== undefined) await say(message);
      const result = await workUntilEnding();
      if (mode === 'edit' || result.text.trim() || result.ending === 'context-limit') return result;
      await say(LAST_CALL);
      return { ending: result.ending, text: (await ask(true, ({ text }) => !text.trim()))?.text ?? '' };
    },
  };
}

function withRemark(text: string, remark: string | undefined): string {
  return remark ? `${text}\n\n${remark}` : text;
}
