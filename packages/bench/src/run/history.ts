// Each model's accuracy over the runs of one pack.
import { isDeepStrictEqual } from 'node:util';
import { counted, groupBy, sum } from '@swarph/base';
import { type Interval, type Item, estimateMean, meanOf } from '@swarph/engine';
import { type DetailRow, isAnswered, isUnsure } from '../answers/model-answers.ts';
import type { BoardRow, RunReport } from './run-report.ts';

/** A run on a small sample must not shrink the tasks that all the others are measured on. */
const LEAST_SHARE_KEPT = 0.5;

export interface ModelInHistory {
  label: string;
  /** Weighted, with unsure replies not right. Null unless the model answered every shared task. */
  accuracy: number | null;
  unsure: number | null;
  /** At 95%, over both countings of unsure replies. Null too in a run that could stop early. */
  interval: Interval | null;
  /** Since this model's last run. */
  changes: ('system prompt' | 'template' | 'settings' | 'model')[];
}

export interface RunInHistory {
  id: string;
  /** Since the run before. */
  changes: ('pack' | 'prompts' | 'scoring')[];
  models: ModelInHistory[];
}

export interface PackHistory {
  version: 1;
  theme: string;
  /** How many tasks every run has, with the same key. */
  tasks: number;
  /** Oldest first. */
  runs: RunInHistory[];
  left_out: { id: string; reason: string }[];
}

interface Run {
  id: string;
  report: RunReport;
}

/** `runs` are of one pack, newest first. */
export function historyOf(theme: string, runs: readonly Run[]): PackHistory {
  const { kept, shared, leftOut } = chooseRuns(runs);
  const items = kept[0] ? itemsOf(kept[0].report, shared) : [];
  const lastRows = new Map<string, BoardRow>();
  const history = kept.toReversed().map(({ id, report }, index, all): RunInHistory => {
    const models = report.board.map((row) => {
      const last = lastRows.get(row.label);
      lastRows.set(row.label, row);
      return { label: row.label, ...measure(report, row.label, items), changes: last ? modelChanges(last, row) : [] };
    });
    const before = all[index - 1]?.report;
    return { id, changes: before ? runChanges(before, report, shared) : [], models };
  });
  return { version: 1, theme, tasks: shared.size, runs: history, left_out: leftOut };
}

/** The newest run of a fair size is kept, and then each other that leaves enough of its tasks shared. */
function chooseRuns(runs: readonly Run[]): { kept: Run[]; shared: Set<string>; leftOut: PackHistory['left_out'] } {
  const keysOf = ({ report }: Run): Map<string, string> => {
    const asked = new Set(Object.values(report.detail).flatMap((rows) => rows.map(({ task_id }) => task_id)));
    return new Map(report.fingerprints?.filter(({ id }) => asked.has(id)).map(({ id, key }) => [id, key]));
  };
  const keys = runs.map(keysOf);
  const largest = Math.max(...keys.map(({ size }) => size));
  const reference = keys.find(({ size }) => size >= largest * LEAST_SHARE_KEPT) ?? new Map<string, string>();
  let shared = [...reference.keys()];
  const kept: Run[] = [];
  const leftOut: PackHistory['left_out'] = [];
  for (const [index, run] of runs.entries()) {
    const left = shared.filter((id) => keys[index]!.get(id) === reference.get(id));
    if (keys[index]!.size === 0) {
      leftOut.push({ id: run.id, reason: 'it does not record which keys it was scored by.' });
    } else if (left.length < reference.size * LEAST_SHARE_KEPT) {
      leftOut.push({ id: run.id, reason: `it shares only ${counted(left.length, 'task')} with the others.` });
    } else {
      kept.push(run);
      shared = left;
    }
  }
  return { kept, shared: new Set(shared), leftOut };
}

/** One run's weights count in all, so that a change of weights is not taken for a change of a model. */
function itemsOf({ detail }: RunReport, shared: ReadonlySet<string>): Item[] {
  const rows = new Map(Object.values(detail).flatMap((calls) => calls.map((row) => [row.task_id, row])));
  return [...shared].map((id) => {
    const { weight, group, unit = group } = rows.get(id)!;
    return { id, weight, group: unit };
  });
}

function measure(report: RunReport, label: string, items: readonly Item[]): Omit<ModelInHistory, 'label' | 'changes'> {
  const byTask = groupBy(report.detail[label]!, ({ task_id }) => task_id);
  const calls = items.map(({ id }) => byTask.get(id) ?? []);
  if (calls.some((rows) => rows.length === 0 || !rows.every(isAnswered)))
    return { accuracy: null, unsure: null, interval: null };

  const sharesOf = (holds: (row: DetailRow) => boolean): number[] =>
    calls.map((rows) => meanOf(rows.map((row) => Number(holds(row)))));
  const weights = items.map(({ weight = 1 }) => weight);
  const weighted = (shares: number[]): number =>
    sum(shares.map((share, index) => share * weights[index]!)) / sum(weights);
  const atLeast = sharesOf(({ correct }) => correct === true);
  const atMost = sharesOf((row) => row.correct === true || isUnsure(row));
  const interval: Interval = [estimateMean(items, atLeast).interval[0], estimateMean(items, atMost).interval[1]];
  return {
    accuracy: weighted(atLeast),
    unsure: weighted(sharesOf(isUnsure)),
    interval: report.stopping ? null : interval,
  };
}

function runChanges(before: RunReport, after: RunReport, shared: ReadonlySet<string>): RunInHistory['changes'] {
  const questions = new Map(before.fingerprints!.map(({ id, question }) => [id, question]));
  const changes: RunInHistory['changes'] = [];
  if (before.pack.hash !== after.pack.hash) changes.push('pack');
  if (after.fingerprints!.some(({ id, question }) => shared.has(id) && questions.get(id) !== question))
    changes.push('prompts');
  if (before.engine_version !== after.engine_version || before.judge !== after.judge) changes.push('scoring');
  return changes;
}

function modelChanges(before: BoardRow, after: BoardRow): ModelInHistory['changes'] {
  const isOtherVersion = before.answered_by && after.answered_by && before.answered_by !== after.answered_by;
  const changes: ModelInHistory['changes'] = [];
  if (before.system_hash !== after.system_hash) changes.push('system prompt');
  if (before.template_hash !== after.template_hash) changes.push('template');
  if (!isDeepStrictEqual(before.settings, after.settings)) changes.push('settings');
  if (before.model_id !== after.model_id || isOtherVersion) changes.push('model');
  return changes;
}
