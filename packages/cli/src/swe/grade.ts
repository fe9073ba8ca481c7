import { SwarphError } from '@swarph/base';
import { gradeLine, gradedLogText, gradingText, jsonText } from '@swarph/report';
import { type GradeOptions, gradeLogFile, gradePredictions } from '@swarph/swe';
import { type Command, Option } from 'commander';
import { type CommandResult, asAction, examples } from '../command.ts';
import { JSON_FLAG } from '../flags.ts';
import { interruptibly } from '../long-work.ts';
import { type Outcome, complain, note, paint, print } from '../output.ts';
import { withQueueFlags } from '../queue-flags.ts';
import { type InstanceFlags, TEST_CONCURRENCY, instanceOptions, withInstanceFlags } from './flags.ts';

const MOST_ERRORS_SHOWN = 20;

interface GradeFlags
  extends InstanceFlags, Pick<GradeOptions, 'model' | 'out' | 'force' | 'concurrency' | 'cache' | 'official'> {
  predictions?: string;
  log?: string;
  json?: boolean;
}

export function addCommand(swe: Command): void {
  const command = swe
    .command('grade')
    .description('run the hidden tests on patches, by the rules of the official harness')
    .option('--predictions <file>', "the patches, as JSON or JSON lines; or gold, for the instances' reference fixes")
    .addOption(new Option('--log <file>', 'grade an existing test log').conflicts(['predictions', 'official', 'out']))
    .option('--model <name>', "only this model's predictions")
    .option('--out <dir>', "the folder for reports and logs (default: a new folder in swarph's home)")
    .option('--force', 'replace another run in the --out folder')
    .option(...TEST_CONCURRENCY)
    .option('--no-cache', 'run the tests again even where a verdict is cached')
    .option('--official', "grade with SWE-bench's official Python harness, in Docker")
    .option(...JSON_FLAG);
  withQueueFlags(withInstanceFlags(command), ['log', 'official'])
    .addHelpText(
      'after',
      examples(
        'swe grade --instances ladder --predictions gold',
        'swe grade --instances lite --predictions predictions.jsonl --out graded',
        'swe grade --instances lite --ids sympy__sympy-24152 --log test_output.txt',
      ),
    )
    .action(asAction(grade));
}

async function grade(flags: GradeFlags): Promise<CommandResult> {
  const { env: _envDir, instances, predictions, log, json, ...options } = flags;
  if (log !== undefined) return gradeOneLog(log, flags);
  if (predictions === undefined)
    throw new SwarphError('say what to grade: --predictions FILE, --predictions gold or --log FILE.');

  const grading = await interruptibly((signal) =>
    gradePredictions(instances, predictions, {
      ...options,
      ...instanceOptions(flags),
      signal,
      onGraded: (...progress) => note(gradeLine(...progress)),
      onHarnessOutput: note,
    }),
  );
  print(json ? jsonText(grading.summary) : gradingText(grading, paint));
  note(`Reports and logs are in ${grading.out}`);
  const { ok, errors, resolved_instances, submitted_instances } = grading.summary;
  const summary = `${resolved_instances} of ${submitted_instances} resolved`;
  if (ok) return { outcome: 'passed', summary };
  errors.slice(0, MOST_ERRORS_SHOWN).forEach(complain);
  if (errors.length > MOST_ERRORS_SHOWN) note(`The summary in that folder lists all ${errors.length} errors.`);
  note(`Verdicts are kept: the same command${flags.cache ? '' : ' without --no-cache'} grades only what has none.`);
  return { outcome: 'not-run', summary };
}

async function gradeOneLog(log: string, { instances, ids, json }: GradeFlags): Promise<Outcome> {
  const graded = await gradeLogFile(instances, log, { ids });
  print(json ? jsonText({ [graded.instance_id]: graded.report }) : gradedLogText(graded, paint));
  if (graded.flaw === null) return 'passed';
  complain(
    `${log}: ${graded.flaw}. The official report calls that unresolved, but a broken environment looks the same.`,
  );
  return 'not-run';
}
