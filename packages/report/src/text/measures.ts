import { counted, listSome, percent, shorten, withCommas } from '@swarph/base';
import type { BoardRow, RunReport } from '@swarph/bench';
import type { Interval, Pair } from '@swarph/engine';
import { distanceText, pText, signedText } from './figures.ts';
import { intervalText, pointsIntervalText } from './intervals.ts';

/** How a run's comparisons are worded. A report holds them as distances, which every function here takes. */
export interface Measure {
  name: 'accuracy' | 'distance';
  /** What a difference is counted in. */
  unit: string;
  scoreText(distance: number): string;
  spreadText(spread: number): string;
  differenceText(difference: number): string;
  differenceIntervalText(interval: Interval): string;
}

/** A lower distance is a higher accuracy, so the sign turns. */
function pointsText(difference: number): string {
  return `${difference < 0 ? '+' : ''}${(-100 * difference).toFixed(1)}`;
}

const ACCURACY: Measure = {
  name: 'accuracy',
  unit: 'points of accuracy',
  scoreText: (distance) => percent(1 - distance),
  spreadText: (spread) => `${(100 * spread).toFixed(1)} points`,
  differenceText: pointsText,
  differenceIntervalText: ([low, high]) => pointsIntervalText([-high, -low]),
};

const DISTANCE: Measure = {
  name: 'distance',
  unit: 'distance',
  scoreText: (distance) => `distance ${distanceText(distance)}`,
  spreadText: distanceText,
  differenceText: signedText,
  differenceIntervalText: intervalText,
};

/** Without partial credit, a mean distance is the share of wrong answers, and accuracy says it more plainly. */
export function measureOf({ partial_credit }: Pick<RunReport, 'partial_credit'>): Measure {
  return partial_credit ? DISTANCE : ACCURACY;
}

/** False for a run of engine 1, which measured distance alone. */
export function hasAccuracy({ engine_version }: Pick<RunReport, 'engine_version'>): boolean {
  return engine_version !== '1';
}

/** The sentence that says how to read a board. */
export function measureNote(report: RunReport): string {
  if (!hasAccuracy(report)) return 'Distance runs from 0 (perfect) to 1.';
  const weights = new Set(Object.values(report.detail).flatMap((rows) => rows.map(({ weight }) => weight)));
  const isWeighted = weights.size > 1;
  if (report.partial_credit) {
    const note = 'Ranks and differences go by distance, which gives partial credit and runs from 0 (perfect) to 1.';
    return isWeighted ? `${note} Each task counts by its weight.` : note;
  }
  return isWeighted
    ? 'Accuracy is weighted: each task counts by its weight, except in the counts by class.'
    : 'Accuracy is the share of right answers.';
}

export function baselineScoreText(
  { accuracy, mean_distance }: NonNullable<RunReport['baseline']>,
  measure: Measure,
): string {
  const score = measure.scoreText(mean_distance);
  return measure === DISTANCE && accuracy !== null ? `${percent(accuracy)} (${score})` : score;
}

/** Why a pair that is not real is not. */
export function doubtText({ unsure }: Pair, judged = 'replies'): string {
  return unsure ? `depends on unsure ${judged}` : 'could be chance';
}

/** A pair's row in a table, after the names of its two models. */
export function pairCells(pair: Pair, measure: Measure, judged?: string): string[] {
  const { difference, interval, p, significant } = pair;
  const reading = significant ? 'real: a is better' : doubtText(pair, judged);
  return [measure.differenceText(difference), measure.differenceIntervalText(interval), pText(p), reading];
}

/** "61.0%", or "61.0% to 74.5%" where replies are unsure. */
export function accuracyText({ accuracy, unsure }: Pick<BoardRow, 'accuracy' | 'unsure'>): string {
  if (accuracy === null) return 'no score';
  return unsure ? `${percent(accuracy)} to ${percent(Math.min(1, accuracy + unsure))}` : percent(accuracy);
}

/** A distance that counts unsure replies as wrong, as a range that reaches to counting them right. */
export function scoreRangeText(distance: number, unsure: number, measure: Measure): string {
  if (unsure === 0) return measure.scoreText(distance);
  const least = Math.max(0, distance - unsure);
  if (measure === DISTANCE) return `${measure.scoreText(least)} to ${distanceText(distance)}`;
  return `${measure.scoreText(distance)} to ${measure.scoreText(least)}`;
}

/** What the board's figures cover: unsure replies, and tasks that count as one. */
export function coverageNotes({ board, detail, left_out: leftOut, tasks_total }: RunReport): string[] {
  const notes: string[] = [];
  if (board.some(({ unsure }) => unsure)) {
    notes.push(
      'An unsure reply could not be called right or wrong. A range runs from all of those wrong to all of them right, ' +
        'and ranks count them as wrong.',
    );
  }
  const unitOfTask = new Map(Object.values(detail).flatMap((rows) => rows.map(({ task_id, unit }) => [task_id, unit])));
  const units = [...unitOfTask.values()].filter((unit) => unit !== undefined);
  if (units.length > 0) {
    notes.push(
      `${counted(units.length, 'task')} share a passage, a prompt or meta.group with another, ` +
        `and count as ${counted(new Set(units).size, 'group')} in intervals and tests.`,
    );
  }
  if (leftOut) {
    const ids = leftOut.map((id) => shorten(id, 60));
    notes.push(
      `This older run left out ${withCommas(ids.length)} of ${counted(tasks_total, 'task')} with unsure replies, ` +
        `for every model (${listSome(ids, 10)}). Run it again to count them.`,
    );
  }
  return notes;
}

/** Where a run's replies came from, if some are recorded. */
export function recordedNote({ recorded, costs }: RunReport): string[] {
  return recorded === null ? [] : [`Recorded replies from ${recorded}${costs ? '' : '; no model was called'}.`];
}

/** What the judge, `--until-decided` and `--margin` came to. */
export function decisionNotes({
  board,
  judge,
  detail,
  stopping,
  good_enough,
  tasks_total,
  partial_credit,
}: RunReport): string[] {
  const judged = Object.values(detail)
    .flat()
    .filter(({ by_judge }) => by_judge).length;
  const notes = judged > 0 ? [`${judge} decided ${counted(judged, 'reply', 'replies')}.`] : [];
  if (stopping) {
    const { decided, tasks_asked, calls, calls_in_full: full, tasks_needed: needed } = stopping;
    notes.push(
      `${decided ? 'Decided' : 'Not decided'} after ${withCommas(tasks_asked)} of ${counted(tasks_total, 'task')}: ` +
        `${withCommas(calls)} of ${counted(full, 'call')}, which saves ${percent(1 - calls / full)}. Intervals allow for the stopping.`,
    );
    if (needed) notes.push(`About ${counted(needed - tasks_asked, 'more task')} would settle it.`);
    else if (!decided && needed === null && board.every(({ complete }) => complete))
      notes.push(
        board.some(({ unsure }) => unsure)
          ? 'More tasks may not settle it. Decide the unsure replies with --judge, or allow a wider --margin.'
          : 'The leaders are tied, so more tasks may not settle it. Allow a wider --margin.',
      );
  }
  if (good_enough) {
    const { margin, best, label, share_saved: saved, undecided, unsure } = good_enough;
    const spread = measureOf({ partial_credit }).spreadText(margin);
    const within = `within ${spread} of ${best}`;
    if (stopping && label === best) notes.push(`${best} leads, and no model is more than ${spread} better.`);
    notes.push(
      label === best
        ? `No cheaper model is shown to be ${within}.`
        : `Good enough: ${label} is shown to be ${within}, ${saved === null ? 'at an unknown saving' : `and costs ${percent(saved)} less`}.`,
      ...(undecided
        ? [`${undecided.label} may be good enough: about ${counted(undecided.tasks_needed, 'task')} would tell.`]
        : []),
      ...(unsure ? [`${unsure} may be good enough, but that depends on unsure replies.`] : []),
    );
  }
  return notes;
}

export function baselineLines(report: RunReport): string[] {
  const { baseline, board } = report;
  if (!baseline) return [];
  const failing = board.filter(({ beats_baseline }) => beats_baseline === false).map(({ label }) => label);
  const line = `Trivial baseline: ${baselineScoreText(baseline, measureOf(report))}, by ${baseline.description}.`;
  if (failing.length > 0) return [line, `Not shown to beat it: ${listSome(failing, 10)}.`];
  return board.every(({ beats_baseline }) => beats_baseline) ? [`${line} Every model beats it.`] : [line];
}
