import type { HybridComparison, Paired } from '@swarph/swe';
import type { Blocks } from '../blocks/blocks.ts';
import { pText } from '../text/figures.ts';
import { NO_FIGURE, countText, testsText, wholeTable } from './table.ts';

const FIGURES = ['Hybrid', 'Alone', 'Only hybrid', 'Only alone', 'p', 'Cost ratio'];

export function hybridTable(comparisons: readonly HybridComparison[]): Blocks {
  const rows = comparisons.map((comparison) => [
    comparison.level,
    comparison.configuration,
    testsText(comparison),
    ...besideCells(comparison),
  ]);
  return wholeTable('Hybrid beside solo', ['Level', 'Configuration', 'Tests', 'Beside', ...FIGURES], rows, 'llllr');
}

function besideCells({ role, model, paired }: HybridComparison): string[] {
  const beside = `${model} (${role})`;
  if (!paired) return [beside, ...FIGURES.map((title) => (title === 'Alone' ? 'not run' : NO_FIGURE))];
  return [
    beside,
    countText(paired.hybrid_resolved, paired.instances, paired.hybrid_unsure),
    countText(paired.solo_resolved, paired.instances, paired.solo_unsure),
    String(paired.only_hybrid),
    String(paired.only_solo),
    pText(paired.p),
    ratioText(paired),
  ];
}

function ratioText({ cost_ratio: ratio, hybrid_usd: hybrid, solo_usd: solo }: Paired): string {
  if (ratio !== null) return `${Number(ratio.toPrecision(2))}×`;
  if (hybrid === null || solo === null) return 'unknown';
  return hybrid === 0 ? 'both free' : 'free alone';
}
