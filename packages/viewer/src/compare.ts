import { SwarphError } from '@swarph/base';
import { diffRuns } from '@swarph/bench';
import {
  type Blocks,
  type CompareAttempts,
  type Page,
  type SavedRun,
  comparisonPage,
  describePackComparison,
  describeSolveComparison,
  hasEnded,
  linkTo,
} from '@swarph/report';
import { compareOutcomes, outcomesOf, tallyOf } from '@swarph/swe';
import { readTexts } from './saved-run.ts';

export function compareRuns(before: SavedRun, after: SavedRun): Page {
  const open = [before, after].find(({ state }) => !hasEnded(state));
  if (open) throw new SwarphError(`run ${open.id} has not ended, so it cannot be compared.`);
  return comparisonPage(before, after, describeChange(before, after));
}

function describeChange(before: SavedRun, after: SavedRun): Blocks {
  if (before.kind === 'pack' && after.kind === 'pack') {
    const sideOf = (run: typeof before) => ({ href: linkTo(run.id), report: run.report, texts: readTexts(run).texts });
    const [first, second] = [sideOf(before), sideOf(after)];
    const diff = diffRuns(first.report, second.report, {}, [first.texts, second.texts]);
    return describePackComparison(first, second, diff);
  }
  if (before.kind === 'instances' && after.kind === 'instances')
    return describeSolveComparison(
      [before.report, after.report],
      [linkTo(before.id), linkTo(after.id)],
      compareAttempts,
    );
  throw new SwarphError('only two runs of a pack, or two of instances, can be compared. Choose two of a kind.');
}

const compareAttempts: CompareAttempts = ([before, after]) => {
  const { ids, rows, pairs } = compareOutcomes([
    { label: 'before', outcomes: outcomesOf(before) },
    { label: 'after', outcomes: outcomesOf(after) },
  ]);
  return { instances: ids.length, tallies: rows.map(tallyOf), pair: pairs[0] };
};
