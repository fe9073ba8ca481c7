// The warnings and errors of an audit.
import { counted, listSome, percent, withCommas } from '@swarph/base';
import { roundTo4 } from '@swarph/engine';
import type { LoggedDataset } from '@swarph/import';
import type { ModelAnswers } from '../answers/model-answers.ts';
import { unsureShareIn } from '../answers/unsure.ts';
import type { Audit } from '../run/audit-report.ts';
import { countAsked, findComparable, hasVerdicts } from './audit-board.ts';
import { OUTAGE, UNSCORED } from './score-samples.ts';

const MOST_DISAGREEING_SHARE = 0.2;
/** A difference below this comes from rounding. */
const ROUNDING = 0.001;

export function describeWarnings(dataset: LoggedDataset, answerSets: readonly ModelAnswers[], audit: Audit): string[] {
  return [
    ...describeRankingChanges(audit),
    ...describeTaskSets(dataset, answerSets),
    ...answerSets.flatMap((answers) => [
      ...describeUnsure(answers, audit),
      ...describeStatedFigure(dataset, answers, audit),
      ...describeDisagreements(answers, audit),
    ]),
  ];
}

export function describeErrors(dataset: LoggedDataset, answerSets: readonly ModelAnswers[], audit: Audit): string[] {
  return answerSets.flatMap((answers) => {
    const { label } = answers.spec;
    const { isUnfinished, tasksPlanned = 0 } = dataset.runs.get(label)!;
    if (isUnfinished) {
      const asked = countAsked(answers);
      const size =
        tasksPlanned > asked ? `${withCommas(asked)} of ${counted(tasksPlanned, 'task')}` : counted(asked, 'task');
      return `${label} is incomplete, with ${size}: its run did not finish, or its log was cut short.`;
    }
    const unsure = unsureShareIn(answers.rows);
    if (unsure <= 0.5 || isOnOtherScale(answers, audit)) return [];
    const canRescore = audit.ranked_by === 'harness' && countRows(answers, UNSCORED) > 0 && audit.rescored[label];
    const advice = canRescore ? ' Pass --rescore to use our verdicts.' : '';
    return `${label} has no result: ${percent(unsure)} of its tasks had an outage or no score.${advice}`;
  });
}

function countRows({ rows }: ModelAnswers, reason: string): number {
  return rows.flat().filter((row) => row.reason === reason).length;
}

/** The harness has figures for the model, and none of them is a share of right answers. */
function isOnOtherScale(answers: ModelAnswers, { reported, metrics }: Audit): boolean {
  const { label } = answers.spec;
  const hasFigures = reported[label] !== null || Object.keys(metrics[label]!).length > 0;
  return hasFigures && !hasVerdicts(answers) && countRows(answers, UNSCORED) > countRows(answers, OUTAGE);
}

function describeUnsure(answers: ModelAnswers, audit: Audit): string[] {
  const { label } = answers.spec;
  if (isOnOtherScale(answers, audit))
    return [`${label} is not ranked: its scores are not credit from 0 to 1. They are shown as the log has them.`];
  const [outages, unscored] = [countRows(answers, OUTAGE), countRows(answers, UNSCORED)];
  const causes = [
    ...(outages > 0 ? [counted(outages, 'outage')] : []),
    ...(unscored > 0 ? [`${counted(unscored, 'reply', 'replies')} with no score`] : []),
  ];
  return causes.length > 0 ? [`Counted as unsure for ${label}: ${causes.join(' and ')}.`] : [];
}

function describeStatedFigure({ runs }: LoggedDataset, { spec: { label } }: ModelAnswers, audit: Audit): string[] {
  const { headline } = runs.get(label)!;
  const mean = audit.reported[label] ?? null;
  if (headline === undefined || mean === null) return [];
  // R's vitals states a percentage.
  if ([headline, headline / 100].some((figure) => Math.abs(figure - mean) < ROUNDING)) return [];
  return [
    `The log states ${roundTo4(headline)} for ${label}, and its samples' scores average ${mean}. ` +
      'The board rests on the samples. The harness combined them in another way, or the log lacks some.',
  ];
}

function describeTaskSets(dataset: LoggedDataset, answerSets: readonly ModelAnswers[]): string[] {
  const total = dataset.pack.tasks.length;
  const short = answerSets.filter(
    (answers) => countAsked(answers) < total && !dataset.runs.get(answers.spec.label)!.isUnfinished,
  );
  if (short.length === 0) return [];
  const counts = listSome(short.map((answers) => `${answers.spec.label} has ${withCommas(countAsked(answers))}`));
  const comparable = findComparable(dataset, answerSets);
  const shared = counted(comparable.pack.tasks.length, 'task');
  const ranking =
    comparable.answerSets.length > 1
      ? `Ranks and comparisons rest on the ${shared} that the ranked models share.`
      : 'The models share too few tasks to be compared.';
  return [`Of ${counted(total, 'task')}, ${counts}. Each model's score covers its own tasks. ${ranking}`];
}

function describeRankingChanges({ ranking_changes: changes, ranked_by: rankedBy, harness }: Audit): string[] {
  if (changes.length === 0) return [];
  const pairs = listSome(
    changes.map(({ a, b }) => `${a} against ${b}`),
    3,
  );
  const board =
    rankedBy === 'harness'
      ? `The board has the verdicts of ${harness}. Pass --rescore to rank by ours.`
      : 'The board has ours.';
  return [`Our verdicts change the ranking of ${pairs}. ${board}`];
}

/** One of the two scorers does not fit the replies, and nothing here can tell which. */
function describeDisagreements({ spec: { label }, rows }: ModelAnswers, { disagreements, harness }: Audit): string[] {
  const differing = disagreements.filter((each) => each.label === label).length;
  const replies = rows.flat().length;
  if (differing <= MOST_DISAGREEING_SHARE * replies) return [];
  return [
    `${harness} and our engine disagree on ${differing} of ${label}'s ${counted(replies, 'reply', 'replies')}. ` +
      'Read those replies before you trust either score.',
  ];
}
