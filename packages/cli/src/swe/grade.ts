import type { CommandResult } from '../flags.ts';

import { SwarphError } from '@swarph/base';
import { gradeLine, gradedLogText, gradingText, jsonText } from '@swarph/report';
import { type GradeOptions, gradeLogFile, gradePredictions } from '@swarph/swe';
import { interruptibly } from '../long-work.ts';
import { type Outcome, complain, note, paint, print } from '../output.ts';
import { type InstanceFlags, instanceOptions } from './flags.ts';

const MOST_ERRORS_SHOWN = 20;

interface GradeFlags extends InstanceFlags, Pick<GradeOptions, 'model' | 'out' | 'concurrency' | 'cache' | 'official'> {
  predictions?: string;
  log?: string;
  json?: boolean;
}

export default async function grade(flags: GradeFlags): Promise<CommandResult> {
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
