import { hasVerdict, isResolved, listSome, percent, sumCosts, withCommas } from '@swarph/base';
import type { Attempt, SolveReport, SolveSummary } from '@swarph/swe';
import { costText } from '../../text/figures.ts';
import { percentIntervalText } from '../../text/intervals.ts';
import { type ChartPoint, intervalChart } from '../charts/interval-chart.ts';
import { type Html, html } from '../markup.ts';
import { type Column, badge, section, table } from '../parts.ts';
import { isSuspect } from './outcomes.ts';

/** What one configuration did. */
export interface Result {
  label: string;
  attempts: Attempt[];
  /** The share resolved. Null unless every instance has a verdict: a share of those that ran compares with nothing. */
  rate: ChartPoint | null;
}

const tickText = (share: number): string => `${Math.round(100 * share)}%`;

export function resultsOf(
  report: SolveReport,
  summaries: ReadonlyMap<string, SolveSummary>,
  instances: number,
): Result[] {
  return report.configurations.map(({ label }) => {
    const attempts = report.attempts.filter(({ configuration }) => configuration === label);
    const interval = summaries.get(label)?.interval;
    const isComplete = report.finished && attempts.filter(hasVerdict).length === instances;
    const value = attempts.filter(isResolved).length / instances;
    return { label, attempts, rate: isComplete && interval ? { name: label, value, interval } : null };
  });
}

export function rateSection(results: readonly Result[]): Html {
  const title = 'Share resolved';
  const rates = results.flatMap(({ rate }) => rate ?? []);
  if (rates.length === 0) {
    return section(title, null, html`<p class="empty">No configuration has a verdict on every instance.</p>`);
  }
  const open = results.filter(({ rate }) => !rate).map(({ label }) => label);
  return section(title, 'One attempt at each instance. Bars are 95% intervals.', [
    intervalChart(rates, { name: 'share resolved (higher is better)', text: percent, tickText }),
    open.length > 0 && html`<p class="lead">Incomplete, and not drawn: ${listSome(open)}.</p>`,
  ]);
}

export function resultSection(results: readonly Result[]): Html {
  const countOf = (title: string, holds: (attempt: Attempt) => boolean): Column<Result> => ({
    title,
    cell: ({ attempts }) => withCommas(attempts.filter(holds).length),
  });
  const ifAny = (title: string, holds: (attempt: Attempt) => boolean): Column<Result>[] =>
    results.some(({ attempts }) => attempts.some(holds)) ? [countOf(title, holds)] : [];
  const columns: Column<Result>[] = [
    { title: 'Configuration', cell: ({ label }) => label },
    { title: 'Rate', cell: ({ rate }) => (rate ? html`<b>${percent(rate.value)}</b>` : badge('bad', 'incomplete')) },
    { title: '95% interval', cell: ({ rate }) => rate && percentIntervalText(rate.interval) },
    countOf('Resolved', isResolved),
    ...ifAny('Of those, suspect', isSuspect),
    countOf('Unresolved', (attempt) => hasVerdict(attempt) && !isResolved(attempt)),
    ...ifAny('Held', ({ outcome }) => outcome === 'held'),
    ...ifAny('Did not run', ({ outcome }) => outcome === 'error'),
    { title: 'Cost', cell: ({ attempts }) => attempts.length > 0 && costText(sumCosts(attempts)) },
    { title: 'Per resolve', cell: costPerResolve },
  ];
  return section('Results', 'The order is not a ranking.', table('Results by configuration', columns, results));
}

function costPerResolve({ attempts, rate }: Result): string | null {
  if (!rate?.value) return null;
  const usd = sumCosts(attempts);
  return costText(usd && usd / attempts.filter(isResolved).length);
}
