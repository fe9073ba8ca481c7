import type { Move } from '../../../../tooling/src/program-server.ts';

export const MOCK_KEY = 'sk-mock-key-of-no-account';
/** 2026-12-26T15:46:40Z. */
export const RESET_SECONDS = 1_798_300_000;

/** How to point one program at a scripted server, and how its model speaks to it. */
export interface Dialect {
  spec: string;
  command: string;
  env(url: string): Record<string, string>;
  /** Files in its home folder. */
  home?: Record<string, unknown>;
  read(path: string): Move;
  write(path: string): Move;
  shell(command: string): Move;
  /** Its name for the tool that runs commands in swarph's sandbox. */
  sandboxTool?: { tool: string; namespace?: string };
  quota: Move;
}

const addFile = (path: string) => `*** Begin Patch\n*** Add File: ${path}\n+new\n*** End Patch\n`;

export const DIALECTS: Record<string, Dialect> = {
  claude: {
    spec: 'claude-sonnet-4-5:claude',
    command: 'claude',
    env: (url) => ({ ANTHROPIC_BASE_URL: url, CLAUDE_CODE_OAUTH_TOKEN: MOCK_KEY, CLAUDE_CODE_MAX_RETRIES: '0' }),
    read: (path) => ({ tool: 'Read', input: { file_path: path } }),
    write: (path) => ({ tool: 'Write', input: { file_path: path, content: 'new\n' } }),
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    sandboxTool: { tool: 'mcp__swarph__bash' },
    quota: {
      status: 429,
      body: { type: 'error', error: { type: 'rate_limit_error', message: 'Rate limited' } },
      headers: {
        'anthropic-ratelimit-unified-status': 'rejected',
        'anthropic-ratelimit-unified-reset': String(RESET_SECONDS),
        'anthropic-ratelimit-unified-representative-claim': 'five_hour',
      },
    },
  },
  codex: {
    spec: 'gpt-5.5:codex',
    command: 'codex',
    env: (url) => ({ CODEX_BASE_URL: `${url}/v1`, CODEX_API_KEY: MOCK_KEY }),
    read: (path) => ({ tool: 'exec_command', input: { cmd: `cat ${path}` } }),
    write: (path) => ({ tool: 'apply_patch', input: addFile(path) }),
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
    sandboxTool: { tool: 'bash', namespace: 'mcp__swarph' },
    quota: {
      status: 429,
      body: { error: { type: 'usage_limit_reached', plan_type: 'plus', resets_at: RESET_SECONDS } },
    },
  },
  'gemini-cli': {
    spec: 'gemini-2.5-pro:gemini-cli',
    command: 'gemini',
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: MOCK_KEY }),
    home: { '.gemini/settings.json': { security: { auth: { selectedType: 'gemini-api-key' } } } },
    read: (path) => ({ tool: 'read_file', input: { file_path: path } }),
    write: (path) => ({ tool: 'write_file', input: { file_path: path, content: 'new\n' } }),
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
    quota: {
      status: 429,
      body: {
        error: {
          code: 429,
          message: 'You exceeded your current quota',
          details: [
            {
              '@type': 'type.googleapis.com/google.rpc.QuotaFailure',
              violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel-FreeTier' }],
            },
          ],
        },
      },
    },
  },
  copilot: {
    spec: 'claude-sonnet-4.5:copilot',
    command: 'copilot',
    env: (url) => ({ COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_OFFLINE: 'true' }),
    read: (path) => ({ tool: 'view', input: { path } }),
    write: (path) => ({ tool: 'create', input: { path, file_text: 'new\n' } }),
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
    quota: { status: 402, body: { error: { message: 'You have no quota', code: 'quota_exceeded' } } },
  },
};
