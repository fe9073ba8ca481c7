import { SwarphError, counted, listSome } from '@swarph/base';
import type { Attempt, ResultComparison, SolveReport, Tally } from '@swarph/swe';
import {
  type Blocks,
  facts,
  link,
  notice,
  paragraph,
  preformatted,
  section,
  sideBySide,
  toned,
} from '../../blocks/blocks.ts';
import { anchorOfAttempt, attemptsOf, outcomeOf } from '../../solving/solve.ts';
import { coupleName } from '../../text/diff.ts';
import { costText, pText } from '../../text/figures.ts';
import { pointsIntervalText } from '../../text/intervals.ts';
import { cutTo } from '../long-text.ts';

const LONGEST_PATCH = 10_000;

type Couple<Side> = [before: Side, after: Side];

export type CompareAttempts = (attempts: Couple<Attempt[]>) => {
  instances: number;
  tallies: Tally[];
  pair: ResultComparison['pairs'][number] | undefined;
};

const points = (share: number): string => `${share > 0 ? '+' : ''}${(100 * share).toFixed(1)}`;

/**
 * Configurations are paired as a pack's models are: by label, or with each other when each run has just one.
 * `hrefs` are the addresses of the runs' own pages.
 */
export function describeSolveComparison(
  [before, after]: Couple<SolveReport>,
  hrefs: Couple<string>,
  compare: CompareAttempts,
): Blocks {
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
  ];
  return [
    notice('warn', 'Warnings', warnings.filter(Boolean)),
    couples.map(([a, b]) => {
      const name = coupleName({ label_before: a, label_after: b });
      return coupleSection(name, [attemptsOf(before, a), attemptsOf(after, b)], hrefs, compare);
    }),
  ];
}

function coupleSection(
  title: string,
  attempts: Couple<Attempt[]>,
  hrefs: Couple<string>,
  compare: CompareAttempts,
): Blocks {
  const { instances, tallies, pair } = compare(attempts);
  if (!pair || pair.unsure_ids.length === instances)
    return section({ title, lead: 'No instance has a verdict in both runs.' });

  const { difference, interval, p, significant } = pair;
  const changed = [...pair.only_a, ...pair.only_b].map(
    (id) => attempts.map((own) => own.find(({ instance_id }) => instance_id === id)) as Couple<Attempt>,
  );
  const beforeAndAfter = (textOf: (tally: Tally) => string | number): string => tallies.map(textOf).join(' → ');
  const isSame = changed.length === 0 && pair.unsure_ids.length === 0;
  const realChange = difference > 0 ? toned('good', 'improvement') : toned('bad', 'regression');
  return section(
    { title, lead: `On ${counted(instances, 'instance')}.` },
    facts([
      ['Verdict', significant ? realChange : toned('neutral', isSame ? 'no change' : 'no change is shown to be real')],
      ['Resolved', beforeAndAfter(({ resolved }) => resolved)],
      ['Unsure', pair.unsure_ids.length > 0 && beforeAndAfter(({ unsure }) => unsure)],
      [
        'Change in the rate',
        `${points(difference)} points, 95% interval ${pointsIntervalText(interval)}, p ${pText(p)}`,
      ],
      ['Cost', beforeAndAfter(({ cost_usd }) => costText(cost_usd))],
    ]),
    changed.map((couple) => changedInstance(couple, hrefs)),
  );
}

function changedInstance([before, after]: Couple<Attempt>, hrefs: Couple<string>): Blocks {
  const sideOf = (name: string, attempt: Attempt, href: string): Blocks =>
    section(
      link(`${href}#${anchorOfAttempt(attempt)}`, name),
      attempt.failed_tests.length > 0 && paragraph(`Not passed: ${listSome(attempt.failed_tests)}`),
      preformatted(cutTo(LONGEST_PATCH, attempt.rejected_patch ?? attempt.patch) || 'No diff is saved.', 'diff'),
    );
  return section(
    { title: [before.instance_id, ' ', outcomeOf(before), ' → ', outcomeOf(after)], display: 'closed' },
    sideBySide(sideOf('Before', before, hrefs[0]), sideOf('After', after, hrefs[1])),
  );
}
