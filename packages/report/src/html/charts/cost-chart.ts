import type { Interval } from '@swarph/engine';
import type { Html } from '../markup.ts';
import { AXIS, COLOUR, chart } from './draw.ts';

export interface PricedStanding {
  tag: string;
  value: number;
  interval: Interval;
  amount: number;
}

export interface ScoreAxis {
  name: string;
  better: 'higher' | 'lower';
  tickText: (value: number) => string;
}

export interface CostAxis {
  name: string;
  text(amount: number): string;
}

const HEIGHT = 240;
/** When the dearest model costs this many times the cheapest, a linear scale would heap the cheap ones together. */
const WIDE_RANGE = 20;

/** A better score is drawn higher, even if it is a lower number. Each dot holds its model's tag. */
export function costChart(points: readonly PricedStanding[], score: ScoreAxis, measure: CostAxis): Html {
  const amounts = points.map(({ amount }) => amount);
  const [least, most] = [Math.min(...amounts), Math.max(...amounts)];
  const isLog = least > 0 && most / least > WIDE_RANGE;
  const description = `Chart of the ${score.name} against ${measure.name}. The table of figures has the same numbers.`;
  return chart(description, HEIGHT, () => ({
    grid: { top: 24, right: 24, bottom: 46, left: 70, outerBoundsMode: 'none' },
    xAxis: {
      ...AXIS,
      type: isLog ? 'log' : 'value',
      splitNumber: 4,
      name: isLog ? `${measure.name} (log scale)` : measure.name,
      axisLabel: {
        color: COLOUR.soft,
        hideOverlap: true,
        margin: 13,
        formatter: (value: number) => measure.text(value),
      },
    },
    yAxis: {
      ...AXIS,
      inverse: score.better === 'lower',
      scale: true,
      name: score.name,
      nameGap: 52,
      axisLabel: { color: COLOUR.soft, margin: 13, formatter: score.tickText },
    },
    series: [
      ...points.map(({ amount, interval }) => errorBar(amount, interval)),
      {
        type: 'scatter',
        z: 10,
        symbolSize: 20,
        itemStyle: { color: COLOUR.accent, borderColor: COLOUR.card, borderWidth: 1, opacity: 1 },
        label: { show: true, color: COLOUR.card, formatter: '{b}' },
        data: points.map(({ tag, amount, value }) => ({ name: tag, value: [amount, value] })),
      },
    ],
  }));
}

/** Its unseen ends make the scale wide enough for the line between them. */
function errorBar(amount: number, interval: Interval): object {
  const ends = interval.map((end) => [amount, end]);
  return {
    type: 'scatter',
    symbol: 'none',
    data: ends,
    markLine: {
      symbol: 'none',
      lineStyle: { color: COLOUR.accent, type: 'solid', width: 1.5 },
      data: [ends.map((coord) => ({ coord }))],
    },
  };
}
