import { BarChart, CustomChart, LineChart, ScatterChart } from 'echarts/charts';
import { GridComponent, MarkLineComponent } from 'echarts/components';
import { type EChartsCoreOption, init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import { Html, html } from '../markup.ts';

/** Variables of the style sheet, so that one drawing serves light and dark mode. */
export const COLOUR = {
  ink: 'var(--ink)',
  soft: 'var(--soft)',
  line: 'var(--line)',
  card: 'var(--card)',
  accent: 'var(--accent)',
  warn: 'var(--warn)',
} as const;

export const AXIS: object = {
  axisLine: { show: false },
  axisTick: { show: false },
  axisLabel: { color: COLOUR.soft, hideOverlap: true },
  splitLine: { lineStyle: { color: COLOUR.line } },
  nameLocation: 'middle',
  nameGap: 28,
  nameTextStyle: { color: COLOUR.soft },
};

/** About the width of a character, in pixels. */
export const LETTER_WIDTH = 7;

/** A chart is drawn for each, as shrinking the wide one would make its text too small on a phone. */
const WIDTHS = { wide: 500, narrow: 320 };

/** The page's policy forbids these, and its style sheet sets the font. Labels have `<` and `"` escaped. */
const INLINE_STYLES = / style="[^"]*"|<style[^]*?<\/style>/g;

/** The style sheet has five. */
export const seriesColour = (index: number): string => `var(--series-${index + 1})`;

/** The style sheet gives each name the colour of its place. */
export function legend(names: readonly string[]): Html {
  return html`<p class="legend series">${names.map((name) => html`<span class="swatch">${name}</span>`)}</p>`;
}

export function chart(description: string, height: number, optionFor: (width: number) => EChartsCoreOption): Html {
  use([BarChart, CustomChart, LineChart, ScatterChart, GridComponent, MarkLineComponent, SVGRenderer]);
  const drawings = Object.entries(WIDTHS).map(([name, width]) => {
    const drawing = init(null, null, { renderer: 'svg', ssr: true, width, height });
    try {
      drawing.setOption({ animation: false, ...optionFor(width) });
      return html`<div class="${name}">${new Html(drawing.renderToSVGString().replace(INLINE_STYLES, ''))}</div>`;
    } finally {
      drawing.dispose();
    }
  });
  return html`<div class="chart" role="img" aria-label="${description}">${drawings}</div>`;
}
