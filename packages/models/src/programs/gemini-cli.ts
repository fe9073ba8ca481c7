import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { readTextFile } from '@swarph/base';
import { at, countAt, textAt } from '../json.ts';
import { type Job, type Program, type ProgramOutput, flag } from './program.ts';
import { DIRECT, existingFiles, pickVariables, projectFolders, refuseOtherRoute } from './route.ts';

const READING = ['read_file', 'list_directory', 'glob', 'grep_search'];
const TOOLS = { answer: [], read: READING, edit: [...READING, 'write_file', 'replace'] };

const ROUTE_VARIABLES = /^GOOGLE_(GENAI_USE_\w+|\w+_BASE_URL)$/;

/** Only its dump of the exception has it. */
const HTTP_STATUS = /^ +(?:status|code): (\d{3})\b/m;

export const program: Program = {
  variables: /^(GEMINI_(API_KEY|CLI_HOME)|GOOGLE_(API_KEY|APPLICATION_CREDENTIALS|(CLOUD|GEMINI|GENAI|VERTEX)_\w+))$/,
  efforts: [],
  takesSystem: true,
  withheld: ['.gemini', '.agents', 'GEMINI.md'],
  howToLogIn: 'Run `gemini` once to sign in, or set GEMINI_API_KEY.',

  // It keeps the user's settings. Only the first `.env` file that it would find is lost.
  findRoute(env, cwd) {
    const home = env.GEMINI_CLI_HOME || env.HOME;
    const folders = [...projectFolders(cwd), ...(home ? [home] : [])];
    const [file] = existingFiles(folders.flatMap((folder) => [join(folder, '.gemini', '.env'), join(folder, '.env')]));
    if (!file) return DIRECT;
    const wanted = pickVariables(parseEnv(readTextFile(file, 1)), ROUTE_VARIABLES);
    // The shell wins over the file, as it does in Gemini CLI.
    refuseOtherRoute('Gemini CLI', file, { ...wanted, ...pickVariables(env, ROUTE_VARIABLES) }, env);
    return DIRECT;
  },

  launch(job) {
    const { mode, model, system, folder, scratch } = job;
    const [systemFile, policyFile] = [join(scratch, 'system.md'), join(scratch, 'policy.toml')];
    return {
      args: [
        '--output-format=stream-json',
        // It will not run in a folder that it does not trust. So the settings that it finds there are ours.
        '--skip-trust',
        '--approval-mode=default',
        // Its plan mode is not read-only: the model may leave it.
        `--policy=${policyFile}`,
        '--extensions=none',
        '--allowed-mcp-server-names=none',
        ...flag('model', model),
      ],
      env: { GEMINI_CLI_NO_RELAUNCH: 'true', GEMINI_SYSTEM_MD: system === undefined ? undefined : systemFile },
      files: {
        [systemFile]: system ?? '',
        [policyFile]: policyFor(TOOLS[mode]),
        [join(folder, '.gemini', 'settings.json')]: JSON.stringify(settingsFor(job)),
        // It loads the first such file that it finds on the way up from its folder.
        [join(folder, '.gemini', '.env')]: '',
      },
    };
  },

  reader(output) {
    let isModelsTurn = true;
    return (event) => {
      const type = textAt(event, 'type');
      const isWords = type === 'message' && at(event, 'role') === 'assistant';
      if (isModelsTurn && (isWords || type === 'tool_use')) {
        output.turns += 1;
        output.text = '';
        isModelsTurn = false;
      }
      if (isWords) output.text += textAt(event, 'content') ?? '';
      else if (type === 'init') output.model = textAt(event, 'model');
      else if (type === 'tool_use') output.toolCalls += 1;
      else if (type === 'tool_result') isModelsTurn = true;
      else if (type === 'error') readError(output, event);
      else if (type === 'result') readResult(output, event);
    };
  },

  readRest({ failure }, { stderr }) {
    if (failure) failure.status = Number(HTTP_STATUS.exec(stderr)?.[1]) || undefined;
  },
};

function policyFor(tools: readonly string[]): string {
  const rule = (name: string, decision: string, priority: number): string =>
    `[[rule]]\ntoolName = "${name}"\ndecision = "${decision}"\npriority = ${priority}\n`;
  return [rule('*', 'deny', 998), ...tools.map((name) => rule(name, 'allow', 999))].join('\n');
}

/** They outrank the user's own. */
function settingsFor({ mode, maxTurns }: Job): object {
  return {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    model: { maxSessionTurns: maxTurns },
    context: { includeDirectoryTree: mode !== 'answer' },
    hooksConfig: { enabled: false },
    skills: { enabled: false },
    experimental: { enableAgents: false },
    ide: { enabled: false },
  };
}

function readError(output: ProgramOutput, event: unknown): void {
  const message = textAt(event, 'message') ?? '';
  if (message.startsWith('Loop detected')) output.ending = 'repeating';
  else if (at(event, 'severity') === 'error') output.failure = { message };
}

function readResult(output: ProgramOutput, result: unknown): void {
  const message = textAt(result, 'error', 'message') ?? output.failure?.message ?? '';
  output.failure = undefined;
  if (at(result, 'status') === 'success') output.ending ??= 'finished';
  else if (at(result, 'error', 'type') === 'FatalTurnLimitedError') output.ending = 'step-limit';
  else output.failure = { message };

  const stats = at(result, 'stats');
  const [tokensIn, tokensOut] = [countAt(stats, 'input_tokens'), countAt(stats, 'output_tokens')];
  // Thought tokens show only in the total.
  const tokensThought = Math.max(0, countAt(stats, 'total_tokens') - tokensIn - tokensOut);
  output.usage = { tokensIn, cache: { read: countAt(stats, 'cached'), written: 0 }, tokensThought, tokensOut };
}
