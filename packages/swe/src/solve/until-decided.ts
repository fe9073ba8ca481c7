import { finishAll, groupBy, hasVerdict, isResolved } from '@swarph/base';
import { type SequentialComparison, compareSequentially, criticalZ, planLooks } from '@swarph/engine';
import { type Solving, solveInstance } from './solve-instance.ts';
import type { Attempt, SolveReport } from './solve-report.ts';

/** Solves the instances look by look, and drops each configuration once it is shown to be beaten. */
export async function solveUntilDecided(
  solving: Solving,
  attempts: readonly Attempt[],
): Promise<SolveReport['stopping']> {
  const { instances, configurations } = solving;
  const looks = planLooks(instances.map((instance) => ({ id: instance.instance_id, instance })));
  const zByLabel = new Map<string, number>();
  let active = configurations;
  let comparison: SequentialComparison = { pairs: [], beaten: [] };

  function compare(): SequentialComparison {
    const open = new Set(attempts.filter((attempt) => !hasVerdict(attempt)).map(({ instance_id }) => instance_id));
    const judged = looks.map((look) => look.filter(({ id }) => !open.has(id)));
    const models = [...groupBy(attempts, ({ configuration }) => configuration)].map(([label, own]) => {
      const distances = new Map(own.map((attempt) => [attempt.instance_id, Number(!isResolved(attempt))]));
      return { label, distances: judged.flat().flatMap(({ id }) => distances.get(id) ?? []) };
    });
    return compareSequentially(judged, models);
  }

  for (const [index, look] of looks.entries()) {
    await finishAll(look.map(({ instance }) => solveInstance(solving, instance, active)));
    for (const { label } of active) zByLabel.set(label, criticalZ(index + 1, looks.length));
    comparison = compare();
    active = active.filter(({ label }) => !comparison.beaten.includes(label));
    if (active.length < 2 || solving.run.caller.stops.causes().length > 0) break;
  }
  return {
    decided: active.length < 2,
    attempts_in_full: instances.length * configurations.length,
    critical_z: Object.fromEntries(zByLabel),
    pairs: comparison.pairs,
  };
}
