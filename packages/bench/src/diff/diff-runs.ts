import { dirname } from 'node:path';
import {
  type Env,
  type Outcome,
  SwarphError,
  checkOptions,
  counted,
  listSome,
  quote,
  swarphHome,
  unlessUnfit,
} from '@swarph/base';
import { ENGINE_VERSION } from '@swarph/engine';
import { findReport, orWarn } from '@swarph/runs';
import { type DetailRow, isWrong } from '../answers/model-answers.ts';
import { type BoardRow, type RunReport, runReportFormat } from '../run/run-report.ts';
import { type RunTexts, readRunTexts } from '../run/run-texts.ts';
import { type Flip, type SharedTask, type Usage, measureUsage, shareTasks } from './compare-rows.ts';
import { type DiffOptions, type GateDecision, decideGate, diffOptions } from './merge-gate.ts';
import { rescore } from './rescore.ts';

/** Of the first run's tasks, and of the second's, which may have gained some. */
const LEAST_SHARES_COMPARED = [0.8, 0.5] as const;

export interface ModelDiff extends GateDecision {
  label_before: string;
  label_after: string;
  /** Settings that differ between the runs. */
  changes: string[];
  usage_before: Usage;
  usage_after: Usage;
  /** The tasks whose verdict or distance changed, the worst change first. */
  flips: Flip[];
  /** The ids of the tasks that no figure covers, by the reason. */
  left_out: Record<'edited' | 'only_before' | 'only_after', string[]>;
}

export interface RunDiff {
  version: 1;
  /** Every model was compared, and passed. */
  ok: boolean;
  outcome: Outcome;
  errors: string[];
  warnings: string[];
  theme: string;
  /** The engine that scored the replies as they were compared. */
  engine_version: string;
  /** If false, a distance is 1 minus the accuracy. */
  partial_credit: boolean;
  models: ModelDiff[];
}

type Both<Value> = readonly [before: Value, after: Value];

/**
 * Runs are named by their file, their folder, the start of their id, `latest` or `previous`. In
 * `diff previous latest`, both runs are of one pack.
 */
export async function diffSavedRuns(names: Both<string>, options: DiffOptions & { env: Env }): Promise<RunDiff> {
  const home = await swarphHome(options.env);
  const read = async (name: string, theme?: string): Promise<[RunReport, RunTexts | null]> => {
    const isOfPack = (file: string): boolean =>
      !theme || unlessUnfit(() => runReportFormat.read(file))?.theme === theme;
    const file = findReport('pack', name, home, isOfPack);
    const report = runReportFormat.read(file);
    const texts =
      report.engine_version === ENGINE_VERSION
        ? null
        : await orWarn(
            () => readRunTexts(dirname(file)),
            () => {},
          );
    return [report, texts ?? null];
  };
  const [after, textsAfter] = await read(names[1]);
  const [before, textsBefore] = await read(names[0], after.theme);
  return diffRuns(before, after, options, [textsBefore, textsAfter]);
}

/** Compares two runs task by task. Models are paired by label, or with each other when each run has just one. */
export function diffRuns(
  first: RunReport,
  second: RunReport,
  options: DiffOptions = {},
  texts: Both<RunTexts | null> = [null, null],
): RunDiff {
  checkOptions(diffOptions, options);
  const warnings: string[] = [];
  const errors: string[] = [];
  const [before, after] = makeComparable(
    [runReportFormat.parse(first, 'the first run'), runReportFormat.parse(second, 'the second run')],
    texts,
    warnings,
  );
  const editedKeys = findEdits(before, after, warnings);
  const judges = [before, after].map(({ judge }) => judge ?? 'no judge').join(', then ');
  const hasOtherJudge = before.judge !== after.judge;
  if (hasOtherJudge) warnings.push(`The runs were judged differently (${judges}), which alone can change verdicts.`);
  errors.push(...describeUnjudged(before, 'first'), ...describeUnjudged(after, 'second'));

  const pairs = pairModels(before, after, { errors, warnings }).flatMap((rows) => {
    const [then, now] = rows;
    if (!then.complete || !now.complete) {
      errors.push(`${now.label} is incomplete in one of the runs, and was not compared. Finish that run first.`);
      return [];
    }
    const tasks = shareTasks(before.detail[then.label]!, after.detail[now.label]!).filter(
      ({ task_id }) => !editedKeys.has(task_id),
    );
    if (hasOtherJudge && tasks.some((task) => task.rows.flat().some(({ by_judge }) => by_judge))) {
      errors.push(
        `${now.label} gets no verdict: a judge decided some of its replies, and the runs' judges differ (${judges}). ` +
          'Repeat one run with the same --judge as the other: cached replies cost nothing.',
      );
      return [];
    }
    // In an audit, a model may have been asked only some of the tasks.
    const totals = [before, after].map((run, side) => (run.audit ? rows[side]! : run).tasks_total);
    if (tasks.length > 0 && totals.every((total, side) => tasks.length >= total * LEAST_SHARES_COMPARED[side]!)) {
      return { rows, tasks, row: now };
    }
    const remedy =
      before.stopping || after.stopping ? 'Run both without --until-decided.' : 'Run both on the same pack.';
    errors.push(
      `${now.label} gets no verdict: the runs have ${totals.join(' and ')} tasks, and only ${tasks.length} can be compared. ${remedy}`,
    );
    return [];
  });

  const models = decideGate(pairs, listMustPass(before, after), options).map((decision, index): ModelDiff => {
    const { rows, tasks } = pairs[index]!;
    return {
      label_before: rows[0].label,
      label_after: rows[1].label,
      ...decision,
      changes: listChanges(rows, [before, after]),
      usage_before: measureUsage(tasks, 0),
      usage_after: measureUsage(tasks, 1),
      flips: listFlips(tasks),
      left_out: listLeftOut([before.detail[rows[0].label]!, after.detail[rows[1].label]!], editedKeys),
    };
  });
  errors.push(...models.flatMap(describeNoVerdict));
  const shared = Math.min(...models.map(({ tasks }) => tasks));
  if (shared < Math.max(before.tasks_total, after.tasks_total))
    warnings.push(`Only ${counted(shared, 'task')} can be compared.`);
  const outcome = models.some(({ failures }) => failures.length > 0)
    ? 'rejected'
    : errors.length > 0
      ? 'not-run'
      : 'passed';
  const partial_credit = before.partial_credit || after.partial_credit;
  return {
    version: 1,
    ok: outcome === 'passed',
    outcome,
    errors,
    warnings,
    theme: after.theme,
    engine_version: after.engine_version,
    partial_credit,
    models,
  };
}

function makeComparable(runs: Both<RunReport>, texts: Both<RunTexts | null>, warnings: string[]): Both<RunReport> {
  const [before, after] = runs;
  if (before.theme !== after.theme)
    throw new SwarphError(`the runs are of different packs, ${quote(before.theme)} and ${quote(after.theme)}.`);
  const packFiles = runs.flatMap(({ pack }) => pack.file ?? []);
  const [first, second] = runs.map((run, side) =>
    run.engine_version === ENGINE_VERSION ? run : rescore(run, texts[side]!, packFiles),
  );
  if (first && second) {
    if (first !== before || second !== after)
      warnings.push(`The replies of an older run were scored again, by engine ${ENGINE_VERSION}.`);
    return [first, second];
  }
  if (before.engine_version === after.engine_version && before.pack.hash === after.pack.hash) return runs;
  throw new SwarphError(
    `a run was scored by engine ${(first ? after : before).engine_version}, ` +
      `and its pack or its replies are not available to score again. Repeat that run: cached replies cost nothing.`,
  );
}

/** Gives the tasks whose key was edited. Their scores changed for a reason that is not the model's. */
function findEdits(before: RunReport, after: RunReport, warnings: string[]): Set<string> {
  const earlier = new Map(before.fingerprints?.map((task) => [task.id, task]));
  const edited = (part: 'key' | 'question'): string[] =>
    (after.fingerprints ?? [])
      .filter((task) => (earlier.get(task.id) ?? task)[part] !== task[part])
      .map(({ id }) => id);
  const [keys, questions] = [edited('key'), edited('question')];
  if (keys.length > 0) warnings.push(`Left out, as the key or its scoring was edited: ${listSome(keys)}.`);
  if (questions.length > 0)
    warnings.push(`The prompt changed for ${counted(questions.length, 'task')}: ${listSome(questions)}.`);
  return new Set(keys);
}

/** Where a judge fails its controls the rules' verdicts stand, and those may pass what it would have failed. */
function describeUnjudged({ judge, ok, errors, board }: RunReport, which: string): string[] {
  const isUnjudged = judge !== undefined && !ok && board.every(({ complete }) => complete);
  return isUnjudged ? [`The ${which} run was not judged in full. ${errors[0] ?? ''}`.trim()] : [];
}

function pairModels(
  { board: first }: RunReport,
  { board: second }: RunReport,
  { errors, warnings }: Pick<RunDiff, 'errors' | 'warnings'>,
): Both<BoardRow>[] {
  if (first.length === 1 && second.length === 1) return [[first[0]!, second[0]!]];
  const pairs = first.flatMap((then) =>
    second.filter(({ label }) => label === then.label).map((now) => [then, now] as const),
  );
  const [lost, gained] = [first, second].map((board) =>
    board.filter((row) => !pairs.flat().includes(row)).map(({ label }) => label),
  ) as [string[], string[]];
  if (pairs.length === 0)
    throw new SwarphError(
      `the runs share no model: one has ${listSome(lost)}, the other ${listSome(gained)}. Labels must match.`,
    );
  if (lost.length > 0) errors.push(`The second run lacks ${listSome(lost)}. Run the same models.`);
  if (gained.length > 0) warnings.push(`In the second run only, and not compared: ${listSome(gained)}.`);
  return pairs;
}

function listFlips(tasks: readonly SharedTask[]): Flip[] {
  return tasks
    .filter((task) => task.before !== task.after || task.unsure_before !== task.unsure_after)
    .sort((a, b) => b.after - b.before - (a.after - a.before))
    .map(({ item: _item, class: _class, rows: _rows, ...flip }) => flip);
}

function listLeftOut(calls: Both<DetailRow[]>, editedKeys: ReadonlySet<string>): ModelDiff['left_out'] {
  const idsOf = (rows: DetailRow[]): Set<string> => new Set(rows.map(({ task_id }) => task_id));
  const [then, now] = [idsOf(calls[0]), idsOf(calls[1])];
  return {
    edited: [...editedKeys].filter((id) => then.has(id) && now.has(id)),
    only_before: [...then].filter((id) => !now.has(id)),
    only_after: [...now].filter((id) => !then.has(id)),
  };
}

/** A task that is new and right needs no earlier result. */
function listMustPass(before: RunReport, after: RunReport): Set<string> {
  const idsIn = (run: RunReport, holds: (row: DetailRow) => boolean): Set<string> =>
    new Set(Object.values(run.detail).flatMap((rows) => rows.filter(holds).map(({ task_id }) => task_id)));
  const [earlier, notRight] = [idsIn(before, () => true), idsIn(after, (row) => row.distance === null || isWrong(row))];
  const marked = [before, after].flatMap(({ fingerprints = [] }) => fingerprints.filter(({ must_pass }) => must_pass));
  return new Set(marked.map(({ id }) => id).filter((id) => earlier.has(id) || notRight.has(id)));
}

function describeNoVerdict({ label_after: label, failures, doubts }: ModelDiff): string[] {
  return failures.length === 0 && doubts.length > 0 ? [`${label} gets no verdict. ${doubts.join(' ')}`] : [];
}

function listChanges(rows: Both<BoardRow>, runs: Both<RunReport>): string[] {
  const [then, now] = rows.map((row, side): Record<string, unknown> => {
    const { settings, judge } = runs[side]!;
    return { ...row.settings, model: row.model_id, backend: row.backend, repeats: settings.repeats ?? 1, judge };
  }) as [Record<string, unknown>, Record<string, unknown>];
  const show = (value: unknown): string => (value === undefined ? 'unset' : quote(value));
  const differs = (field: 'system_hash' | 'answered_by'): boolean =>
    rows.every((row) => row[field]) && rows[0][field] !== rows[1][field];
  return [
    ...Object.keys({ ...then, ...now })
      .filter((name) => show(then[name]) !== show(now[name]))
      .map((name) => `${name} ${show(then[name])} → ${show(now[name])}`),
    ...(differs('answered_by') ? [`answered by ${rows[0].answered_by} → ${rows[1].answered_by}`] : []),
    ...(differs('system_hash') ? ['the system text'] : []),
    ...(rows[0].template_hash === rows[1].template_hash ? [] : ['the template']),
  ];
}
