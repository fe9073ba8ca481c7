import { shorten } from '@swarph/base';
import type { Interval } from '@swarph/engine';
import type { CustomSeriesRenderItem } from 'echarts';
import { distanceText } from '../../text/figures.ts';
import { plain } from '../../text/terminal.ts';
import type { Html } from '../markup.ts';
import { AXIS, COLOUR, LETTER_WIDTH, chart } from './draw.ts';

export interface Standing {
  tag: string;
  label: string;
  distance: number;
  interval: Interval;
}

const MARGIN = { top: 24, right: 12, bottom: 46, left: 12 };
const ROW_HEIGHT = 46;
const LEAST_HEIGHT = 280;
const ROOM_FOR_FIGURE = 80;

/** A dot with its error bar for each model, under its name, which leaves a phone's whole width to the scale. */
export function rankingChart(standings: readonly Standing[], baseline: number | undefined): Html {
  const height = Math.max(LEAST_HEIGHT, MARGIN.top + standings.length * ROW_HEIGHT + MARGIN.bottom);
  const worst = Math.max(baseline ?? 0, ...standings.map(({ interval }) => interval[1]));
  const max = Math.min(1, Math.ceil(worst * 5 + 0.01) / 5);
  const description = 'Mean distance of each model, with its 95% interval. The table of figures has the same numbers.';
  return chart(description, height, (width) => ({
    grid: { ...MARGIN, outerBoundsMode: 'none' },
    xAxis: { ...AXIS, min: 0, max, name: 'mean distance (lower is better)' },
    yAxis: { type: 'category', inverse: true, show: false, data: standings.map(({ tag }) => tag) },
    series: {
      type: 'custom',
      data: standings.map(({ distance }, row) => [distance, row]),
      renderItem: rowDrawer(standings, width),
      markLine: baseline === undefined ? undefined : baselineMark(baseline, max),
    },
  }));
}

function rowDrawer(standings: readonly Standing[], width: number): CustomSeriesRenderItem {
  return ({ dataIndex: row }, api) => {
    const { tag, label, distance, interval } = standings[row]!;
    const [dot = 0, middle = 0] = api.coord([distance, row]);
    const [low = 0, high = 0] = interval.map((end) => api.coord([end, row])[0]);
    const y = middle + 9;
    const name = shorten(plain(`${tag}. ${label}`), Math.floor((width - ROOM_FOR_FIGURE) / LETTER_WIDTH));
    const text = { y: y - 25, fill: COLOUR.ink, stroke: COLOUR.card, lineWidth: 4 };
    const bar = { stroke: COLOUR.accent, lineWidth: 2 };
    return {
      type: 'group',
      children: [
        { type: 'text', style: { ...text, x: MARGIN.left, text: name } },
        { type: 'text', style: { ...text, x: width - MARGIN.right, align: 'right', text: distanceText(distance) } },
        { type: 'line', shape: { x1: low, y1: y, x2: high, y2: y }, style: bar },
        ...[low, high].map((x) => ({
          type: 'line' as const,
          shape: { x1: x, y1: y - 5, x2: x, y2: y + 5 },
          style: bar,
        })),
        { type: 'circle', shape: { cx: dot, cy: y, r: 5.5 }, style: { fill: COLOUR.accent } },
      ],
    };
  };
}

function baselineMark(baseline: number, max: number): object {
  const align = baseline > max / 2 ? 'right' : 'left';
  return {
    z: 1,
    precision: 4,
    symbol: 'none',
    data: [{ xAxis: baseline }],
    lineStyle: { color: COLOUR.warn, width: 1.5, type: 'dashed' },
    label: { position: 'start', align, color: COLOUR.warn, formatter: `trivial baseline ${distanceText(baseline)}` },
  };
}
