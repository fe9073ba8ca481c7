import { counted, listSome, shorten } from '@swarph/base';
import type { RunReport } from '@swarph/bench';
import type { Discrimination } from '@swarph/engine';
import { costText, distanceText, pText } from '../../text/figures.ts';
import { percentIntervalText } from '../../text/intervals.ts';
import { type Measure, accuracyText, baselineScoreText, measureOf } from '../../text/measures.ts';
import { type Content, type Html, html } from '../markup.ts';
import { tile } from '../parts.ts';
import type { TaggedModel } from './models.ts';

/** What a reader wants first: who leads, whether that is more than chance, and whether it is more than guessing. */
export function summaryTiles(report: RunReport, models: readonly TaggedModel[]): Content {
  const ranked = models.filter(({ rank }) => rank !== null);
  const [leader] = ranked;
  if (!leader) return null;
  const { discrimination, baseline } = report;
  const measure = measureOf(report);
  return html`<div class="tiles">
    ${leaderTile(leader, ranked, report)} ${discrimination && verdictTile(discrimination, measure, report)}
    ${baseline && baselineTile(baseline, ranked, measure)} ${costTile(leader, ranked)}
  </div>`;
}

function leaderTile(leader: TaggedModel, ranked: readonly TaggedModel[], report: RunReport): Html {
  const { label, accuracy, accuracy_interval: interval, mean_distance: mean } = leader;
  const scores = [
    accuracy !== null &&
      interval &&
      `Accuracy ${accuracyText(leader)} (95% interval ${percentIntervalText(interval, 1)}).`,
    report.partial_credit && mean !== null && `Distance ${distanceText(mean)}.`,
  ];
  const score = scores.filter(Boolean).join(' ');
  if (ranked.length === 1) return tile('The only complete model', shorten(label, 80), score);

  const title = report.partial_credit ? 'Lowest distance' : 'Highest accuracy';
  const tied = ranked.filter(({ rank }) => rank === leader.rank).map((model) => shorten(model.label, 60));
  if (tied.length > 1) return tile(title, `A tie: ${listSome(tied, 2)}`, score);
  const rivals = report.pairs
    .filter(({ a, significant }) => a === label && !significant)
    .map(({ b }) => shorten(b, 60));
  const lead = rivals.length > 0 ? `Not shown to beat ${listSome(rivals, 2)}.` : 'Its lead is more than chance.';
  return tile(title, shorten(label, 80), `${score} ${lead}`);
}

function verdictTile(
  { verdict, p, spread, tasks_needed: needed, unsure }: Discrimination,
  measure: Measure,
  { pairs }: RunReport,
): Html {
  const isFieldOnly = verdict === 'separates' && !pairs.some(({ significant }) => significant);
  const remark = isFieldOnly
    ? ' The models as a whole differ by more than chance, though no one pair does once each is held to a stricter test for their number.'
    : '';
  const answer = {
    separates: 'Yes',
    flat: 'No: they score alike',
    inconclusive: unsure ? 'That depends on unsure replies' : 'Inconclusive',
  }[verdict];
  const more = needed === null ? '' : ` About ${counted(needed, 'task')} would resolve a gap of this size.`;
  return tile(
    'Does the pack tell the models apart?',
    answer,
    `Spread ${measure.spreadText(spread)}, p ${pText(p)}.${more}${remark}`,
  );
}

function baselineTile(
  baseline: NonNullable<RunReport['baseline']>,
  ranked: readonly TaggedModel[],
  measure: Measure,
): Html {
  const winners = ranked.filter(({ beats_baseline }) => beats_baseline).length;
  return tile(
    'Shown to beat the trivial baseline',
    `${winners} of ${counted(ranked.length, 'model')}`,
    `The baseline scores ${baselineScoreText(baseline, measure)} by ${baseline.description}.`,
  );
}

function costTile(leader: TaggedModel, ranked: readonly TaggedModel[]): Content {
  const [cheapest] = ranked.filter(({ cost_usd }) => cost_usd !== null).sort((a, b) => a.cost_usd! - b.cost_usd!);
  if (!cheapest) return null;
  const isCheapest = cheapest.cost_usd === leader.cost_usd;
  const remark = isCheapest
    ? 'No model is known to cost less.'
    : `The cheapest is ${shorten(cheapest.label, 60)}, at ${costText(cheapest.cost_usd)}.`;
  return tile("The leader's cost", costText(leader.cost_usd, leader.estimated), remark);
}
