import { dollars, listSome, withCommas } from '@swarph/base';
import { type Blocks, chart, faint, markup, paragraph, section } from '../../blocks/blocks.ts';
import type { CostAxis, PricedStanding } from '../charts/cost-chart.ts';
import { html } from '../markup.ts';
import { type TaggedModel, legendOf } from './models.ts';
import { type ChartedScore, standingOf } from './ranking.ts';

const TITLE = 'Quality against cost';
/** Models may have been asked different numbers of tasks, so their totals would not compare. */
const DOLLARS: CostAxis = { name: 'cost of a task', text: dollars };
const TOKENS: CostAxis = { name: 'tokens for a task', text: withCommas };

/** An unknown cost is never drawn as $0. Where no model has a price above 0, tokens are the next best measure. */
export function costSection(models: readonly TaggedModel[], score: ChartedScore): Blocks {
  const ranked = models.filter(({ rank }) => rank !== null);
  if (ranked.length === 0) return null;
  const inDollars = ranked.some(({ cost_usd }) => cost_usd);
  const totalOf = (model: TaggedModel): number | null => (inDollars ? model.cost_usd : model.total_tokens);
  const drawn = ranked.filter((model) => totalOf(model) !== null);
  const points = drawn.flatMap((model): PricedStanding[] => {
    const standing = standingOf(model, score);
    return standing ? [{ ...standing, tag: model.tag, amount: totalOf(model)! / model.ran }] : [];
  });

  const prices = pricesText(ranked);
  if (points.length === 0) {
    const reason = `${prices}, and no tokens were counted, so there is nothing to draw. A live run records both.`;
    return section(TITLE, markup(html`<p class="empty">${reason}</p>`));
  }
  const missing = ranked.filter((model) => totalOf(model) === null).map(({ label }) => label);
  return section(
    {
      title: TITLE,
      lead: inDollars ? 'Higher and further left is better.' : `${prices}, so tokens stand in for cost.`,
    },
    chart({ type: 'cost', data: [points, score, inDollars ? DOLLARS : TOKENS] }),
    markup(legendOf(drawn)),
    missing.length > 0 &&
      paragraph(faint(`${inDollars ? 'Cost' : 'Tokens'} unknown, and not drawn: ${listSome(missing)}.`)),
  );
}

function pricesText(models: readonly TaggedModel[]): string {
  if (models.every(({ cost_usd }) => cost_usd === 0)) return 'Every model cost $0';
  return models.every(({ cost_usd }) => cost_usd === null) ? 'Costs are unknown' : 'Costs are $0 or unknown';
}
