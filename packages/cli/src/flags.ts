import type { AnswerOptions } from '@swarph/bench';
import { REASONING_EFFORTS } from '@swarph/models';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { warn } from './output.ts';

export const PACKS_DIR = [
  '--packs-dir <dir>',
  'the registry: the folder of installed packs (default: ./packs)',
] as const;
export const JSON_FLAG = ['--json', 'print the result as JSON'] as const;
export const NOTIFY_FLAG = [
  '--notify',
  'post the outcome to the webhook, Slack, Discord or Telegram set in environment variables',
] as const;
export const MODEL_LIST = 'comma-separated models, each as id[:backend[:label]]';

/** The flags of `withModelFlags`, as commander names them. */
export interface ModelFlags extends Pick<
  AnswerOptions,
  | 'providers'
  | 'concurrency'
  | 'repeats'
  | 'temperature'
  | 'maxTokens'
  | 'reasoningEffort'
  | 'pinProviders'
  | 'cache'
  | 'judge'
  | 'maxUsd'
  | 'allowUnpriced'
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

/** A second list replaces the first. Adding them up would pay for models that a script meant to leave out. */
export function modelList(text: string, earlier?: string): string {
  if (earlier !== undefined) warn(`Only the last list of models is used. For both, write ${earlier},${text}.`);
  return text;
}

/** For a flag that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function effort(text: string): string {
  if (REASONING_EFFORTS.some((known) => known === text)) return text;
  throw new InvalidArgumentError(`Allowed choices are ${REASONING_EFFORTS.join(', ')}.`);
}

interface CallFlagOptions {
  concurrency?: string;
  /** Lets the temperature and the reasoning effort be lists. */
  hasVariants?: boolean;
}

/** For commands that ask a pack's questions. */
export function withModelFlags(command: Command, options?: CallFlagOptions): Command {
  return withCallFlags(command, options)
    .option('--repeats <n>', 'how many times to ask each task (default: 1)', number)
    .option(
      '--judge <model>',
      'a model that decides unsure replies, and text replies that say more than the expected answer',
    )
    .option('--no-cache', 'ask again even where a reply is cached');
}

/** For any command that calls a model. */
export function withCallFlags(
  command: Command,
  { concurrency = 'calls at once to each backend (default: 8)', hasVariants }: CallFlagOptions = {},
): Command {
  const varied = (parse: (text: string) => unknown) => (text: string) =>
    hasVariants ? list(text).map(parse) : parse(text);
  const remark = hasVariants ? '; a list makes a row for each' : '';
  return command
    .optionsGroup('Calling models:')
    .option('--providers <file>', 'a TOML file that defines your own model servers and applications')
    .option('--concurrency <n>', concurrency, number)
    .option('--temperature <t>', `sampling temperature (default: the server's)${remark}`, varied(number))
    .option('--max-tokens <n>', 'token limit for each reply, including reasoning', number)
    .option('--reasoning-effort <level>', `${REASONING_EFFORTS.join(', ')}${remark}`, varied(effort))
    .option('--pin-providers <list>', 'use only these OpenRouter providers, with no fallback', list)
    .option('--timeout <seconds>', 'time limit for one request (default: 900)', number);
}

/** Every report can be a table or JSON. `formats` are the others. */
export function withReportFlags(command: Command, formats: readonly string[]): Command {
  return command
    .addOption(
      new Option('--format, --report <format>', 'how to print the results')
        .choices(['table', 'json', ...formats])
        .default('table'),
    )
    .addOption(new Option('--json', 'the same as --report json').implies({ report: 'json' }));
}

export function withBudgetFlags(command: Command): Command {
  return command
    .optionsGroup('Money:')
    .option('--max-usd <dollars>', 'the most that this command may spend', number)
    .option('--allow-unpriced', 'also run agent programs and models with no known price, which --max-usd cannot cap');
}

export function withMoneyFlags(command: Command): Command {
  return withBudgetFlags(command).option('--dry-run', 'estimate calls, tokens and dollars, and call no model');
}
