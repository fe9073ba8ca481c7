import { join } from 'node:path';
import { at, countAt, listAt, numberAt, textAt } from '../json.ts';
import type { ProgramEnding } from '../model.ts';
import { CLAUDE_VARIABLES, findClaudeRoute } from './claude-route.ts';
import { type Program, type ProgramOutput, flag } from './program.ts';

const TOOLS = { answer: '', read: 'Read,Grep,Glob', edit: 'Read,Grep,Glob,Edit,Write' };

const LIMITS: Record<string, ProgramEnding> = { error_max_turns: 'step-limit', error_max_budget_usd: 'cost-limit' };

export const program: Program = {
  variables: CLAUDE_VARIABLES,
  efforts: ['low', 'medium', 'high', 'xhigh'],
  takesSystem: true,
  takesMcpServer: true,
  withheld: ['.claude', '.mcp.json'],
  howToLogIn: 'Run `claude auth login`, or set ANTHROPIC_API_KEY.',
  findRoute: findClaudeRoute,

  launch({ mode, model, effort, system, maxTurns, maxUsd, route, scratch, mcpServer }) {
    const [systemFile, settingsFile] = [join(scratch, 'system.md'), join(scratch, 'settings.json')];
    return {
      args: [
        '--print',
        '--output-format=stream-json',
        '--verbose',
        '--no-session-persistence',
        // Safe mode would turn our own MCP server off too. The flags below also keep out hooks, skills and instructions.
        ...(mcpServer ? [] : ['--safe-mode']),
        '--strict-mcp-config',
        '--disable-slash-commands',
        // Confines the file tools to the folder, and loads no settings of the user's or the checkout's.
        '--restricted',
        `--settings=${settingsFile}`,
        `--tools=${TOOLS[mode]}`,
        `--permission-mode=${mode === 'edit' ? 'acceptEdits' : 'dontAsk'}`,
        ...flag('mcp-config', mcpServer && JSON.stringify({ mcpServers: { swarph: { command: mcpServer.command } } })),
        ...flag('allowedTools', mcpServer && 'mcp__swarph__bash'),
        ...flag('model', model),
        ...flag('effort', effort),
        ...flag('max-turns', maxTurns),
        ...flag('max-budget-usd', maxUsd),
        ...flag('system-prompt-file', system === undefined ? undefined : systemFile),
      ],
      env: {
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
        CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
        MCP_TOOL_TIMEOUT: mcpServer && String(Math.ceil(mcpServer.timeoutMs)),
        // Otherwise `@path` in a prompt attaches that file, and notes on the machine precede a question.
        CLAUDE_CODE_DISABLE_ATTACHMENTS: mode === 'answer' ? '1' : undefined,
      },
      files: { [systemFile]: system ?? '', [settingsFile]: JSON.stringify(route.settings) },
    };
  },

  reader(output) {
    let lastReplyId: unknown;
    let resetAt: Date | undefined;
    return (event) => {
      const type = textAt(event, 'type');
      // The program words its own errors as replies of a model called `<synthetic>`.
      if (type === 'assistant' && at(event, 'message', 'model') !== '<synthetic>') {
        // Each block of one reply is an event of its own.
        if (at(event, 'message', 'id') !== lastReplyId) output.turns += 1;
        lastReplyId = at(event, 'message', 'id');
        output.model = textAt(event, 'message', 'model');
        output.toolCalls += listAt(event, 'message', 'content').filter(isToolCall).length;
      } else if (type === 'rate_limit_event') {
        resetAt = resetTimeIn(at(event, 'rate_limit_info'));
      } else if (type === 'result') {
        readResult(output, event, resetAt);
      }
    };
  },
};

function isToolCall(block: unknown): boolean {
  return at(block, 'type') === 'tool_use';
}

function resetTimeIn(limit: unknown): Date | undefined {
  const seconds = numberAt(limit, 'resetsAt');
  return at(limit, 'status') === 'rejected' && seconds ? new Date(seconds * 1000) : undefined;
}

function readResult(output: ProgramOutput, result: unknown, resetAt: Date | undefined): void {
  const text = textAt(result, 'result');
  const limit = LIMITS[textAt(result, 'subtype') ?? ''];
  // After a failed request `subtype` is still `success`, so only `is_error` tells.
  if (!limit && (at(result, 'is_error') === true || text === undefined)) {
    const message = text ?? listAt(result, 'errors').join(' ');
    output.failure = { message, status: numberAt(result, 'api_error_status'), resetAt };
  } else if (at(result, 'num_turns') === 0) {
    output.failure = { message: `it answered without the model: ${text}` };
  } else {
    output.ending = limit ?? 'finished';
    output.text = text ?? '';
  }

  const usage = at(result, 'usage');
  const cache = {
    read: countAt(usage, 'cache_read_input_tokens'),
    written: countAt(usage, 'cache_creation_input_tokens'),
  };
  const tokensThought = countAt(usage, 'output_tokens_details', 'thinking_tokens');
  output.truncated = at(result, 'stop_reason') === 'max_tokens';
  output.costUsd = numberAt(result, 'total_cost_usd');
  output.usage = {
    tokensIn: countAt(usage, 'input_tokens') + cache.read + cache.written,
    cache,
    tokensThought,
    tokensOut: countAt(usage, 'output_tokens') - tokensThought,
  };
}
