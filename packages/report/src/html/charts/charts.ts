import type { Html } from '../markup.ts';
import { costChart } from './cost-chart.ts';
import { historyChart } from './history-chart.ts';
import { intervalChart } from './interval-chart.ts';
import { stageChart } from './stage-chart.ts';

/** What a report says of a chart: its type, and the arguments of the function that draws it. */
export type ChartData =
  | { type: 'intervals'; data: Parameters<typeof intervalChart> }
  | { type: 'cost'; data: Parameters<typeof costChart> }
  | { type: 'history'; data: Parameters<typeof historyChart> }
  | { type: 'stages'; data: Parameters<typeof stageChart> };

export function drawChart(chart: ChartData): Html {
  switch (chart.type) {
    case 'intervals':
      return intervalChart(...chart.data);
    case 'cost':
      return costChart(...chart.data);
    case 'history':
      return historyChart(...chart.data);
    case 'stages':
      return stageChart(...chart.data);
  }
}
