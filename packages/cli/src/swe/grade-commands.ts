import { type Command, Option } from 'commander';
import { JSON_FLAG, examples, lazily, number } from '../flags.ts';
import { withQueueFlags } from '../queue-flags.ts';
import { withInstanceFlags } from './flags.ts';

const CONCURRENCY = ['--concurrency <n>', 'instances at once (default: the cores, up to 8)', number] as const;

export function addGradeCommands(swe: Command): void {
  const grade = swe
    .command('grade')
    .description('run the hidden tests on patches, by the rules of the official harness')
    .option('--predictions <file>', "the patches, as JSON or JSON lines; or gold, for the instances' own")
    .addOption(
      new Option('--log <file>', 'grade a test log that exists already').conflicts(['predictions', 'official', 'out']),
    )
    .option('--model <name>', "only this model's predictions")
    .option('--out <dir>', "for the reports and logs (default: a new folder in swarph's home)")
    .option('--force', 'replace another run in the --out folder')
    .option(...CONCURRENCY)
    .option('--no-cache', 'run the tests again even where a verdict is cached')
    .option('--official', 'have the Python harness grade them, in Docker')
    .option(...JSON_FLAG);
  withQueueFlags(withInstanceFlags(grade), ['log', 'official'])
    .addHelpText(
      'after',
      examples(
        'swe grade --instances ladder --predictions gold',
        'swe grade --instances lite --predictions predictions.jsonl --out graded',
        'swe grade --instances lite --ids sympy__sympy-24152 --log test_output.txt',
      ),
    )
    .action(lazily(() => import('./grade.ts')));

  const validate = swe
    .command('validate')
    .description('check instances: their schema, fixes leaked in issues, and with --execute their tests')
    .option('--execute', 'check that gold resolves, that no patch does not, and that runs agree')
    .option('--repeats <n>', 'runs of each, for --execute (default: 2)', number)
    .option('--strict', 'reject on a warning')
    .option(...CONCURRENCY)
    .option(...JSON_FLAG);
  withInstanceFlags(validate)
    .addHelpText('after', examples('swe validate --instances lite', 'swe validate --instances bugs.jsonl --execute'))
    .action(lazily(() => import('./validate.ts')));
}
