import type { LiveOptions } from '@swarph/bench';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Outcome } from './output.ts';
import { EXIT } from './output.ts';

export const PACKS_DIR = ['--packs-dir <dir>', 'the registry (default: ./packs)'] as const;
export const JSON_FLAG = ['--json', 'print one JSON value'] as const;
export const MODEL_LIST = 'id[:backend[:label]], with commas between models';

/** The flags of `withModelFlags`, as commander names them. */
export interface ModelFlags extends Pick<
  LiveOptions,
  'providers' | 'concurrency' | 'repeats' | 'temperature' | 'maxTokens' | 'reasoningEffort' | 'pinProviders' | 'cache'
> {
  timeout?: number;
}

/** Ranges are checked where the option is used, so that the library checks them too. */
export function number(text: string): number {
  if (/^-?(\d+\.?\d*|\.\d+)(e-?\d+)?$/i.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('Write a plain number, such as 4 or 0.5.');
}

export function list(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

/** For commands that ask a pack's questions. */
export function withModelFlags(command: Command): Command {
  return withCallFlags(command)
    .option('--repeats <n>', 'times to ask each task (default: 1)', number)
    .option('--no-cache', 'ask again even where a reply is cached');
}

/** For any command that calls a model. */
export function withCallFlags(
  command: Command,
  concurrency: string = 'calls at once to each backend (default: 8)',
): Command {
  return command
    .optionsGroup('Calling models:')
    .option('--providers <file>', 'a TOML file of your own servers')
    .option('--concurrency <n>', concurrency, number)
    .option('--temperature <t>', "sampling temperature (default: the server's)", number)
    .option('--max-tokens <n>', 'the longest reply, reasoning included', number)
    .addOption(
      new Option('--reasoning-effort <level>', 'for reasoning models').choices([
        'none',
        'minimal',
        'low',
        'medium',
        'high',
        'xhigh',
      ]),
    )
    .option('--pin-providers <list>', "OpenRouter's providers to use, with no fallback", list)
    .option('--timeout <seconds>', 'for one request (default: 900)', number);
}

export function withMoneyFlags(command: Command): Command {
  return command
    .optionsGroup('Money:')
    .option('--dry-run', 'estimate calls, tokens and dollars, and call no model')
    .option('--max-usd <dollars>', 'the most that this command may spend', number)
    .option('--allow-unpriced', 'let --max-usd pass over models with no known price');
}

export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  swarph ${line}`).join('\n')}`;
}

/** An action whose code loads only when its command is chosen, and whose outcome becomes the exit code. */
export function lazily<Arguments extends unknown[]>(
  load: () => Promise<{ default: (...args: Arguments) => Promise<Outcome> }>,
): (...args: Arguments) => Promise<void> {
  return async (...args) => {
    const { default: action } = await load();
    process.exitCode = EXIT[await action(...args)];
  };
}
