import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { toInlineToml } from '../backends/toml.ts';
import { at, countAt, textAt } from '../json.ts';
import { findCodexRoute } from './codex-route.ts';
import { type Job, type Program, type ProgramFailure, type ProgramOutput, flag } from './program.ts';

/** Tools beyond the shell and the editor, code that runs outside the sandbox, and retrying for ever. */
const FEATURES_OFF = [
  'apps',
  'browser_use',
  'computer_use',
  'goals',
  'hooks',
  'image_generation',
  'memories',
  'multi_agent',
  'plugins',
  'shell_snapshot',
  'unbounded_connection_retries',
  'view_image',
];

const SETTINGS = [
  'approval_policy=never',
  'web_search=disabled',
  'analytics.enabled=false',
  'check_for_update_on_startup=false',
  'project_doc_max_bytes=0',
  'skills.include_instructions=false',
  'tools.experimental_request_user_input.enabled=false',
  // Commands do not see its key.
  'shell_environment_policy.inherit=core',
  'shell_environment_policy.set.PYTHONDONTWRITEBYTECODE="1"',
  ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
];

const ANSWER_SETTINGS = [
  'features.shell_tool=false',
  'include_environment_context=false',
  'include_permissions_instructions=false',
];

const TOOL_ITEMS = new Set(['command_execution', 'file_change', 'mcp_tool_call', 'web_search']);

/** npm puts the launcher and the real binary in two packages of one scope. */
const NPM_SCOPE = /^.*?\/node_modules\/(@openai|\.pnpm)(?=\/)/;
/** As in `try again at Dec 26th, 2026 3:46 PM`, in local time. Today's date is left out. */
const RESET_TIME = /try again at (?:(?<day>\w+ \d+)\w\w(?<year>, \d{4}) )?(?<time>\d+:\d\d [AP]M)/i;
const HTTP_STATUS = /status:? (\d{3})\b/;

export const program: Program = {
  variables: /^CODEX_(API_KEY|HOME|CA_CERTIFICATE)$/,
  efforts: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh'],
  takesSystem: true,
  takesMcpServer: true,
  withheld: ['.codex', '.agents'],
  howToLogIn: 'Run `codex login`, or set CODEX_API_KEY.',
  findRoute: findCodexRoute,

  launch(job) {
    const { mode, model, effort, system, scratch, env, route } = job;
    const systemFile = join(scratch, 'system.md');
    const settings = [
      ...Object.entries(route.settings).flatMap(([name, value]) => setting(name, value)),
      ...SETTINGS,
      ...sandboxSettings(job),
      ...commandSettings(job),
      ...(mode === 'answer' ? ANSWER_SETTINGS : []),
      ...setting('model_instructions_file', system === undefined ? undefined : systemFile),
      ...setting('model_reasoning_effort', effort),
      ...setting('openai_base_url', env.CODEX_BASE_URL?.trim()),
    ];
    const isolation = ['--ephemeral', '--ignore-user-config', '--ignore-rules', '--skip-git-repo-check'];
    return {
      args: ['exec', '--json', ...isolation, ...flag('model', model), ...asFlags(settings), '-'],
      // It refuses a file with no words in it.
      files: { [systemFile]: system?.trim() ? system : 'Reply to the user.' },
      // Where its sandbox cannot start, every command fails, and the model would get the blame.
      probe: mode === 'answer' ? undefined : ['sandbox', ...asFlags(sandboxSettings(job)), '--', 'true'],
    };
  },

  reader: (output) => (event) => {
    const type = textAt(event, 'type');
    if (type === 'item.completed') readItem(output, at(event, 'item'));
    else if (type === 'turn.failed') output.failure = failureOf(textAt(event, 'error', 'message') ?? '');
    else if (type === 'turn.completed') readUsage(output, at(event, 'usage'));
  },
};

function setting(name: string, value: unknown): string[] {
  return value ? [`${name}=${toInlineToml(value)}`] : [];
}

function asFlags(settings: readonly string[]): string[] {
  return settings.flatMap((assignment) => ['-c', assignment]);
}

/** Its own shell has none of the project's dependencies, so ours takes its place. */
function commandSettings({ mcpServer }: Job): string[] {
  if (!mcpServer) return [];
  const { command, timeoutMs } = mcpServer;
  const server = {
    command,
    required: true,
    tool_timeout_sec: Math.ceil(timeoutMs / 1000),
    default_tools_approval_mode: 'approve',
  };
  return ['features.shell_tool=false', ...setting('mcp_servers.swarph', server)];
}

/**
 * Its built-in sandbox modes can read the whole disk. This one sees the system's folders, its own binary and the copy.
 */
function sandboxSettings({ mode, executable }: Job): string[] {
  const binary = realpathSync(executable);
  const installed = JSON.stringify(NPM_SCOPE.exec(binary)?.[0] ?? binary);
  const access = mode === 'edit' ? 'write' : 'read';
  return [
    'default_permissions=swarph',
    `permissions.swarph.filesystem={":minimal"="read",${installed}="read",":workspace_roots"="${access}"}`,
  ];
}

/** It does not report the model's replies, so each tool call counts as one, and so does the end. */
function readItem(output: ProgramOutput, item: unknown): void {
  const type = textAt(item, 'type') ?? '';
  if (type === 'agent_message') output.text = textAt(item, 'text') ?? '';
  if (!TOOL_ITEMS.has(type)) return;
  output.toolCalls += 1;
  output.turns += 1;
}

function readUsage(output: ProgramOutput, usage: unknown): void {
  const tokensThought = countAt(usage, 'reasoning_output_tokens');
  output.ending = 'finished';
  output.turns += 1;
  output.usage = {
    tokensIn: countAt(usage, 'input_tokens'),
    cache: { read: countAt(usage, 'cached_input_tokens'), written: countAt(usage, 'cache_write_input_tokens') },
    tokensThought,
    tokensOut: countAt(usage, 'output_tokens') - tokensThought,
  };
}

function failureOf(message: string): ProgramFailure {
  const { day, year, time } = RESET_TIME.exec(message)?.groups ?? {};
  const date = day ? day + year : new Date().toDateString();
  return {
    message,
    status: Number(HTTP_STATUS.exec(message)?.[1]) || undefined,
    resetAt: time ? new Date(`${date} ${time}`) : undefined,
  };
}
