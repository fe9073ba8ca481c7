import { isResolved, sumCosts } from '@swarph/base';
import { compareModels } from '@swarph/engine';
import type { Attempt } from '../solve/solve-report.ts';
import { type Cell, conditionsKey } from './cells.ts';
import type { HybridComparison, Paired } from './rubric.ts';

/** Each hybrid and cascade beside its light model alone, and then beside its strong model alone. */
export function compareHybrids(cells: readonly Cell[]): HybridComparison[] {
  const solos = cells.filter(({ configuration }) => !configuration.diagnose_model && !configuration.escalate_model);
  return cells.flatMap((hybrid) => {
    const { label, model: light, diagnose_model, escalate_model: frontier = diagnose_model } = hybrid.configuration;
    if (frontier === null || hybrid.firsts.size === 0) return [];
    const peers = solos.filter(({ conditions }) => conditionsKey(conditions) === conditionsKey(hybrid.conditions));
    const beside = (role: HybridComparison['role'], model: string): HybridComparison => {
      const solo = peers.find(({ configuration }) => configuration.model === model);
      return { ...hybrid.conditions, configuration: label, role, model, paired: solo ? pair(hybrid, solo) : null };
    };
    return [beside('light', light), beside('frontier', frontier)];
  });
}

function pair(hybridCell: Cell, soloCell: Cell): Paired | null {
  const ids = [...hybridCell.firsts.keys()].filter((id) => soloCell.firsts.has(id));
  if (ids.length === 0) return null;
  const hybrid = ids.map((id) => hybridCell.firsts.get(id)!);
  const solo = ids.map((id) => soloCell.firsts.get(id)!);
  const [hybridUsd, soloUsd] = [sumCosts(hybrid), sumCosts(solo)];
  return {
    instances: ids.length,
    hybrid_resolved: hybrid.filter(isResolved).length,
    solo_resolved: solo.filter(isResolved).length,
    only_hybrid: resolvedOnlyBy(hybrid, solo),
    only_solo: resolvedOnlyBy(solo, hybrid),
    p: pairedTest(hybrid, solo),
    hybrid_usd: hybridUsd,
    solo_usd: soloUsd,
    cost_ratio: hybridUsd !== null && soloUsd ? hybridUsd / soloUsd : null,
  };
}

function resolvedOnlyBy(own: readonly Attempt[], other: readonly Attempt[]): number {
  return own.filter((attempt, index) => isResolved(attempt) && !isResolved(other[index]!)).length;
}

/** On right or wrong outcomes, the engine's paired test is McNemar's exact one. */
function pairedTest(a: readonly Attempt[], b: readonly Attempt[]): number {
  const items = a.map(({ instance_id: id }) => ({ id }));
  const sides = [a, b].map((attempts, side) => ({
    label: String(side),
    distances: attempts.map(isResolved).map(Number),
  }));
  return compareModels(items, sides).pairs[0]!.p;
}
