import { SwarphError, counted, listSome } from '@swarph/base';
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
import { type Attempt, type SolveReport, type Tally, compareOutcomes, outcomesOf, tallyOf } from '@swarph/swe';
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

  const sections = couples.map(([a, b]) =>
    coupleSection(
      coupleName({ label_before: a, label_after: b }),
      [attemptsOf(before, a), attemptsOf(after, b)],
      runIds,
    ),
  );
  return [notice('warn', 'Warnings', warnings), sections];
}

function attemptsOf({ attempts }: SolveReport, label: string): Attempt[] {
  return attempts.filter(({ configuration }) => configuration === label);
}

function coupleSection(name: string, attempts: Couple<Attempt[]>, runIds: Couple<string>): Html {
  const sides = attempts.map((own, side) => ({ label: runIds[side]!, outcomes: outcomesOf(own) }));
  const { ids, rows, pairs } = compareOutcomes(sides);
  const [pair] = pairs;
  if (!pair || pair.unsure_ids.length === ids.length)
    return section(name, 'No instance has a verdict in both runs.', null);

  const changed = [...pair.only_a, ...pair.only_b].map(
    (id) => attempts.map((own) => own.find(({ instance_id }) => instance_id === id)) as Couple<Attempt>,
  );
  const beforeAndAfter = (textOf: (tally: Tally) => string | number): string =>
    rows.map(tallyOf).map(textOf).join(' → ');
  const isSame = changed.length === 0 && pair.unsure_ids.length === 0;
  return section(name, `On ${counted(ids.length, 'instance')}.`, [
    facts([
      [
        'Verdict',
        pair.significant
          ? badge(pair.difference > 0 ? 'good' : 'bad', pair.difference > 0 ? 'improvement' : 'regression')
          : badge('plain', isSame ? 'no change' : 'no change is shown to be real'),
      ],
      ['Resolved', beforeAndAfter(({ resolved }) => resolved)],
      ['Unsure', pair.unsure_ids.length > 0 && beforeAndAfter(({ unsure }) => unsure)],
      [
        'Change in the rate',
        `${points(pair.difference)} points, 95% interval ${pointsIntervalText(pair.interval)}, p ${pText(pair.p)}`,
      ],
      ['Cost', beforeAndAfter(({ cost_usd }) => costText(cost_usd))],
    ]),
    changed.map((couple) => changedInstance(couple, runIds)),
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
