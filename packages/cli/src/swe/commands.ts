import { EXAMPLE_MODELS } from '@swarph/models';
import type { Command } from 'commander';
import { type CommandTable, addCommands, examples } from '../command.ts';

const COMMANDS: CommandTable = {
  run: () => import('./run.ts'),
  grade: () => import('./grade.ts'),
  validate: () => import('./validate.ts'),
  compare: () => import('./compare.ts'),
  rubric: () => import('./rubric.ts'),
  reproduce: () => import('./reproduce.ts'),
  mine: () => import('./mine.ts'),
};

export async function addCommand(program: Command, args?: readonly string[]): Promise<void> {
  const swe = program
    .command('swe')
    .description('solve and grade real bugs in real repositories, as SWE-bench does')
    .addHelpText(
      'after',
      examples(
        'swe grade --instances ladder --predictions gold',
        `swe run --instances ladder --model ${EXAMPLE_MODELS.cheap}`,
      ),
    );
  if (args) await addCommands(swe, COMMANDS, args);
}
