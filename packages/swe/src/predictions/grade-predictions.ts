import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type OptionsOf, forEachConcurrently, swarphHome, z } from '@swarph/base';
import { queueOptions, withFleet } from '@swarph/queue';
import { type OutFolder, newRunId, openOutFolder, outOptions } from '@swarph/runs';
import { type EnvironmentOptions, chooseTestConcurrency, openEnvironment } from '../grade/environment.ts';
import { gradePatch } from '../grade/grade-patch.ts';
import { type Grade, gradeOf } from '../grade/grade.ts';
import { type GradeSummary, summaryOf } from '../grade/summary.ts';
import { PREDICTIONS_FILE, writeGrade, writePredictions, writeSummary } from '../grade/write-reports.ts';
import type { Instance } from '../instances/instance.ts';
import { readInstances } from '../instances/read-instances.ts';
import { readPredictions } from '../instances/read-predictions.ts';
import { createQueueGrader, sandboxFor } from '../queue/submit.ts';
import { type GradeJob, choosePredictions, predictionChoiceOptions } from './choose-predictions.ts';
import { gradeOfficially } from './official-harness.ts';

/** A grade without its log and report, which are on disk by then. */
export type BriefGrade = Omit<Grade, 'log' | 'report'>;

export const gradeOptions = {
  ...predictionChoiceOptions,
  ...queueOptions,
  ...outOptions,
  /** Default: the first that is installed and suits the instances, and never `none`. */
  sandbox: z.enum(['docker', 'bubblewrap', 'none']),
  /** A virtual or conda environment, or a folder that has one for each instance id. */
  envDir: z.string(),
  /** Holds clones at `OWNER/NAME`. */
  mirror: z.string(),
  /** Accepts every setup command. */
  allowSetup: z.boolean(),
  testTimeoutSeconds: z.number(),
  /** With false, stored grades are not read. */
  cache: z.boolean(),
  concurrency: z.number(),
  /** Has the Python harness grade them. */
  official: z.boolean(),
};

/** With the options that the library does not offer. */
export interface GradeOptions extends OptionsOf<typeof gradeOptions>, Pick<EnvironmentOptions, 'confirmSetup'> {
  onGraded?: (grade: BriefGrade, done: number, total: number) => void;
  onHarnessOutput?: (line: string) => void;
}

export interface Grading {
  summary: GradeSummary;
  grades: BriefGrade[];
  /** Holds the predictions, reports and logs. The default is a new folder under swarph's home. */
  out: string;
}

/** Grades a predictions file, or `gold`. Once interrupted, what is left to do counts as errors. */
export async function gradePredictions(source: string, file: string, options: GradeOptions = {}): Promise<Grading> {
  const { env = process.env } = options;
  const settings = { ...options, env, home: await swarphHome(env), concurrency: chooseTestConcurrency(options) };
  const instances = await readInstances(source, settings);
  const jobs = choosePredictions(instances, file, options);
  const toRun = jobs.filter(({ prediction }) => prediction.model_patch.trim() !== '');
  const continuesRunIn = (folder: string): boolean => gradesAllIn(folder, jobs, file);
  const outFolder = openOutFolder(options, { kind: 'grading', continuesRunIn, inputs: [file] });
  const batch = { instances, jobs, file, outFolder };
  if (options.queue === undefined)
    return gradeAll(batch, await (options.official ? gradeOfficially : gradeNatively)(toRun, settings), settings);

  const needs = { models: null, sandbox: sandboxFor(toRun.map(({ instance }) => instance)) };
  return withFleet({ identity: jobs, needs }, options, async (fleet) => {
    const grade = createQueueGrader(fleet, settings);
    // The workers set the pace, unless the user does.
    const concurrency = options.concurrency ?? Infinity;
    return gradeAll(batch, ({ instance, prediction }) => grade(instance, prediction.model_patch), {
      ...settings,
      concurrency,
    });
  });
}

async function gradeAll(
  {
    instances,
    jobs,
    file,
    outFolder,
  }: { instances: Instance[]; jobs: GradeJob[]; file: string; outFolder?: OutFolder },
  gradeOne: (job: GradeJob) => Promise<Grade>,
  settings: GradeOptions & { home: string; concurrency: number },
): Promise<Grading> {
  outFolder?.removeOtherRun();
  const out = outFolder?.path ?? join(settings.home, 'gradings', newRunId(new Date()));
  const predictions = jobs.map(({ prediction }) => prediction);
  // With --ids, a copy over the input would drop the other predictions.
  if (!isSameFile(file, join(out, PREDICTIONS_FILE))) await writePredictions(out, predictions);

  const finished = new Map<string, BriefGrade>();
  await forEachConcurrently(jobs, settings, async (job) => {
    const { instance_id: id, model_patch: patch } = job.prediction;
    const grade = patch.trim() === '' ? gradeOf(id, 'empty') : await gradeOne(job);
    await writeGrade(out, job.prediction, grade);
    const { log: _log, report: _report, ...brief } = grade;
    finished.set(id, brief);
    settings.onGraded?.(brief, finished.size, jobs.length);
  });

  const grades = predictions.map(
    ({ instance_id: id }) => finished.get(id) ?? gradeOf(id, 'error', { error: 'interrupted' }),
  );
  const summary = summaryOf(instances, grades);
  await writeSummary(out, predictions[0]!.model_name_or_path, summary);
  return { summary, grades, out };
}

async function gradeNatively(
  jobs: readonly GradeJob[],
  options: EnvironmentOptions,
): Promise<(job: GradeJob) => Promise<Grade>> {
  const environment = await openEnvironment(
    options,
    jobs.map(({ instance }) => instance),
  );
  return ({ instance, prediction }) => gradePatch(environment, instance, prediction.model_patch);
}

/** Whether these jobs grade every prediction that the folder holds, or take their predictions from it. */
function gradesAllIn(folder: string, jobs: readonly GradeJob[], file: string): boolean {
  const earlier = join(folder, PREDICTIONS_FILE);
  if (isSameFile(file, earlier)) return true;
  const chosen = new Map(jobs.map(({ prediction }) => [prediction.instance_id, prediction]));
  return readPredictions(earlier).every(({ instance_id, model_name_or_path, model_patch }) => {
    const prediction = chosen.get(instance_id);
    return prediction?.model_name_or_path === model_name_or_path && prediction.model_patch === model_patch;
  });
}

function isSameFile(a: string, b: string): boolean {
  return existsSync(a) && existsSync(b) && realpathSync(a) === realpathSync(b);
}
