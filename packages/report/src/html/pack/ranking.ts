import { listSome, percent } from '@swarph/base';
import type { BoardRow, RunReport } from '@swarph/bench';
import type { Interval } from '@swarph/engine';
import { type Blocks, chart, faint, paragraph, section } from '../../blocks/blocks.ts';
import { distanceText } from '../../text/figures.ts';
import { hasAccuracy } from '../../text/measures.ts';
import type { ScoreAxis } from '../charts/cost-chart.ts';

/** A score that a chart can show. */
export interface ChartedScore extends ScoreAxis {
  field: 'accuracy' | 'mean_distance';
  intervalField: 'accuracy_interval' | 'interval';
  text: (value: number) => string;
}

const ACCURACY: ChartedScore = {
  name: 'accuracy',
  better: 'higher',
  field: 'accuracy',
  intervalField: 'accuracy_interval',
  text: percent,
  tickText: (share) => `${Number((100 * share).toFixed(1))}%`,
};

const DISTANCE: ChartedScore = {
  name: 'mean distance',
  better: 'lower',
  field: 'mean_distance',
  intervalField: 'interval',
  text: distanceText,
  tickText: String,
};

export function leadingScoreOf(report: RunReport): ChartedScore {
  return hasAccuracy(report) ? ACCURACY : DISTANCE;
}

/** Null for a model with no rank, whose mean covers other tasks than the rest's. */
export function standingOf(model: BoardRow, score: ChartedScore): { value: number; interval: Interval } | null {
  const [value, interval] = [model[score.field], model[score.intervalField]];
  return model.rank !== null && value !== null && interval ? { value, interval } : null;
}

export function rankingSection(report: RunReport): Blocks {
  const { board, stopping } = report;
  const unranked = board.filter(({ rank }) => rank === null).map(({ label }) => label);
  if (unranked.length === board.length) {
    const reason = board.some(({ complete }) => complete) ? 'No task was scored' : 'No model answered every task';
    return section({ title: 'Ranking', lead: `${reason}, so no model is ranked.` });
  }
  const scores = [...(hasAccuracy(report) ? [ACCURACY] : []), ...(report.partial_credit ? [DISTANCE] : [])];
  const lead = [
    'Bars are 95% intervals.',
    board.some(({ unsure }) => unsure) && ' A dot counts unsure replies as wrong, and its bar covers both ways.',
    stopping && ' Each score is on the tasks that its model was asked. A model that was dropped sooner ranks lower.',
  ];
  return section(
    { title: 'Ranking', lead },
    scores.map((score) => chartOf(score, report)),
    unranked.length > 0 && paragraph(faint(`Incomplete, and not ranked: ${listSome(unranked)}.`)),
  );
}

function chartOf(score: ChartedScore, { board, baseline }: RunReport): Blocks {
  const estimates = board.flatMap((model) => {
    const standing = standingOf(model, score);
    return standing ? [{ name: `${model.rank}. ${model.label}`, ...standing }] : [];
  });
  const name = `${score.name} (${score.better} is better)`;
  return chart({
    type: 'intervals',
    data: [estimates, { ...score, name, baseline: baseline?.[score.field] ?? undefined }],
  });
}
