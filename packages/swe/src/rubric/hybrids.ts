import { sumCosts } from '@swarph/base';
import { compareOutcomes, outcomesOf, tallyOf } from '../compare/outcomes.ts';
import type { SolveReport } from '../solve/solve-report.ts';
import { type Cell, cellsOf, conditionsKey } from './cells.ts';
import type { HybridComparison, Paired } from './rubric.ts';

/** Level by level, and then pooled for a hybrid that ran on several: three instances can show no difference. */
export function hybridComparisonsOf(reports: readonly SolveReport[]): HybridComparison[] {
  const byLevel = pairHybrids(cellsOf(reports));
  const keyOf = ({ configuration, role, tests, knowledge }: HybridComparison): string =>
    JSON.stringify([configuration, role, tests, knowledge]);
  const pooled = pairHybrids(cellsOf(reports, () => 'all')).filter(
    (whole) => byLevel.filter((part) => keyOf(part) === keyOf(whole)).length > 1,
  );
  return [...byLevel, ...pooled];
}

/** Each hybrid and cascade beside its light model alone, and then beside its strong model alone. */
function pairHybrids(cells: readonly Cell[]): HybridComparison[] {
  const solos = cells.filter(({ configuration }) => !configuration.diagnose_model && !configuration.escalate_model);
  return cells.flatMap((hybrid) => {
    const { label, model: light, diagnose_model, escalate_model: frontier = diagnose_model } = hybrid.configuration;
    if (frontier === null || hybrid.judged.length === 0) return [];
    const peers = solos.filter(({ conditions }) => conditionsKey(conditions) === conditionsKey(hybrid.conditions));
    const beside = (role: HybridComparison['role'], model: string): HybridComparison => {
      const solo = peers.find(({ configuration }) => configuration.model === model);
      return { ...hybrid.conditions, configuration: label, role, model, paired: solo ? pairCells(hybrid, solo) : null };
    };
    return [beside('light', light), beside('frontier', frontier)];
  });
}

function pairCells(...cells: [hybrid: Cell, solo: Cell]): Paired | null {
  const sides = cells.map(({ configuration, counted }) => ({
    label: configuration.label,
    outcomes: outcomesOf(counted),
  }));
  const { ids, rows, pairs } = compareOutcomes(sides, { shared: true });
  const [pair] = pairs;
  if (!pair || pair.unsure_ids.length === ids.length) return null;
  const [hybrid, solo] = [tallyOf(rows[0]!), tallyOf(rows[1]!)];
  // An attempt that was cut short would make its side look cheap.
  const [hybridUsd = null, soloUsd = null] = rows.map((own) =>
    sumCosts(own.filter((_, at) => !pair.unsure_ids.includes(ids[at]!))),
  );
  return {
    instances: ids.length,
    hybrid_resolved: hybrid.resolved,
    hybrid_unsure: hybrid.unsure,
    solo_resolved: solo.resolved,
    solo_unsure: solo.unsure,
    only_hybrid: pair.only_a.length,
    only_solo: pair.only_b.length,
    p: pair.p,
    hybrid_usd: hybridUsd,
    solo_usd: soloUsd,
    cost_ratio: hybridUsd !== null && soloUsd ? hybridUsd / soloUsd : null,
  };
}
