import { gradeLine, regradeText } from '@swarph/report';
import { EXPERIMENT, regradePublished } from '@swarph/swe';
import { type Command, Option } from 'commander';
import { type CommandResult, asAction, examples } from '../command.ts';
import { interruptibly } from '../long-work.ts';
import { type Outcome, complain, note, printResult } from '../output.ts';
import { withQueueFlags } from '../queue-flags.ts';
import { instanceOptions } from './flags.ts';
import { type RunFlags, run, withRunFlags } from './run.ts';

/** The defaults that make `swe run` repeat the experiment. */
const PRESET = { instances: 'lite', ids: EXPERIMENT.ids, model: [EXPERIMENT.model], tests: 'visible', confirm: true };

export function addCommand(swe: Command): void {
  const command = swe
    .command('reproduce')
    .description("swe run, preset to OpenSwarm's hybrid experiment on three pylint instances of lite")
    .addOption(
      new Option(
        '--published <dir>',
        "call no model, and regrade OpenSwarm's prediction files in this folder",
      ).conflicts(['model', 'strongModel', 'diagnoseModel', 'tests', 'dryRun']),
    );
  withQueueFlags(withRunFlags(command), ['published']);
  for (const [name, value] of Object.entries(PRESET)) {
    command.options.find((option) => option.attributeName() === name)!.default(value, String(value));
    command.setOptionValueWithSource(name, value, 'default');
  }
  command
    .addHelpText('after', `\nThe strong model is ${EXPERIMENT.strongModel} unless you name one.`)
    .addHelpText(
      'after',
      examples('swe reproduce --max-usd 20', 'swe reproduce --published OpenSwarm/benchmarks/results'),
    )
    .action(asAction(reproduce));
}

function reproduce({ published, ...flags }: RunFlags & { published?: string }): Promise<CommandResult> {
  if (published !== undefined) return regrade(published, flags);
  note(EXPERIMENT.caveat);
  return run({ strongModel: flags.diagnoseModel ?? EXPERIMENT.strongModel, ...flags });
}

async function regrade(folder: string, flags: RunFlags): Promise<Outcome> {
  const options = { ...flags, ...instanceOptions(flags), env: process.env };
  const result = await interruptibly((signal) =>
    regradePublished(folder, { ...options, signal, onGraded: (...progress) => note(gradeLine(...progress)) }),
  );
  printResult(result, flags.report === 'json', regradeText);
  result.errors.forEach(complain);
  if (result.predictions.some(({ agrees }) => agrees === false)) return 'rejected';
  return result.ok ? 'passed' : 'not-run';
}
