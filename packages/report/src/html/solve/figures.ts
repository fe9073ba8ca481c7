// The two charts of a run on instances.
import { listSome, percent, sumIfKnown } from '@swarph/base';
import type { Attempt, PaidStage, SolveReport } from '@swarph/swe';
import { type Blocks, chart, section, table } from '../../blocks/blocks.ts';
import type { Result } from '../../solving/comparison.ts';
import { attemptsOf } from '../../solving/solve.ts';
import { costText } from '../../text/figures.ts';
import type { StagedCost } from '../charts/stage-chart.ts';

const STAGES: readonly PaidStage[] = ['diagnose', 'implement', 'repair', 'escalate', 'critique'];

const tickText = (share: number): string => `${Math.round(100 * share)}%`;

export function rateSection(results: readonly Result[]): Blocks {
  const rates = results.flatMap(({ label, resolved, instances, interval }) =>
    interval ? { name: label, value: resolved / instances, interval } : [],
  );
  const lead = [
    'One attempt at each instance. Bars are 95% intervals.',
    results.some(({ unsure }) => unsure > 0) && ' A dot counts unsure instances as not resolved, and a bar both ways.',
  ];
  const scale = { name: 'share resolved (higher is better)', text: percent, tickText };
  return (
    rates.length > 0 && section({ title: 'Share resolved', lead }, chart({ type: 'intervals', data: [rates, scale] }))
  );
}

export function stageSection(report: SolveReport): Blocks {
  const stages = STAGES.filter((stage) => report.attempts.some(({ cost_by_stage }) => stage in cost_by_stage));
  if (stages.length === 0) return null;
  const costs = report.configurations.flatMap(({ label }) => {
    const attempts = attemptsOf(report, label);
    return attempts.length > 0 ? { label, usd: stages.map((stage) => costOf(stage, attempts)) } : [];
  });
  const known = costs.filter((row): row is StagedCost => !row.usd.includes(null));
  const unknown = costs.filter(({ usd }) => usd.includes(null)).map(({ label }) => label);
  const hasBars = known.some(({ usd }) => usd.some((amount) => amount > 0));
  const lead = [
    'A diagnosis that several configurations share counts in full for each.',
    hasBars && unknown.length > 0 && ` Cost unknown, and not drawn: ${listSome(unknown)}.`,
  ];
  const rows = costs.map(({ label, usd }) => [label, ...usd.map((amount) => costText(amount))]);
  return section(
    { title: 'Cost by stage', lead },
    hasBars && chart({ type: 'stages', data: [stages, known] }),
    table({ name: 'Cost by configuration and stage', header: ['configuration', ...stages], rows, align: 'lr' }),
  );
}

/** A stage that an attempt never reached cost nothing, which is not the same as an unknown cost. */
function costOf(stage: PaidStage, attempts: readonly Attempt[]): number | null {
  return sumIfKnown(attempts.map(({ cost_by_stage: { [stage]: usd = 0 } }) => usd));
}
