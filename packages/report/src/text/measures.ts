import { counted, listSome, percent, shorten, withCommas } from '@swarph/base';
import type { RunReport } from '@swarph/bench';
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
  if (!report.partial_credit) return 'Accuracy is the share of right answers.';
  return 'Ranks and differences go by distance, which gives partial credit and runs from 0 (perfect) to 1.';
}

export function baselineScoreText(
  { accuracy, mean_distance }: NonNullable<RunReport['baseline']>,
  measure: Measure,
): string {
  const score = measure.scoreText(mean_distance);
  return measure === DISTANCE && accuracy !== null ? `${percent(accuracy)} (${score})` : score;
}

/** A pair's row in a table, after the names of its two models. */
export function pairCells({ difference, interval, p, significant }: Pair, measure: Measure): string[] {
  const reading = significant ? 'real: a is better' : 'could be chance';
  return [measure.differenceText(difference), measure.differenceIntervalText(interval), pText(p), reading];
}

/** Names the tasks that no figure covers, if there are any. */
export function unjudgedNotes({ unjudged, tasks_total, judge }: RunReport): string[] {
  if (unjudged.length === 0) return [];
  const tasks = `${withCommas(unjudged.length)} of ${counted(tasks_total, 'task')}`;
  const ids = unjudged.map((id) => shorten(id, 60));
  return [
    `Unjudged, and left out for every model: ${tasks} (${listSome(ids, 10)}). ` +
      (judge === undefined
        ? '--judge MODEL decides them.'
        : 'The judge gave no verdict on these, or on too many of them for the rest to be a fair sample.'),
  ];
}

/** Where a run's replies came from, if some are recorded. */
export function recordedNote({ recorded, costs }: RunReport): string[] {
  return recorded === null ? [] : [`Recorded replies from ${recorded}${costs ? '' : '; no model was called'}.`];
}

/** What the judge, `--until-decided` and `--margin` came to. */
export function decisionNotes({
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
  const notes = judged > 0 ? [`${judge} decided ${counted(judged, 'reply', 'replies')} that rules could not.`] : [];
  if (stopping) {
    const { decided, tasks_asked, calls, calls_in_full: full } = stopping;
    notes.push(
      `${decided ? 'Decided' : 'Not decided'} after ${withCommas(tasks_asked)} of ${counted(tasks_total, 'task')}: ` +
        `${withCommas(calls)} of ${counted(full, 'call')}, which saves ${percent(1 - calls / full)}. Intervals allow for the stopping.`,
    );
  }
  if (good_enough) {
    const { margin, best, label, share_saved: saved, undecided } = good_enough;
    const within = `within ${measureOf({ partial_credit }).spreadText(margin)} of ${best}`;
    notes.push(
      label === best
        ? `No cheaper model is shown to be ${within}.`
        : `Good enough: ${label} is shown to be ${within}, ${saved === null ? 'at an unknown saving' : `and costs ${percent(saved)} less`}.`,
      ...(undecided
        ? [`${undecided.label} may be good enough: about ${counted(undecided.tasks_needed, 'task')} would tell.`]
        : []),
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
