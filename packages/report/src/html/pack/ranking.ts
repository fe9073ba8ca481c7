import { listSome, percent } from '@swarph/base';
import type { RunReport } from '@swarph/bench';
import type { Interval } from '@swarph/engine';
import { ESTIMATE_NOTE, boardColumns, capitalised } from '../../text/board-columns.ts';
import { distanceText } from '../../text/figures.ts';
import { hasAccuracy, measureNote } from '../../text/measures.ts';
import type { ScoreAxis } from '../charts/cost-chart.ts';
import { intervalChart } from '../charts/interval-chart.ts';
import { type Html, html } from '../markup.ts';
import { type Column, badge, section, table } from '../parts.ts';
import { type TaggedModel, nameOf } from './models.ts';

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
export function standingOf(model: TaggedModel, score: ChartedScore): { value: number; interval: Interval } | null {
  const [value, interval] = [model[score.field], model[score.intervalField]];
  return model.rank !== null && value !== null && interval ? { value, interval } : null;
}

export function rankingSection(report: RunReport, models: readonly TaggedModel[]): Html {
  const unranked = models.filter(({ rank }) => rank === null).map(({ label }) => label);
  if (unranked.length === models.length) {
    const reason = models.some(({ complete }) => complete) ? 'No task was scored' : 'No model answered every task';
    return section('Ranking', `${reason}, so no model is ranked.`, null);
  }
  const scores = [...(hasAccuracy(report) ? [ACCURACY] : []), ...(report.partial_credit ? [DISTANCE] : [])];
  const dots = models.some(({ unsure }) => unsure)
    ? ' A dot counts unsure replies as wrong, and its bar covers both ways.'
    : '';
  return section('Ranking', `${measureNote(report)} Bars are 95% intervals.${dots}`, [
    scores.map((score) => chartOf(score, report, models)),
    unranked.length > 0 && html`<p class="lead">Incomplete, and not ranked: ${listSome(unranked)}.</p>`,
  ]);
}

function chartOf(score: ChartedScore, { baseline }: RunReport, models: readonly TaggedModel[]): Html {
  const estimates = models.flatMap((model) => {
    const standing = standingOf(model, score);
    return standing ? [{ name: `${model.rank}. ${model.label}`, ...standing }] : [];
  });
  const name = `${score.name} (${score.better} is better)`;
  return intervalChart(estimates, { ...score, name, baseline: baseline?.[score.field] ?? undefined });
}

const BEATS_BASELINE: Column<TaggedModel> = {
  title: 'Beats baseline',
  cell: ({ beats_baseline: beats }) => beats !== null && (beats ? badge('good', 'yes') : badge('warn', 'not shown')),
};

/** The text equivalent of the charts. */
export function figureSection(report: RunReport, models: readonly TaggedModel[]): Html {
  const figures = boardColumns(report).map((column, index): Column<TaggedModel> => ({
    title: capitalised(column.title),
    cell: (model) => (index === 0 ? leadingCell(column.cell(model), model) : column.cell(model)),
  }));
  const columns = [
    { title: 'Model', cell: nameOf },
    ...figures,
    ...(models.some(({ beats_baseline }) => beats_baseline !== null) ? [BEATS_BASELINE] : []),
  ];
  const lead = models.some(({ estimated }) => estimated) && ESTIMATE_NOTE;
  return section('Figures', lead, table('Figures by model', columns, models));
}

function leadingCell(text: string, { rank }: TaggedModel): Html {
  return rank === null ? badge('bad', text) : html`<b>${text}</b>`;
}
