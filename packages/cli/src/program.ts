import { SwarphError, VERSION, codeOf, messageOf } from '@swarph/base';
import { jsonText } from '@swarph/report';
import { Command, CommanderError } from 'commander';
import { type CommandTable, addCommands, examples } from './command.ts';
import { loadDotEnv } from './dot-env.ts';
import { EXIT, type Outcome, complain, print } from './output.ts';

const COMMANDS: CommandTable = {
  bench: () => import('./bench/commands.ts'),
  swe: () => import('./swe/commands.ts'),
  trial: () => import('./repository/trial.ts'),
  swarm: () => import('./repository/swarm.ts'),
  review: () => import('./repository/review.ts'),
  knowledge: () => import('./repository/knowledge.ts'),
  init: () => import('./init/init.ts'),
  view: () => import('./view/view.ts'),
  worker: () => import('./worker/worker.ts'),
  doctor: () => import('./machine/doctor.ts'),
  clean: () => import('./machine/clean.ts'),
};
const LONG_COMMAND_MS = 2000;
const EXIT_CODES = '\n\nExit codes: 0 ran and did not reject; 1 ran and rejected; 2 did not run, or not wholly.';

/** Read from the raw arguments, since the promise of JSON holds for a usage error too. */
function wantsJson(args: readonly string[]): boolean {
  return /\0(--json|--(format|report)[\0=]json)\0/.test(`\0${args.join('\0')}\0`);
}

function fail(error: unknown, args: readonly string[]): Outcome {
  if (error instanceof CommanderError && error.exitCode === 0) return 'passed';
  const isExpected = error instanceof SwarphError || error instanceof CommanderError;
  const detail = process.env.SWARPH_DEBUG && error instanceof Error ? error.stack : messageOf(error);
  const message = isExpected
    ? error.message.replace(/^error: /, '')
    : `a bug in swarph (SWARPH_DEBUG=1 shows where): ${detail}`;
  const hasShownHelp = error instanceof CommanderError && error.code === 'commander.help';
  if (!hasShownHelp) complain(error instanceof CommanderError ? `${message}\nAdd --help to see the usage.` : message);
  if (wantsJson(args)) print(jsonText({ ok: false, errors: [message] }));
  return error instanceof SwarphError && error.isRejection ? 'rejected' : 'not-run';
}

/**
 * V8 lets the heap grow to four times what is live before it collects. Setting a flag slows the loading
 * of Node's own modules, so it waits until the command has proved long.
 */
function limitHeapGrowth(): void {
  const setFlag = (): void => process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=20');
  setTimeout(setFlag, LONG_COMMAND_MS).unref();
}

/** The program with the command that `args` name. If they name none, it has every command but no subcommands. */
export async function createProgram(args: readonly string[]): Promise<Command> {
  const program = new Command('swarph')
    .description('Measure language models, and print only numbers that can be trusted.')
    .version(VERSION)
    .exitOverride()
    .hook('preAction', (_, command) => loadDotEnv(command.opts()))
    .configureOutput({ outputError: () => {} })
    .addHelpText('after', examples('bench validate', 'bench run --pack support_triage') + EXIT_CODES);
  if (args[0] !== '--version') await addCommands(program, COMMANDS, args);
  return program;
}

export async function runProgram(args: string[]): Promise<void> {
  limitHeapGrowth();

  // Node would end with 1, which means "rejected".
  process.on('uncaughtException', (error) => {
    const readerLeft = codeOf(error) === 'EPIPE';
    if (!readerLeft) process.exit(EXIT[fail(error, [])]);
  });
  try {
    const program = await createProgram(args);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = EXIT[fail(error, args)];
  }
}
