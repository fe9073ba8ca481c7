import { listSome, sumIfKnown } from '@swarph/base';
import type { Attempt, PaidStage } from '@swarph/swe';
import { costText } from '../../text/figures.ts';
import { type StagedCost, stageChart } from '../charts/stage-chart.ts';
import { type Content, html } from '../markup.ts';
import { type Column, section, table } from '../parts.ts';
import type { Result } from './results.ts';

const STAGES: readonly PaidStage[] = ['diagnose', 'implement', 'repair', 'escalate', 'critique'];

interface Row {
  label: string;
  usd: (number | null)[];
}

export function stageSection(results: readonly Result[]): Content {
  const stages = STAGES.filter((stage) =>
    results.some(({ attempts }) => attempts.some(({ cost_by_stage }) => stage in cost_by_stage)),
  );
  if (stages.length === 0) return null;
  const rows = results
    .filter(({ attempts }) => attempts.length > 0)
    .map(({ label, attempts }): Row => ({
      label,
      usd: stages.map((stage) => costOf(stage, attempts)),
    }));
  const isKnown = (row: Row): row is StagedCost => !row.usd.includes(null);
  const known = rows.filter(isKnown);
  const unknown = rows.filter((row) => !isKnown(row)).map(({ label }) => label);

  const columns: Column<Row>[] = [
    { title: 'Configuration', cell: ({ label }) => label },
    ...stages.map((stage, index) => ({
      title: html`<span class="swatch ${stage}">${stage}</span>`,
      cell: ({ usd }: Row) => costText(usd[index] ?? null),
    })),
  ];
  const hasBars = known.some(({ usd }) => usd.some((amount) => amount > 0));
  const lead = [
    'A diagnosis that several configurations share counts in full for each.',
    hasBars && unknown.length > 0 && ` Cost unknown, and not drawn: ${listSome(unknown)}.`,
  ];
  const figures = table('Cost by configuration and stage', columns, rows);
  return section('Cost by stage', lead, [hasBars && stageChart(stages, known), figures]);
}

/** A stage that an attempt never reached cost nothing, which is not the same as an unknown cost. */
function costOf(stage: PaidStage, attempts: readonly Attempt[]): number | null {
  return sumIfKnown(attempts.map(({ cost_by_stage: { [stage]: usd = 0 } }) => usd));
}
