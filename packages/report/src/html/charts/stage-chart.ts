import { dollars, shorten } from '@swarph/base';
import { plain } from '../../text/terminal.ts';
import { type Html, html } from '../markup.ts';
import { AXIS, COLOUR, LETTER_WIDTH, chart, legend, seriesColour } from './draw.ts';

export interface StagedCost {
  label: string;
  /** In the order of the stages. */
  usd: number[];
}

const MARGIN = { top: 4, right: 20, bottom: 46, left: 12 };
const ROW_HEIGHT = 52;

/** A stacked bar for each configuration. */
export function stageChart(stages: readonly string[], costs: readonly StagedCost[]): Html {
  const height = MARGIN.top + costs.length * ROW_HEIGHT + MARGIN.bottom;
  const drawing = chart(
    'Cost of each configuration, by stage. The table below it has the same numbers.',
    height,
    (width) => ({
      grid: { ...MARGIN, outerBoundsMode: 'none' },
      xAxis: {
        ...AXIS,
        name: 'cost of all attempts',
        splitNumber: 4,
        axisLabel: { color: COLOUR.soft, hideOverlap: true, formatter: dollars },
      },
      yAxis: {
        ...AXIS,
        type: 'category',
        inverse: true,
        z: 10,
        data: costs.map(({ label }) => shorten(plain(label), Math.floor(width / LETTER_WIDTH))),
        axisLabel: {
          color: COLOUR.ink,
          interval: 0,
          inside: true,
          margin: 0,
          verticalAlign: 'bottom',
          padding: [0, 0, 11, 0],
        },
      },
      series: stages.map((_, index) => ({
        type: 'bar',
        stack: 'cost',
        barWidth: 16,
        itemStyle: { color: seriesColour(index), borderColor: COLOUR.card, borderWidth: 1 },
        data: costs.map(({ usd }) => usd[index]),
      })),
    }),
  );
  return html`${drawing}${legend(stages)}`;
}
