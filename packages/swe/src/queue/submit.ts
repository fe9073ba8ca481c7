import { VERSION, hashOf } from '@swarph/base';
import type { Fleet, WorkerRequirements } from '@swarph/queue';
import { NoReply } from '@swarph/runs';
import { cacheGrade, readCachedGrade } from '../grade/grade-cache.ts';
import { type Grade, gradeOf } from '../grade/grade.ts';
import { type EnvironmentOptions, haveImages, testTimeoutSecondsOf } from '../grade/environment.ts';
import type { Instance } from '../instances/index.ts';
import { packInstance } from './send-instance.ts';

export const sandboxFor = (instances: readonly Instance[]): WorkerRequirements['sandbox'] => ({
  hasImages: haveImages(instances),
});

/** As `gradePatch`, on a worker. Verdicts are cached here too, as the next run may meet other workers. */
export function createQueueGrader(
  fleet: Fleet,
  options: EnvironmentOptions,
): (instance: Instance, patch: string) => Promise<Grade> {
  const { home, cache = true } = options;
  const testTimeoutSeconds = testTimeoutSecondsOf(options);
  return async (instance, patch) => {
    if (patch.trim() === '') return gradeOf(instance.instance_id, 'empty');
    const key = hashOf(JSON.stringify([VERSION, fleet.endpoint, instance, patch]));
    const cached = readCachedGrade({ home, cache }, key);
    if (cached) return cached;
    try {
      const { attachment, instance: sent } = packInstance(instance, options);
      const data = { instance: sent, patch, testTimeoutSeconds, cache };
      const grade = await fleet.run<Grade>({ id: `grade-${key}`, kind: 'grade', data, attachment });
      if (grade.outcome !== 'error') await cacheGrade({ home }, key, grade);
      return grade;
    } catch (error) {
      if (!(error instanceof NoReply)) throw error;
      return gradeOf(instance.instance_id, 'error', { fault: 'environment', error: error.message });
    }
  };
}
