// The commands of an agent program. They run in the sandbox, and reach the tools that a model would call.
import type { CommandOutcome, Model, ToolCall } from '@swarph/models';
import { keepFailures } from '../tools/long-output.ts';
import { describeExecution, runScript } from '../tools/shell.ts';
import { callTool } from '../tools/tool.ts';
import type { SessionOptions } from './session.ts';

/** Wide enough to read a file with `cat`. A program cuts its tools' output further, as it sees fit. */
const MOST_OUTPUT_CHARACTERS = 100_000;
/** As `timeout` exits. */
const TIMED_OUT = 124;
/** `swarph-tool NAME 'JSON'`, perhaps after a change of folder, which models add out of habit. */
const TOOL_COMMAND = /^\s*(?:cd \S+ && )?swarph-tool\s+(?<name>\w+)\s*(?:'(?<json>.*)')?\s*$/s;

const PLACES = {
  none:
    "You work on a copy of the repository's files, without its git history or its dependencies. " +
    'Use the tools that you have, whatever others are named here, and do not count on running the code.',
  tool:
    "Your file tools work on a copy of the repository. Swarph's bash tool runs commands on the same files, at another " +
    "path, with the project's dependencies and git history. Give it relative paths.",
  shell:
    "If your shell lacks the project's dependencies, `swarph-exec 'COMMAND'` runs a command where they are installed.",
};

/** Tells a program where it works, and how to run the tests. */
export function describeCommands({ program }: Model, { extraTools = [] }: SessionOptions): string {
  const way = program?.runsCommandsBy;
  if (!way || extraTools.length === 0) return PLACES[way ?? 'none'];
  const tools = extraTools.map(
    ({ name, description, parameters }) => `- ${name}: ${description} ${JSON.stringify(parameters)}`,
  );
  return [PLACES[way], "There, a command that is only `swarph-tool NAME 'JSON'` calls one of these:", ...tools].join(
    '\n',
  );
}

export async function runCommand(
  { toolContext, extraTools = [] }: SessionOptions,
  command: string,
): Promise<CommandOutcome> {
  const call = toolCallOf(command);
  if (call.name !== 'bash') {
    const { text, isMalformed } = await callTool(extraTools, call);
    return { output: text, exitCode: isMalformed ? 2 : 0 };
  }
  const execution = await runScript(toolContext, command);
  const output =
    execution.exitCode === null ? describeExecution(execution, toolContext.commandTimeoutMs) : execution.output;
  return { output: keepFailures(output, MOST_OUTPUT_CHARACTERS), exitCode: execution.exitCode ?? TIMED_OUT };
}

/** The call that a model would have made in the command's place. */
export function toolCallOf(command: string): ToolCall {
  const { name, json = '{}' } = TOOL_COMMAND.exec(command)?.groups ?? {};
  if (name === undefined) return { id: '', name: 'bash', input: { command } };
  try {
    return { id: '', name, input: JSON.parse(json) };
  } catch {
    return { id: '', name, input: json };
  }
}
