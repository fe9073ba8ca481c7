// Whether a model's second run passes. It passes or fails only if it does so under both countings of unsure replies.
import { type OptionsOf, counted, listSome, numberIn, percent, quote, refinedShare } from '@swarph/base';
import { MOST_UNSURE_SHARE, type Pair, correctPairs, joinCountings, roundTo4 } from '@swarph/engine';
import { isWrong } from '../answers/model-answers.ts';
import { unsureShareIn } from '../answers/unsure.ts';
import type { BoardRow } from '../run/run-report.ts';
import {
  type Change,
  type ClassChange,
  type SharedTask,
  findWorseClasses,
  measureChange,
  withUnsureAsRight,
} from './compare-rows.ts';

export const diffOptions = {
  /** A change passes only if it is shown to be no worse than this: 0.02 is 2 points. */
  margin: numberIn('--margin', { least: 0, most: 1 }),
  /** A model fails if its accuracy in the second run is below this share. */
  minAccuracy: numberIn('--min-accuracy', { least: 0, most: 1 }),
};

export type DiffOptions = OptionsOf<typeof diffOptions>;

/** One model in both runs. */
export interface ComparedModel {
  tasks: SharedTask[];
  /** Its row on the second run's board. */
  row: BoardRow;
}

export interface GateDecision extends Change {
  /** The shares of the compared tasks that are unsure. `before` and `after` count those as wrong. */
  unsure_before: number;
  unsure_after: number;
  verdict: 'regression' | 'improvement' | 'unproven' | 'unsure';
  /** Why it fails the gate. */
  failures: string[];
  /** Why it cannot be said to pass. It passes if it has neither these nor failures. */
  doubts: string[];
  worse_classes: ClassChange[];
}

/** What the tests say of one model, under one counting. */
interface Tested {
  change: Change;
  pair: Pair;
  worseClasses: ClassChange[];
}

const ASK_A_JUDGE = 'Repeat both runs with --judge MODEL, which decides unsure replies.';

type Findings = Pick<GateDecision, 'failures' | 'doubts'>;

export function decideGate(
  models: readonly ComparedModel[],
  mustPass: ReadonlySet<string>,
  { margin, minAccuracy }: DiffOptions,
): GateDecision[] {
  const allIfWrong = testChanges(models.map(({ tasks }) => tasks));
  const hasUnsure = models.some(({ tasks }) => tasks.some((task) => task.unsure_before || task.unsure_after));
  const allIfRight = hasUnsure ? testChanges(models.map(({ tasks }) => tasks.map(withUnsureAsRight))) : allIfWrong;
  return models.map((model, index) => {
    const [ifWrong, ifRight] = [allIfWrong[index]!, allIfRight[index]!];
    const [{ interval, p, significant, unsure }] = joinCountings([ifWrong.pair], [ifRight.pair]) as [Pair];
    const shareOn = (side: 0 | 1): number => roundTo4(unsureShareIn(model.tasks.map(({ rows }) => rows[side])));
    const shares = { unsure_before: shareOn(0), unsure_after: shareOn(1) };
    const isTooUnsure = Math.max(shares.unsure_before, shares.unsure_after) > MOST_UNSURE_SHARE;
    const findings = [
      isTooUnsure ? describeTooUnsure(shares) : checkChange(ifWrong, ifRight, margin),
      checkMustPass(model, mustPass),
      checkAccuracy(model, minAccuracy),
    ];
    const doubts = findings.flatMap((finding) => finding.doubts);
    const direction = ifWrong.change.difference > 0 ? 'regression' : 'improvement';
    return {
      ...ifWrong.change,
      interval,
      p,
      ...shares,
      verdict: isTooUnsure || unsure ? 'unsure' : significant ? direction : 'unproven',
      failures: findings.flatMap(({ failures }) => failures),
      doubts: [...doubts, ...(doubts.length > 0 ? [ASK_A_JUDGE] : []), ...describeUncompared(model, mustPass)],
      worse_classes: ifWrong.worseClasses.filter((worse) =>
        ifRight.worseClasses.some((other) => other.class === worse.class),
      ),
    };
  });
}

function testChanges(models: readonly SharedTask[][]): Tested[] {
  const changes = models.map(measureChange);
  const pairs = correctPairs(changes.map((change) => ({ a: 'after', b: 'before', ...change })));
  const worseClasses = findWorseClasses(models);
  return changes.map((change, index) => ({ change, pair: pairs[index]!, worseClasses: worseClasses[index]! }));
}

function describeTooUnsure(shares: Pick<GateDecision, 'unsure_before' | 'unsure_after'>): Findings {
  const [before, after] = [percent(shares.unsure_before), percent(shares.unsure_after)];
  const doubt = `Over a fifth of the tasks are unsure: ${before} in the first run, and ${after} in the second.`;
  return { failures: [], doubts: [doubt] };
}

function checkChange(ifWrong: Tested, ifRight: Tested, margin: number | undefined): Findings {
  const [failuresIfWrong, failuresIfRight] = [listFailures(ifWrong, margin), listFailures(ifRight, margin)];
  if (failuresIfWrong.length > 0 && failuresIfRight.length > 0) return { failures: failuresIfWrong, doubts: [] };
  const doubts = [
    ...failuresIfWrong.map((failure) => `It fails only if the unsure replies are wrong. ${failure}`),
    ...failuresIfRight.map((failure) => `It fails only if the unsure replies are right. ${failure}`),
  ];
  return { failures: [], doubts };
}

function listFailures({ pair, worseClasses }: Tested, margin: number | undefined): string[] {
  const { significant, difference, interval } = pair;
  return [
    margin === undefined && significant && difference > 0 && 'It is worse, by more than chance.',
    margin !== undefined &&
      interval[1] > margin &&
      `It is not shown to be within --margin ${margin}: it could be worse by ${interval[1]}.`,
    ...worseClasses.map(
      (worse) =>
        `The class ${quote(worse.class)} fell from ${percent(1 - refinedShare(worse.before, worse.tasks))} to ` +
        `${percent(1 - refinedShare(worse.after, worse.tasks))}, on ${counted(worse.tasks, 'task')} (p ${worse.p}).`,
    ),
  ].filter((failure) => failure !== false);
}

function checkMustPass({ tasks }: ComparedModel, mustPass: ReadonlySet<string>): Findings {
  const broken: string[] = [];
  const unsure: string[] = [];
  for (const task of tasks.filter(({ task_id }) => mustPass.has(task_id))) {
    const [wasWrong, isWrongNow] = task.rows.map((rows) => rows.some(isWrong));
    const mayBeBroken = !wasWrong && isWrongNow;
    if (mayBeBroken && !task.unsure_before) broken.push(task.task_id);
    else if (task.unsure_after || mayBeBroken) unsure.push(task.task_id);
  }
  const listed = (lead: string, ids: string[]): string[] => (ids.length > 0 ? [`${lead}: ${listSome(ids, 10)}.`] : []);
  return {
    failures: listed('Tasks that must pass were right, and are now wrong', broken),
    doubts: listed('Tasks that must pass are unsure', unsure),
  };
}

function describeUncompared({ tasks }: ComparedModel, mustPass: ReadonlySet<string>): string[] {
  const compared = new Set(tasks.map(({ task_id }) => task_id));
  const ids = [...mustPass].filter((id) => !compared.has(id));
  if (ids.length === 0) return [];
  return [
    `Tasks that must pass cannot be compared, as a run lacks them or their key was edited: ${listSome(ids, 10)}. ` +
      'Repeat both runs on the same pack.',
  ];
}

function checkAccuracy({ row }: ComparedModel, least: number | undefined): Findings {
  if (least === undefined) return { failures: [], doubts: [] };
  const accuracy = row.accuracy ?? 0;
  // The accuracy of a run that left tasks out does not cover them all.
  if (row.unsure === null) return { failures: [], doubts: ['Its accuracy over all tasks is not known.'] };
  const highest = roundTo4(accuracy + row.unsure);
  if (accuracy >= least) return { failures: [], doubts: [] };
  const shareText = (share: number): string => percent(refinedShare(share, row.ran));
  const range = highest > accuracy ? `${shareText(accuracy)} to ${shareText(highest)}` : shareText(accuracy);
  return highest < least
    ? { failures: [`Its accuracy, ${range}, is below --min-accuracy ${least}.`], doubts: [] }
    : { failures: [], doubts: [`Its accuracy, ${range}, may be below --min-accuracy ${least}.`] };
}
