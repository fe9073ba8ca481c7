// Each logged sample as a row, once by the harness's verdict and once by ours.
import { groupBy } from '@swarph/base';
import { type Task, keyText, roundTo4 } from '@swarph/engine';
import type { LoggedDataset, Sample } from '@swarph/import';
import type { Reply } from '@swarph/runs';
import { type DetailRow, type ModelAnswers, answeredRow } from '../answers/model-answers.ts';
import type { Audit } from '../run/audit-report.ts';

const REPLY_END_LENGTH = 200;

/** Why a row of an audit is unsure. */
export const OUTAGE = 'outage';
export const UNSCORED = 'unscored';

export interface ScoredSample {
  sample: Sample;
  task: Task;
  theirs: DetailRow;
  /** The same row as `theirs` where our engine has no verdict. */
  ours: DetailRow;
}

export function scoreSamples({ pack, samples, keyless }: LoggedDataset): ScoredSample[] {
  const taskOf = new Map(pack.tasks.map((task) => [task.id, task]));
  return samples.map((sample) => {
    const task = taskOf.get(sample.id)!;
    const read = answeredRow(task, replyOf(sample));
    const hasKey = sample.answers.length > 0 && !keyless.has(task.id);
    const theirs = { ...read, ...theirVerdictOf(sample), parse_ok: true, answer: hasKey ? read.answer : null };
    // Right or wrong says nothing about partial credit, or about a score on another scale.
    const isBinary = sample.score === null || sample.verdict === 0 || sample.verdict === 1;
    const canRescore = hasKey && sample.isFollowed && isBinary && sample.outage === undefined;
    return { sample, task, theirs, ours: canRescore && read.correct !== null ? read : theirs };
  });
}

/** An outage explains a failure. It takes no credit away: an agent may finish its work before its context is full. */
function theirVerdictOf({ verdict, outage }: Sample): Pick<DetailRow, 'correct' | 'distance' | 'reason'> {
  if (outage !== undefined && !verdict) return { correct: null, distance: null, reason: OUTAGE };
  if (verdict === null) return { correct: null, distance: null, reason: UNSCORED };
  return { correct: verdict === 1, distance: roundTo4(1 - verdict), reason: undefined };
}

export function isRescored({ theirs, ours }: ScoredSample): boolean {
  return ours !== theirs;
}

/** A task that a model's log lacks has no rows. */
export function answerSetsOf(
  tasks: readonly Task[],
  scored: readonly ScoredSample[],
  side: 'theirs' | 'ours',
): ModelAnswers[] {
  return [...groupBy(scored, ({ sample }) => sample.model)].map(([label, own]) => {
    const byTask = groupBy(own, ({ task }) => task.id);
    const rows = tasks.map(({ id }) => (byTask.get(id) ?? []).map((each) => each[side]));
    return { spec: { id: label, backend: 'recorded', label }, settings: null, rows };
  });
}

export function listDisagreements(scored: readonly ScoredSample[]): Audit['disagreements'] {
  return scored
    .filter(({ theirs, ours }) => theirs.correct !== null && theirs.correct !== ours.correct)
    .map(({ sample, task, ours }) => ({
      label: sample.model,
      task_id: task.id,
      repeat: sample.repeat,
      their_score: sample.score,
      correct: ours.correct === true,
      key: keyText(task),
      answer: ours.answer,
      reply_end: sample.reply.trim().slice(-REPLY_END_LENGTH),
    }));
}

export function listOutages(samples: readonly Sample[]): Audit['outages'] {
  return samples.flatMap(({ model: label, id: task_id, repeat, outage: cause, score, verdict }) =>
    cause === undefined ? [] : [{ label, task_id, repeat, their_score: score, cause, scored_as_wrong: verdict === 0 }],
  );
}

export function replyOf(sample: Sample): Reply {
  return {
    model: sample.model,
    task_id: sample.id,
    repeat: sample.repeat,
    reply: sample.reply,
    truncated: sample.truncated ?? false,
    tokens_in: sample.tokens_in ?? null,
    tokens_thought: null,
    tokens_out: sample.tokens_out ?? null,
    estimated: false,
    cost_usd: sample.cost_usd ?? null,
    latency_s: sample.latency_s ?? null,
  };
}
