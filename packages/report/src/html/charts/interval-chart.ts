import { shorten } from '@swarph/base';
import type { Interval } from '@swarph/engine';
import type { CustomSeriesRenderItem } from 'echarts';
import { plain } from '../../text/terminal.ts';
import type { Html } from '../markup.ts';
import { AXIS, COLOUR, LETTER_WIDTH, chart } from './draw.ts';

/** A figure from 0 to 1. */
export interface ChartPoint {
  name: string;
  value: number;
  interval: Interval;
}

interface Scale {
  name: string;
  text: (value: number) => string;
  tickText?: (value: number) => string;
  baseline?: number;
}

/** The figures stand in the right margin, where no line crosses them. */
const MARGIN = { top: 24, right: 60, bottom: 46, left: 12 };
const ROW_HEIGHT = 46;
const LEAST_HEIGHT = 240;

/** A dot with its error bar for each estimate, under its name, which leaves a phone's width to the scale. */
export function intervalChart(estimates: readonly ChartPoint[], scale: Scale): Html {
  const { name, baseline } = scale;
  const height = Math.max(LEAST_HEIGHT, MARGIN.top + estimates.length * ROW_HEIGHT + MARGIN.bottom);
  const highest = Math.max(baseline ?? 0, ...estimates.map(({ interval }) => interval[1]));
  const max = Math.min(1, Math.ceil(highest * 5 + 0.01) / 5);
  const axisLabel = { color: COLOUR.soft, hideOverlap: true, formatter: scale.tickText ?? String };
  return chart(`Chart of the ${name}, with 95% intervals. A table has the same numbers.`, height, (width) => ({
    grid: { ...MARGIN, outerBoundsMode: 'none' },
    xAxis: { ...AXIS, min: 0, max, name, axisLabel },
    yAxis: { type: 'category', inverse: true, show: false, data: estimates.map((_, row) => row) },
    series: {
      type: 'custom',
      data: estimates.map(({ value }, row) => [value, row]),
      renderItem: rowDrawer(estimates, scale, width),
      markLine: baseline === undefined ? undefined : baselineMark(baseline, scale, max),
    },
  }));
}

function rowDrawer(estimates: readonly ChartPoint[], scale: Scale, width: number): CustomSeriesRenderItem {
  return ({ dataIndex: row }, api) => {
    const { name, value, interval } = estimates[row]!;
    const [dot = 0, middle = 0] = api.coord([value, row]);
    const [low = 0, high = 0] = interval.map((end) => api.coord([end, row])[0]);
    const y = middle + 9;
    const caption = shorten(plain(name), Math.floor(width / LETTER_WIDTH));
    const text = { fill: COLOUR.ink, stroke: COLOUR.card, lineWidth: 4 };
    const bar = { stroke: COLOUR.accent, lineWidth: 2 };
    return {
      type: 'group',
      children: [
        { type: 'text', style: { ...text, x: MARGIN.left, y: y - 25, text: caption } },
        { type: 'text', style: { ...text, x: width - 2, y: y - 6, align: 'right', text: scale.text(value) } },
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

function baselineMark(baseline: number, scale: Scale, max: number): object {
  const align = baseline > max / 2 ? 'right' : 'left';
  return {
    z: 1,
    precision: 4,
    symbol: 'none',
    data: [{ xAxis: baseline }],
    lineStyle: { color: COLOUR.warn, width: 1.5, type: 'dashed' },
    label: { position: 'start', align, color: COLOUR.warn, formatter: `trivial baseline ${scale.text(baseline)}` },
  };
}
