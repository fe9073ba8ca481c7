import { counted, groupBy, percent, quote, sum, withCommas } from '@swarph/base';
import { keyText } from '@swarph/engine';
import type { PackFinding } from '../finding.ts';
import { type TaskStructure, sampleOf } from '../structure/read-tasks.ts';
import type { RuleEntry } from '../structure/rule.ts';
import { traitsOf } from '../structure/traits.ts';
import { type Feature, optionFeatures, promptFeatures } from './features.ts';

/** How a feature does on the tasks of which it says something. */
interface Trial extends Feature {
  tasks: number;
  hits: number;
  /** The hits that guessing would get. */
  byChance: number;
}

const SAMPLE_SIZE = 3000;
/** `share` is of its tasks, and `gain` is how far the feature gets from chance to always right. `luck` allows for all the features tried. */
const LEVELS = [
  { severity: 'error', share: 0.85, gain: 0.7, luck: 1e-4 },
  { severity: 'warning', share: 0, gain: 0.4, luck: 1e-2 },
] as const;
/** A feature of fewer tasks than this share moves no score by much. */
const LEAST_COVERAGE = 0.05;

export const shortcut: RuleEntry = {
  id: 'leak/shortcut',
  description:
    "A surface feature predicts the key across the pack, such as an option's place, length or spacing, or a field " +
    'of the prompt. The finding names the feature.\n\n' +
    'It is an error if the feature is right on 85% of its tasks, and gets 70% of the way from chance to perfect. ' +
    'Luck must do that less than once in 10,000 packs, allowing for all the features tried. It is a warning at 40% ' +
    'of the way and once in 100. Tasks with the same options and key count once, so a common label is no pattern.',
  advice: 'Make right and wrong answers alike in this, so that a model cannot score by it.',
  examples: {
    flagged: [
      {
        expected: 'B',
        prompt: 'Which is more?\nA. #3\nB. #400',
        others: [['A', 'Which is more?\nA. #100\nB. #2']],
        repeats: 20,
      },
    ],
    clean: [
      {
        expected: 'B',
        prompt: 'Which is less?\nA. #300\nB. #4',
        others: [['A', 'Which is more?\nA. #100\nB. #2']],
        repeats: 20,
      },
    ],
  },
};

/** At most how often luck gives `hits` or more in `trials`: the Chernoff bound, which also holds for a mean `chance`. */
export function luckOf(hits: number, trials: number, chance: number): number {
  const share = hits / trials;
  if (!(share > chance)) return 1;
  const misses = share === 1 ? 0 : (1 - share) * Math.log((1 - share) / (1 - chance));
  return Math.exp(-trials * (share * Math.log(share / chance) + misses));
}

/** Asks whether any surface feature predicts the key across the pack, and names the one that does best. */
export function findShortcuts(tasks: readonly TaskStructure[]): PackFinding[] {
  const sample = sampleOf(tasks, SAMPLE_SIZE);
  // A list that many tasks share is a set of labels. It counts once for each key, so that a common label is no pattern.
  const byList = groupBy(
    sample.filter(({ keyed }) => keyed),
    ({ options }) =>
      options
        .map(({ text }) => text)
        .join('\n')
        .slice(0, 2000),
  );
  const withOptions = [...byList.values()].flatMap((alike) =>
    [...groupBy(alike, ({ keyed }) => keyed!.text).values()].map(([first]) => first!),
  );
  const labelled = sample.filter(({ task }) => traitsOf(task).isLabel);
  const found = [bestOf(optionTrials(withOptions), sample.length), bestOf(labelTrials(labelled), sample.length)];
  return found
    .filter((finding) => finding !== undefined)
    .sort((a, b) => a.severity.localeCompare(b.severity))
    .slice(0, 1);
}

/** A feature that some of a task's options have, and not all, is a guess among those. */
function optionTrials(tasks: readonly TaskStructure[]): Trial[] {
  const trials = new Map<string, Trial>();
  for (const task of tasks) {
    const keyedPlace = task.options.indexOf(task.keyed!);
    for (const [name, { places, isContent }] of optionFeatures(task)) {
      if (places.length !== 1 || task.options.length < 2) continue;
      const trial = trials.get(name) ?? {
        name: `Choosing the option that ${name}`,
        isContent,
        tasks: 0,
        hits: 0,
        byChance: 0,
      };
      trials.set(name, trial);
      trial.tasks += 1;
      trial.hits += Number(places[0] === keyedPlace);
      trial.byChance += 1 / task.options.length;
    }
  }
  return [...trials.values()];
}

/** Each task is given the commonest label of the other tasks with its value of the feature. */
function labelTrials(tasks: readonly TaskStructure[]): Trial[] {
  const labels = tasks.map(({ task }) => keyText(task).toLowerCase());
  const counts = [...groupBy(labels, (label) => label).values()].map(({ length }) => length);
  if (counts.length > tasks.length / 3) return [];
  const trial = (feature: Feature, hits: number, byChance: number): Trial => ({
    ...feature,
    tasks: tasks.length,
    hits,
    byChance,
  });
  if (counts.length === 1)
    return [
      trial(
        { name: `Always answering ${quote(tasks[0]!.task.expected)}`, isContent: false },
        tasks.length,
        tasks.length / 2,
      ),
    ];
  return promptFeatures(tasks).map(({ values, name, isContent }) => {
    const hits = [...groupBy(labels.keys(), (place) => values[place]).values()].map((places) => {
      const [most = 0, next = 0] = [...groupBy(places, (place) => labels[place]).values()]
        .map(({ length }) => length)
        .sort((a, b) => b - a);
      return most - 1 > next ? most : 0;
    });
    return trial({ name: `Going by ${name}`, isContent }, sum(hits), Math.max(...counts));
  });
}

function bestOf(trials: readonly Trial[], taskCount: number): PackFinding | undefined {
  const ranked = trials
    .filter(({ tasks }) => tasks >= LEAST_COVERAGE * taskCount)
    .sort((a, b) => b.hits - b.byChance - (a.hits - a.byChance));
  for (const { severity, share, gain, luck } of LEVELS) {
    const best = ranked.find(
      ({ tasks, hits, byChance, isContent }) =>
        !(isContent && severity === 'error') &&
        hits >= share * tasks &&
        hits - byChance >= gain * (tasks - byChance) &&
        luckOf(hits, tasks, byChance / tasks) * ranked.length < luck,
    );
    if (!best) continue;
    const { name, hits, tasks, byChance } = best;
    const message =
      `${name} finds the key in ${withCommas(hits)} of ${counted(tasks, 'task')} ` +
      `(${percent(hits / tasks)}), where guessing gets ${percent(byChance / tasks)}.`;
    return { rule: shortcut.id, severity, message, advice: shortcut.advice, path: ['tasks'] };
  }
  return undefined;
}
