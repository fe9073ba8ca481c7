import { counted, listSome, shorten } from '@swarph/base';
import type { RunReport } from '@swarph/bench';
import type { Discrimination } from '@swarph/engine';
import { distanceText, pText } from '../../text/figures.ts';
import { type Content, type Html, html } from '../markup.ts';
import { tile } from '../parts.ts';
import type { TaggedModel } from './models.ts';

/** What a reader wants first: who leads, whether that is more than chance, and whether it is more than guessing. */
export function summaryTiles(report: RunReport, models: readonly TaggedModel[]): Content {
  const ranked = models.filter(({ complete }) => complete);
  const [leader] = ranked;
  if (!leader) return null;
  const { discrimination, baseline } = report;
  return html`<div class="tiles">
    ${leaderTile(leader, report)} ${discrimination && verdictTile(discrimination)}
    ${baseline && baselineTile(baseline, ranked)}
  </div>`;
}

function leaderTile({ label, mean_distance: mean }: TaggedModel, { pairs }: RunReport): Html {
  const own = pairs.filter(({ a }) => a === label);
  const rivals = own.filter(({ significant }) => !significant).map(({ b }) => shorten(b, 60));
  const distance = `Distance ${distanceText(mean ?? 1)}.`;
  if (own.length === 0) return tile('The only complete model', shorten(label, 80), distance);
  const lead = rivals.length > 0 ? `Not shown to beat ${listSome(rivals, 2)}.` : 'Its lead is more than chance.';
  return tile('Lowest distance', shorten(label, 80), `${distance} ${lead}`);
}

function verdictTile({ verdict, p, spread, tasks_needed: needed }: Discrimination): Html {
  const answer = { separates: 'Yes', flat: 'No: they score alike', inconclusive: 'Inconclusive' }[verdict];
  const more = needed === null ? '' : ` About ${counted(needed, 'task')} would resolve a gap of this size.`;
  return tile('Does the pack tell the models apart?', answer, `Spread ${distanceText(spread)}, p ${pText(p)}.${more}`);
}

function baselineTile(baseline: NonNullable<RunReport['baseline']>, ranked: readonly TaggedModel[]): Html {
  const winners = ranked.filter(({ beats_baseline }) => beats_baseline).length;
  return tile(
    'Shown to beat the trivial baseline',
    `${winners} of ${counted(ranked.length, 'model')}`,
    `The baseline scores ${distanceText(baseline.mean_distance)} by ${baseline.description}.`,
  );
}
