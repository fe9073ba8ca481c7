import { SwarphError, counted, hasVerdict, isResolved, listSome, sumCosts } from '@swarph/base';
import { compareModels } from '@swarph/engine';
import {
  type Content,
  type Html,
  anchorOfAttempt,
  badge,
  costText,
  coupleName,
  diffBlock,
  facts,
  html,
  notice,
  outcomeBadge,
  pText,
  pointsIntervalText,
  section,
} from '@swarph/report';
import type { Attempt, SolveReport } from '@swarph/swe';
import { linkTo } from './listing.ts';

const LONGEST_PATCH = 10_000;

type Couple<Side> = [before: Side, after: Side];

const points = (share: number): string => `${share > 0 ? '+' : ''}${(100 * share).toFixed(1)}`;

/** Configurations are paired as a pack's models are: by label, or with each other when each run has just one. */
export function solveComparison(before: SolveReport, after: SolveReport, runIds: Couple<string>): Content {
  const [first = [], second = []] = [before, after].map(({ configurations }) =>
    configurations.map(({ label }) => label),
  );
  const couples = first.flatMap((a) => {
    const partners = second.filter((b) => a === b || (first.length === 1 && second.length === 1));
    return partners.map((b): Couple<string> => [a, b]);
  });
  if (couples.length === 0) {
    throw new SwarphError(
      `the runs share no configuration: one has ${listSome(first)}, the other ${listSome(second)}.`,
    );
  }
  const unpaired = [...first, ...second].filter((label) => !couples.flat().includes(label));
  const warnings = [
    before.tests !== after.tests && `Tests were ${before.tests} before and ${after.tests} after, so the work differed.`,
    before.knowledge !== after.knowledge && 'Only one of the runs recalled earlier outcomes.',
    unpaired.length > 0 && `In one run only, and not compared: ${listSome(unpaired)}.`,
  ].filter((warning) => warning !== false);

  const sections = couples.map(([a, b]) => {
    const earlier = new Map(attemptsOf(before, a).map((attempt) => [attempt.instance_id, attempt]));
    const shared = attemptsOf(after, b).flatMap((attempt): Couple<Attempt>[] => {
      const other = earlier.get(attempt.instance_id);
      return other ? [[other, attempt]] : [];
    });
    return coupleSection(coupleName({ label_before: a, label_after: b }), shared, runIds);
  });
  return [notice('warn', 'Warnings', warnings), sections];
}

function attemptsOf({ attempts }: SolveReport, label: string): Attempt[] {
  return attempts.filter(({ configuration }) => configuration === label);
}

function coupleSection(name: string, shared: readonly Couple<Attempt>[], runIds: Couple<string>): Html {
  const judged = shared.filter((couple) => couple.every(hasVerdict));
  const sides = [judged.map(([before]) => before), judged.map(([, after]) => after)];
  const items = judged.map(([{ instance_id: id }]) => ({ id }));
  const scores = sides.map((attempts, side) => ({
    label: String(side),
    distances: attempts.map(isResolved).map(Number),
  }));
  const [pair] = compareModels(items, scores.toReversed()).pairs;
  if (!pair) return section(name, 'No instance has a verdict in both runs.', null);

  const changed = judged.filter(([before, after]) => isResolved(before) !== isResolved(after));
  const skipped = shared.length - judged.length;
  const beforeAndAfter = (textOf: (attempts: Attempt[]) => string | number): string => sides.map(textOf).join(' → ');
  return section(name, `On the ${counted(judged.length, 'instance')} with a verdict in both runs.`, [
    facts([
      [
        'Verdict',
        pair.significant
          ? badge(pair.difference > 0 ? 'good' : 'bad', pair.difference > 0 ? 'improvement' : 'regression')
          : badge('plain', changed.length > 0 ? 'the change could be chance' : 'no change'),
      ],
      ['Resolved', beforeAndAfter((attempts) => attempts.filter(isResolved).length)],
      [
        'Change in the rate',
        `${points(pair.difference)} points, 95% interval ${pointsIntervalText(pair.interval)}, p ${pText(pair.p)}`,
      ],
      ['Cost', beforeAndAfter((attempts) => costText(sumCosts(attempts)))],
      ['Not compared', skipped > 0 && `${counted(skipped, 'instance')} with no verdict in one of the runs`],
    ]),
    changed
      .toSorted(([, a], [, b]) => Number(isResolved(a)) - Number(isResolved(b)))
      .map((couple) => changedInstance(couple, runIds)),
  ]);
}

function changedInstance(couple: Couple<Attempt>, runIds: Couple<string>): Html {
  const sides = couple.map(
    (attempt, side) =>
      html`<div>
        <h3><a href="${linkTo(runIds[side]!)}#${anchorOfAttempt(attempt)}">${side === 0 ? 'Before' : 'After'}</a></h3>
        ${attempt.failed_tests.length > 0 && html`<p class="lead">Not passed: ${listSome(attempt.failed_tests)}</p>`}
        ${diffBlock(attempt.patch || 'No patch.', LONGEST_PATCH)}
      </div>`,
  );
  return html`<details class="change">
    <summary>${couple[0].instance_id} ${outcomeBadge(couple[0])} → ${outcomeBadge(couple[1])}</summary>
    <div class="pair">${sides}</div>
  </details>`;
}
