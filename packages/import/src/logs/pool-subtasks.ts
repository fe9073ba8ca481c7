// Makes one dataset of the subtasks of a benchmark, such as MMLU's subjects, for an overall figure.
import { groupBy, listSome } from '@swarph/base';
import { meanOf } from '@swarph/engine';
import type { LoggedDataset } from './join-logs.ts';
import type { LoggedRun } from './sample.ts';

export function poolSubtasks(datasets: readonly LoggedDataset[]): LoggedDataset[] {
  // Scores on different scales have no mean.
  const poolable = datasets.filter(({ samples }) => samples.some(({ verdict }) => verdict !== null));
  return [...groupBy(poolable, (dataset) => statedGroupOf(dataset) ?? stemOf(dataset))].flatMap(([name, subtasks]) => {
    if (name === undefined || subtasks.length < 2) return [];
    return subtasks.every(statedGroupOf) || areDisjointParts(subtasks) ? [pool(name, subtasks)] : [];
  });
}

function statedGroupOf({ runs }: LoggedDataset): string | undefined {
  return [...runs.values()].find(({ group }) => group)?.group?.name;
}

/** `mmlu` of `mmlu_anatomy`. promptfoo has no subtasks, and its names are those of files. */
function stemOf({ harnesses, pack }: LoggedDataset): string | undefined {
  return harnesses.includes('promptfoo') ? undefined : /^((?:.*\/)?[^_/]+)_[^/ ]+$/.exec(pack.theme)?.[1];
}

/** Names are alike for variants of one dataset too, such as `gsm8k_cot` and `gsm8k_cot_zeroshot`. */
function areDisjointParts(datasets: readonly LoggedDataset[]): boolean {
  const questions = datasets.flatMap(({ samples }) => [...new Set(samples.map(({ question }) => question))]);
  const metrics = new Set(datasets.map(({ samples }) => samples[0]!.scorer.split(',')[0]));
  return metrics.size === 1 && new Set(questions).size > 0.9 * questions.length;
}

function pool(name: string, subtasks: readonly LoggedDataset[]): LoggedDataset {
  const idIn = ({ pack }: LoggedDataset, id: string): string => `${pack.theme}/${id}`;
  const runs = groupBy(
    subtasks.flatMap((subtask) => [...subtask.runs]),
    ([label]) => label,
  );
  const areEqual = countsSubtasksEqually(subtasks);
  const tasks = subtasks.flatMap((subtask) =>
    subtask.pack.tasks.map((task) => ({
      ...task,
      id: idIn(subtask, task.id),
      ...(areEqual && { weight: 1 / subtask.pack.tasks.length }),
      meta: { ...task.meta, class: subtask.pack.theme },
    })),
  );
  const names = subtasks.map(({ pack }) => pack.theme);
  const weighting = areEqual ? 'Each subtask counts the same, as in the log.' : 'Each task counts the same.';
  return {
    harnesses: [...new Set(subtasks.flatMap(({ harnesses }) => harnesses))],
    files: subtasks.flatMap(({ files }) => files),
    pack: { format_version: 1, theme: `${name} (overall)`, tasks },
    keyless: new Set(subtasks.flatMap((subtask) => [...subtask.keyless].map((id) => idIn(subtask, id)))),
    samples: subtasks.flatMap((subtask) =>
      subtask.samples.map((sample) => ({ ...sample, id: idIn(subtask, sample.id), parts: undefined })),
    ),
    runs: new Map([...runs].map(([label, own]) => [label, poolRuns(own.map(([, run]) => run))])),
    notes: [`${name} (overall) pools ${listSome(names, 3)}. ${weighting}`],
    subtasks: names,
  };
}

function poolRuns(runs: readonly LoggedRun[]): LoggedRun {
  const { stated, headline } = runs[0]!.group ?? {};
  return { isUnfinished: runs.some(({ isUnfinished }) => isUnfinished), stated, headline };
}

/** lm-evaluation-harness does not log a group's `weight_by_size`, but the group's figure shows which it was. */
function countsSubtasksEqually(subtasks: readonly LoggedDataset[]): boolean {
  const [label, { group }] = [...subtasks[0]!.runs][0]!;
  const verdicts = subtasks.map(({ samples }) =>
    samples.flatMap(({ model, verdict }) => (model === label && verdict !== null ? verdict : [])),
  );
  const isStated = (mean: number): boolean => group?.headline !== undefined && Math.abs(mean - group.headline) < 1e-6;
  return isStated(meanOf(verdicts.map(meanOf))) && !isStated(meanOf(verdicts.flat()));
}
