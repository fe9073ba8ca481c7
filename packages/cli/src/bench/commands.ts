import { EXAMPLE_MODELS } from '@swarph/models';
import type { Command } from 'commander';
import { type CommandTable, addCommands, examples } from '../command.ts';

const COMMANDS: CommandTable = {
  validate: () => import('./validate.ts'),
  add: () => import('./add.ts'),
  run: () => import('./run.ts'),
  import: () => import('./import.ts'),
  audit: () => import('./audit.ts'),
  diff: () => import('./diff.ts'),
  list: () => import('./list.ts'),
  runs: () => import('./runs.ts'),
  prices: () => import('./prices.ts'),
};

export async function addCommand(program: Command, args?: readonly string[]): Promise<void> {
  const bench = program
    .command('bench')
    .description('validate, install and run packs of questions with known answers')
    .addHelpText(
      'after',
      examples(
        'bench validate my_pack.json',
        'bench add my_pack.json',
        `bench run --pack my_pack --models ${EXAMPLE_MODELS.cheap}`,
      ),
    );
  if (args) await addCommands(bench, COMMANDS, args);
}
