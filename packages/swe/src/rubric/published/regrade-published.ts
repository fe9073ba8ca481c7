import { join } from 'node:path';
import {
  SwarphError,
  VERSION,
  forEachConcurrently,
  groupBy,
  hashOf,
  listSome,
  swarphHome,
  writeJsonFile,
} from '@swarph/base';
import { openOutFolder } from '@swarph/runs';
import { chooseTestConcurrency } from '../../grade/environment.ts';
import { gradePatch, openEnvironment } from '../../grade/index.ts';
import { readInstances } from '../../instances/index.ts';
import type { BriefGrade, GradeOptions } from '../../predictions/grade-predictions.ts';
import { EXPERIMENT } from './experiment.ts';
import { type PublishedPrediction, readPublished } from './read-published.ts';
import { REGRADE_FILE, type Regrade, type RegradedPrediction, regradeFormat } from './regrade.ts';

export interface RegradeOptions extends Omit<GradeOptions, 'model' | 'official' | 'onHarnessOutput'> {
  /** A file, `lite` or `ladder`. */
  instances: string;
}

const keyOf = ({ instance_id, model_patch }: PublishedPrediction): string => `${instance_id} ${hashOf(model_patch)}`;

/** Grades the predictions that OpenSwarm published, and sets each verdict beside theirs. It calls no model. */
export async function regradePublished(folder: string, options: RegradeOptions): Promise<Regrade> {
  const { env = process.env, ids = EXPERIMENT.ids } = options;
  const startedAt = new Date();
  const settings = { ...options, env, ids, home: await swarphHome(env), concurrency: chooseTestConcurrency(options) };
  const published = readPublished(folder);
  const instances = await readInstances(options.instances, settings);
  const chosen = published.filter(({ instance_id }) => ids.includes(instance_id));
  if (chosen.length === 0)
    throw new SwarphError(`${folder} has no prediction for ${listSome(ids)}. Choose with --ids.`);

  const isRegraded = ({ instance_id, patch_hash, outcome }: RegradedPrediction): boolean =>
    outcome === 'skipped' || chosen.some((prediction) => keyOf(prediction) === `${instance_id} ${patch_hash}`);
  const out = openOutFolder(options, {
    kind: 'regrade',
    continuesRunIn: (earlier) => regradeFormat.read(join(earlier, REGRADE_FILE)).predictions.every(isRegraded),
  });

  const environment = await openEnvironment(settings, instances);
  const distinct = [...groupBy(chosen, keyOf)];
  const grades = new Map<string, BriefGrade>();
  await forEachConcurrently(distinct, settings, async ([key, [prediction]]) => {
    const instance = instances.find(({ instance_id }) => instance_id === prediction!.instance_id)!;
    const { log: _log, report: _report, ...grade } = await gradePatch(environment, instance, prediction!.model_patch);
    grades.set(key, grade);
    options.onGraded?.(grade, grades.size, distinct.length);
  });

  const predictions = published.map((prediction) =>
    rowOf(prediction, ids.includes(prediction.instance_id) ? (grades.get(keyOf(prediction)) ?? INTERRUPTED) : SKIPPED),
  );
  const errors = errorsIn([...grades.values()], distinct.length);
  const regrade: Regrade = {
    version: regradeFormat.version,
    swarph_version: VERSION,
    started_at: startedAt.toISOString(),
    ok: errors.length === 0 && predictions.every(({ agrees }) => agrees !== false),
    errors,
    sandbox: environment.sandbox.name,
    predictions,
  };
  if (out) await writeJsonFile(join(out.path, REGRADE_FILE), regrade);
  return regrade;
}

interface Ours {
  outcome: RegradedPrediction['outcome'];
  suspect: readonly string[];
}

const INTERRUPTED: Ours = { outcome: 'error', suspect: [] };
const SKIPPED: Ours = { outcome: 'skipped', suspect: [] };

function rowOf(prediction: PublishedPrediction, { outcome, suspect }: Ours): RegradedPrediction {
  const { file, instance_id, model_patch, published, published_in } = prediction;
  const isComparable = published !== null && outcome !== 'error' && outcome !== 'skipped';
  return {
    file,
    instance_id,
    patch_hash: hashOf(model_patch),
    published,
    published_in,
    outcome,
    agrees: isComparable ? outcome === published : null,
    suspect: suspect.length > 0,
  };
}

/** Each cause once, since a broken environment strikes every patch of an instance alike. */
function errorsIn(grades: readonly BriefGrade[], expected: number): string[] {
  const failed = grades.filter(({ outcome }) => outcome === 'error');
  const causes = new Set(failed.map(({ instance_id, error }) => `${instance_id}: ${error}`));
  return grades.length < expected ? [...causes, 'interrupted'] : [...causes];
}
