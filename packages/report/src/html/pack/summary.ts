import { counted, listSome, shorten } from '@swarph/base';
import type { BoardRow, RunReport } from '@swarph/bench';
import type { Discrimination } from '@swarph/engine';
import { type Blocks, verdict } from '../../blocks/blocks.ts';
import { costText, distanceText, pText } from '../../text/figures.ts';
import { percentIntervalText } from '../../text/intervals.ts';
import { accuracyText, baselineScoreText, measureOf } from '../../text/measures.ts';

/** What a reader wants first: who leads, whether that is more than chance, and whether it is more than guessing. */
export function summaryTiles(report: RunReport): Blocks {
  const ranked = report.board.filter(({ rank }) => rank !== null);
  const [leader] = ranked;
  if (!leader) return null;
  return [
    leaderTile(leader, ranked, report),
    report.discrimination && verdictTile(report.discrimination, report),
    baselineTile(ranked, report),
    costTile(leader, ranked),
  ];
}

function leaderTile(leader: BoardRow, ranked: readonly BoardRow[], report: RunReport): Blocks {
  const { label, accuracy, accuracy_interval: interval, mean_distance: mean } = leader;
  const scores = [
    accuracy !== null &&
      interval &&
      `Accuracy ${accuracyText(leader)} (95% interval ${percentIntervalText(interval, 1)}).`,
    report.partial_credit && mean !== null && `Distance ${distanceText(mean)}.`,
  ];
  const score = scores.filter(Boolean).join(' ');
  if (ranked.length === 1) return verdict('neutral', 'The only complete model', shorten(label, 80), score);

  const tied = ranked.filter(({ rank }) => rank === leader.rank).map((model) => shorten(model.label, 60));
  if (tied.length > 1) return verdict('neutral', 'Ranked first', `A tie: ${listSome(tied, 2)}`, score);
  const isBeaten = (other: BoardRow): boolean =>
    report.pairs.some(
      ({ a, b, significant, difference }) => a === label && b === other.label && significant && difference < 0,
    );
  const rivals = ranked
    .filter((other) => other !== leader && !isBeaten(other))
    .map((other) => shorten(other.label, 60));
  const lead = rivals.length > 0 ? `Not shown to beat ${listSome(rivals, 2)}.` : 'Its lead is more than chance.';
  return verdict('neutral', 'Ranked first', shorten(label, 80), `${score} ${lead}`);
}

function verdictTile({ verdict: found, p, spread, unsure }: Discrimination, report: RunReport): Blocks {
  const answer = {
    separates: 'Yes',
    flat: 'No: they score alike',
    inconclusive: unsure ? 'That depends on unsure replies' : 'Inconclusive',
  }[found];
  const isFieldOnly = found === 'separates' && !report.pairs.some(({ significant }) => significant);
  return verdict('neutral', 'Does the pack tell the models apart?', answer, [
    `Spread ${measureOf(report).spreadText(spread)}, p ${pText(p)}.`,
    isFieldOnly &&
      ' The models as a whole differ by more than chance, though no one pair does once each is held to a stricter test for their number.',
  ]);
}

/** Only a model that answered every task is tested against the baseline. */
function baselineTile(ranked: readonly BoardRow[], report: RunReport): Blocks {
  const { baseline } = report;
  if (!baseline) return null;
  const tested = ranked.filter(({ beats_baseline }) => beats_baseline !== null);
  const winners = tested.filter(({ beats_baseline }) => beats_baseline).length;
  const untested = ranked.length - tested.length;
  const answer = tested.length > 0 ? `${winners} of ${counted(tested.length, 'model')}` : 'Not tested';
  return verdict('neutral', 'Shown to beat the trivial baseline', answer, [
    `The baseline scores ${baselineScoreText(baseline, measureOf(report))} by ${baseline.description}.`,
    untested > 0 && ` The test needs every task, and ${counted(untested, 'model was', 'models were')} asked only some.`,
  ]);
}

/** By the task, as `--until-decided` asks some models fewer tasks than others. */
function costTile(leader: BoardRow, ranked: readonly BoardRow[]): Blocks {
  const perTask = ({ cost_usd, ran }: BoardRow): number => cost_usd! / ran;
  const [cheapest] = ranked.filter(({ cost_usd }) => cost_usd !== null).sort((a, b) => perTask(a) - perTask(b));
  if (!cheapest) return null;
  const isKnown = leader.cost_usd !== null;
  const isCheapest = isKnown && perTask(leader) <= perTask(cheapest) * (1 + 1e-9);
  return verdict('neutral', "The leader's cost", costText(leader.cost_usd, leader.estimated), [
    Boolean(leader.cost_usd) && `That is ${costText(perTask(leader))} per task. `,
    isCheapest
      ? 'No model is known to cost less per task.'
      : `The cheapest is ${shorten(cheapest.label, 60)}, at ${costText(perTask(cheapest))} per task.`,
  ]);
}
