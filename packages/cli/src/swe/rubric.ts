import { jsonText, plain, rubricSections } from '@swarph/report';
import { updateRubric } from '@swarph/swe';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG, number } from '../flags.ts';
import { type Outcome, print } from '../output.ts';

interface RubricFlags {
  file: string;
  results: string;
  check?: boolean;
  margin?: number;
  json?: boolean;
}

export function addCommand(swe: Command): void {
  swe
    .command('rubric')
    .description('write the tables of RUBRIC.md from result files, and keep the prose around them')
    .option('--check', 'write nothing, and exit 1 if a table is out of date')
    .option('--results <dir>', 'the folder with the solve.json of each run, under any name', 'benchmarks/results')
    .option('--file <file>', 'the Markdown file to update', 'benchmarks/RUBRIC.md')
    .option('--margin <share>', 'how far behind the best a recommended configuration may be (default: 0.1)', number)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('swe rubric', 'swe rubric --check'))
    .action(asAction(rubric));
}

async function rubric({ json, ...options }: RubricFlags): Promise<Outcome> {
  const { file, check } = options;
  const { stale, rubric: figures } = await updateRubric({ ...options, sectionsOf: rubricSections });
  const isRejected = check && stale.length > 0;
  const errors = isRejected ? [`${file} is stale in: ${stale.join(', ')}. Run the same command without --check.`] : [];
  const done = stale.length > 0 ? `Updated the tables of ${file}: ${stale.join(', ')}.` : `${file} is up to date.`;
  print(json ? jsonText({ version: 1, ok: !isRejected, errors, file, stale, ...figures }) : plain(errors[0] ?? done));
  return isRejected ? 'rejected' : 'passed';
}
