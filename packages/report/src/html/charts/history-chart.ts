import { type Html, html } from '../markup.ts';
import { AXIS, COLOUR, chart, legend, seriesColour } from './draw.ts';

export interface HistoryStep {
  name: string;
  changes: string[];
}

export interface HistoryLine {
  name: string;
  /** For each step. Null where the model has no accuracy. */
  values: (number | null)[];
}

const HEIGHT = 280;

/** A line for each model. Runs stand equally far apart, whatever the time between them. */
export function historyChart(steps: readonly HistoryStep[], lines: readonly HistoryLine[]): Html {
  const markLine = {
    symbol: 'none',
    lineStyle: { color: COLOUR.warn, type: 'dashed' },
    label: { color: COLOUR.warn, position: 'insideStartTop', formatter: '{b}' },
    data: steps.flatMap(({ changes }, index) => (changes.length > 0 ? { xAxis: index, name: changes.join(', ') } : [])),
  };
  const drawing = chart('Accuracy of each model, run by run. The table has the same numbers.', HEIGHT, () => ({
    grid: { top: 12, right: 12, bottom: 46, left: 44, outerBoundsMode: 'none' },
    xAxis: { ...AXIS, type: 'category', name: 'run (UTC)', data: steps.map(({ name }) => name) },
    yAxis: {
      ...AXIS,
      min: 0,
      max: 1,
      axisLabel: { color: COLOUR.soft, formatter: (share: number) => `${Math.round(100 * share)}%` },
    },
    series: lines.map(({ values }, index) => ({
      type: 'line',
      data: values,
      connectNulls: true,
      symbol: 'circle',
      symbolSize: 7,
      showAllSymbol: true,
      itemStyle: { color: seriesColour(index) },
      markLine: index === 0 ? markLine : undefined,
    })),
  }));
  return html`${drawing}${legend(lines.map(({ name }) => name))}`;
}
