import { findProductCode, isTestPath, openTree } from '@swarph/agent';
import { SwarphError } from '@swarph/base';
import { applyPatch, findShortage, parsePatchFiles, withWorkspace } from '@swarph/workspace';
import type { Instance } from '../instances/instance.ts';
import { listBrokenTests, controlPatchOf, findDoubt } from './control.ts';
import { cacheGrade, gradeKey, readCachedGrade } from './grade-cache.ts';
import { type Grade, gradeOf } from './grade.ts';
import { type GradingEnvironment, openWorkspace } from './environment.ts';
import { runHiddenTests } from './run-hidden-tests.ts';
import { auditResolved } from './suspect/audit.ts';

/** Control runs of this process, failed ones too, so that many patches for one instance share one. */
const controlRuns = new WeakMap<GradingEnvironment, Map<string, Promise<Grade>>>();

/**
 * The official verdict on a patch, checked against a control run, with any reasons to distrust it. Verdicts are
 * cached by content and errors are not. It throws only when interrupted, or when the cache cannot be written.
 */
export async function gradePatch(environment: GradingEnvironment, instance: Instance, patch: string): Promise<Grade> {
  if (patch.trim() === '') return gradeOf(instance.instance_id, 'empty');
  let key: string;
  try {
    key = gradeKey(environment, instance, patch);
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return gradeOf(instance.instance_id, 'error', { fault: 'environment', error: error.message });
  }
  const cached = readCachedGrade(environment, key);
  if (cached && !(cached.outcome === 'unresolved' && findShortage(cached.log))) return cached;

  const grade = await gradeUncached(environment, instance, patch);
  if (grade.outcome !== 'error') await cacheGrade(environment, key, grade);
  return grade;
}

async function gradeUncached(environment: GradingEnvironment, instance: Instance, patch: string): Promise<Grade> {
  const control = (): Promise<Grade> => controlRun(environment, instance);
  const runWith = (other: string): Promise<Grade> =>
    other === controlPatchOf(instance) ? control() : runHiddenTests(environment, instance, other);

  const run = await runWith(patch);
  if (run.outcome === 'resolved') {
    const listProductCode = (): Promise<Set<string>> => findProductCodeIn(environment, instance, patch);
    return { ...run, ...(await auditResolved({ instance, patch, run, runWith, listProductCode })) };
  }
  if (run.fault === 'environment' || run.fault === 'does-not-apply') return run;
  const checked = await control();
  // A hang or a flood of output is the patch's doing only where the control has none.
  if (run.outcome === 'error') return checked.outcome === 'error' ? { ...run, fault: 'environment' } : run;
  const shortage = findShortage(run.log);
  // Tests that print the same with a patch that resolves are only testing such a fault.
  if (shortage && !(checked.outcome === 'resolved' && shortage.sign.test(checked.log))) {
    const isControlShort = checked.outcome === 'error' || shortage.sign.test(checked.log);
    const fault = shortage.isLimit && !isControlShort ? 'limit' : 'environment';
    return gradeOf(instance.instance_id, 'error', {
      fault,
      error: `the tests ${shortage.cause}.`,
      log: run.log,
      seconds: run.seconds,
    });
  }
  const doubt = findDoubt(instance, run, checked);
  if (doubt === undefined) return run;
  return gradeOf(instance.instance_id, 'error', {
    fault: 'environment',
    error: doubt,
    log: run.log,
    seconds: run.seconds,
  });
}

async function findProductCodeIn(
  environment: GradingEnvironment,
  instance: Instance,
  patch: string,
): Promise<Set<string>> {
  const files = parsePatchFiles(patch);
  if (!files.some(({ path }) => isTestPath(path))) return new Set();
  try {
    return await withWorkspace(openWorkspace(environment, instance), async (workspace) => {
      await applyPatch(workspace, patch);
      return findProductCode(openTree(workspace), files);
    });
  } catch (error) {
    if (environment.signal?.aborted || !(error instanceof SwarphError)) throw error;
    // With no checkout to look in, the patch stays suspect.
    return new Set();
  }
}

async function controlRun(environment: GradingEnvironment, instance: Instance): Promise<Grade> {
  const patch = controlPatchOf(instance);
  const key = `control-${gradeKey(environment, instance, patch)}`;
  const runs = controlRuns.get(environment) ?? new Map<string, Promise<Grade>>();
  controlRuns.set(environment, runs);
  const known = runs.get(key) ?? readCachedGrade(environment, key);
  if (known) return known;

  const running = runHiddenTests(environment, instance, patch);
  runs.set(key, running);
  const run = await running;
  const isSound = run.outcome !== 'error' && listBrokenTests(instance, run).length === 0;
  if (isSound) await cacheGrade(environment, key, run);
  // A checkout that could not be made is tried again, and a log that the cache holds need not stay in memory.
  if (run.fault === 'environment' || (isSound && environment.cache)) runs.delete(key);
  return run;
}
