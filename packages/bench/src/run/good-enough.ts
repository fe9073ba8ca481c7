import { type Item, type ModelDistances, type SequentialComparison, roundTo4, testWithinMargin } from '@swarph/engine';
import type { Board, BoardRow } from './run-report.ts';

/** `models` are those of the board that answered every task, best first. */
export function findGoodEnough(
  items: readonly Item[],
  models: readonly ModelDistances[],
  board: readonly BoardRow[],
  margin: number,
): Board['good_enough'] {
  const costs = new Map(board.map(({ label, cost_usd }) => [label, cost_usd]));
  const best = models[0]!.label;
  const costOf = (label: string): number => costs.get(label) ?? Infinity;
  // Where the best model's cost is unknown, any other may be the cheaper one.
  const candidates = models
    .map(({ label }) => label)
    .filter((label) => label !== best && (costs.get(best) === null || costOf(label) < costOf(best)))
    .sort((a, b) => costOf(a) - costOf(b) || 0);
  const tests = testWithinMargin(items, models, { candidates, margin });
  const chosen = tests.findIndex(({ isWithin }) => isWithin);
  const label = tests[chosen]?.label ?? best;
  const cheaper = tests.slice(0, chosen < 0 ? undefined : chosen);
  const undecided = cheaper.find(({ itemsNeeded }) => itemsNeeded !== null);
  const unsure = cheaper.find(({ isUnsure }) => isUnsure);
  return {
    margin,
    best,
    label,
    share_saved: shareSaved(board, label, best),
    undecided: undecided ? { label: undecided.label, tasks_needed: undecided.itemsNeeded! } : null,
    ...(unsure && { unsure: unsure.label }),
  };
}

/** For a run that stopped early. Its models were compared on the same tasks, and their costs cover just those. */
export function describeChoice(
  choice: SequentialComparison['choice'],
  board: readonly BoardRow[],
  margin: number | undefined,
): Board['good_enough'] {
  if (!choice?.label || margin === undefined || !board.every(({ complete }) => complete)) return undefined;
  const { label, undecided, unsure } = choice;
  const best = board[0]!.label;
  return {
    margin,
    best,
    label,
    share_saved: shareSaved(board, label, best),
    undecided: undecided && { label: undecided.label, tasks_needed: undecided.itemsNeeded },
    ...(unsure !== null && { unsure }),
  };
}

function shareSaved(board: readonly BoardRow[], chosen: string, best: string): number | null {
  const [cost = null, ofBest = null] = [chosen, best].map(
    (name) => board.find(({ label }) => label === name)?.cost_usd,
  );
  if (cost === null || ofBest === null) return null;
  return cost < ofBest ? roundTo4(1 - cost / ofBest) : 0;
}
