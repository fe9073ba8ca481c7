import { counted } from '@swarph/base';
import { type Pack, TASK_TYPES, hasPartialCredit } from '@swarph/engine';
import type { PackFinding } from '../finding.ts';
import { trivialBaselines } from './baselines.ts';
import { scoreWords } from './score-words.ts';
import { type Slice, slicesOf, weightedMean } from './slices.ts';

/** On fewer tasks some constant does well by luck, since it is picked after seeing the keys. */
const FEWEST_TASKS = 10;
/** A task type with less of the pack's weight moves the board too little for a warning. */
const SMALLEST_SHARE = 0.2;

/** Judges each task type by itself, so that a weak one cannot hide behind the others. */
export function baselineFindings(pack: Pack): PackFinding[] {
  return slicesOf(pack.tasks).flatMap((slice): PackFinding[] => {
    if (slice.tasks.length < FEWEST_TASKS) return [];
    const baselines = trivialBaselines({ ...pack, tasks: slice.tasks });
    const [best] = baselines;
    const chance = baselines.find(({ strategy }) => strategy === 'chance')?.mean_distance ?? 1;
    if (!best || best.mean_distance >= tooGoodBelow(slice, chance)) return [];

    const inSlice = pack.tasks.map((task) => (task.type === slice.type ? 1 : 0));
    const tasks = counted(slice.tasks.length, `${slice.type} task`);
    return [
      {
        rule: 'discrimination/trivial-baseline',
        severity: weightedMean(pack.tasks, inSlice) >= SMALLEST_SHARE ? 'warning' : 'info',
        message: `With no model, ${best.description} gets ${scoreWords(slice.tasks, best.mean_distance)} on the ${tasks}.`,
        advice: TASK_TYPES[slice.type].varietyAdvice,
        path: [],
      },
    ];
  });
}

function tooGoodBelow({ type, tasks }: Slice, chance: number): number {
  // A relative error gives some credit to any constant of the right size.
  if (TASK_TYPES[type].traits.isNumber && hasPartialCredit(tasks)) return 0.3;
  // Half right is normal with two labels and alarming with twenty.
  return Math.min(0.5, Math.max(0.3, 0.6 * chance));
}
