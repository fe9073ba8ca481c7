import { counted, listSome, quote, withCommas } from '@swarph/base';
import { type Task, keyText } from '@swarph/engine';
import type { PackFinding } from '../finding.ts';
import { type ScoredModel, type ScoredReply, commonestAnswer, usualReply } from './scored-model.ts';
import type { Slice } from './slices.ts';

/** Two models agree on a wrong answer too often for it to say much about the key. */
const FEWEST_VOTERS = 3;
const NO_ANSWER = /^(null|\W*)$/;
const LEAD_TO_WARN = 0.85;
const LEAD_TO_QUEUE = 0.25;
/** Under partial credit, a reply at a smaller distance than this has earned something, and can rank models. */
const LEAST_CREDIT = 0.9;

export function deadTaskFindings(tasks: readonly Task[], models: readonly ScoredModel[]): PackFinding[] {
  if (models.length < 2) return [];
  const whereAll = (holds: (reply: ScoredReply) => boolean): Task[] =>
    tasks.filter((_, index) => models.every(({ replies }) => replies[index]!.every(holds)));
  const listed = (some: readonly Task[]): string =>
    `${withCommas(some.length)} of ${counted(tasks.length, 'task')}: ${listSome(some.map((task) => quote(task.id)))}`;

  const aced = whereAll(({ correct }) => correct === true);
  const failed = whereAll(({ distance }) => distance !== null && distance > LEAST_CREDIT);
  const findings: PackFinding[] = [];
  if (aced.length > 0) {
    findings.push({
      rule: 'discrimination/all-ace',
      severity: 'info',
      task_ids: aced.map(({ id }) => id),
      message: `Every model aces ${listed(aced)}.`,
      advice: 'These tell nothing about which model is better. Keep a few as sanity checks, and make the rest harder.',
      path: [],
    });
  }
  if (failed.length > 0) {
    findings.push({
      rule: 'discrimination/all-fail',
      severity: 'info',
      task_ids: failed.map(({ id }) => id),
      message: `Every model fails ${listed(failed)}.`,
      advice: 'Check that each key is right and that its prompt gives what is needed. If so, they are just hard.',
      path: [],
    });
  }
  return findings;
}

export interface SuspectKey {
  finding: PackFinding;
  /** The votes for the commonest other answer less those for the key, as a share of all. */
  lead: number;
}

/** A count of votes, and not unanimity, so that a model which is added cannot silence the others. */
export function findSuspectKeys(slice: Slice, voters: readonly ScoredModel[]): SuspectKey[] {
  return slice.indexes.flatMap((index, place): SuspectKey[] => {
    const task = slice.tasks[place]!;
    const votes = voters.flatMap(({ replies }) => usualReply(replies[index]!) ?? []);
    const rival = commonestAnswer(
      votes.filter(({ correct, answer }) => correct === false && !NO_ANSWER.test(answer ?? '')),
    );
    // An unsure reply may be giving the key.
    const forKey = votes.filter(({ correct }) => correct !== false).length;
    if (!rival || rival.count < FEWEST_VOTERS || task.meta?.key_checked) return [];
    const lead = (rival.count - forKey) / voters.length;
    if (lead < LEAD_TO_QUEUE) return [];
    const finding: PackFinding = {
      rule: 'discrimination/suspect-key',
      severity: lead >= LEAD_TO_WARN ? 'warning' : 'info',
      task_id: task.id,
      message:
        `${rival.count} of ${voters.length} models agree on ${quote(rival.answer, 80)}, ` +
        `and ${forKey || 'none'} on the key, ${quote(keyText(task), 80)}.`,
      advice: 'Check the key. Models also share mistakes, so if it is right, set meta.key_checked: true.',
      path: ['tasks', index, 'expected'],
    };
    return [{ finding, lead }];
  });
}
