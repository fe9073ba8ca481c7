import { join } from 'node:path';
import {
  type OptionsOf,
  checkDestination,
  counted,
  groupBy,
  hashOf,
  hostOptions,
  listSome,
  writeFileAtomically,
  writeJsonFile,
  z,
} from '@swarph/base';
import { type Pack, type Task, keyText, meanOf, needsJudge, roundTo4 } from '@swarph/engine';
import { type LoggedDataset, type Sample, joinLogs, readLogs } from '@swarph/import';
import { offlineFindings, repliesPathOf, slugOf } from '@swarph/packs';
import { type Reply, type Run, withRun } from '@swarph/runs';
import { describeGaps } from './answers/gaps.ts';
import { type DetailRow, type ModelAnswers, answeredRow, unansweredRow } from './answers/model-answers.ts';
import { describeMostlyUnsure, describeUnsure } from './answers/unsure.ts';
import { boardOptions, buildBoard } from './run/board.ts';
import { takeFingerprint } from './run/open-pack.ts';
import { type RunPackOptions, describeRun, saveRun } from './run/run-pack.ts';
import type { Audit, RunReport } from './run/run-report.ts';
import { collectFindings, collectTexts, replyExcerpts } from './run/run-texts.ts';

/** These tell how to write a pack for swarph, and say nothing of a dataset. */
const PACK_ADVICE = /^schema\/(no-system|no-answer-format|needs-judge)$/;
const REPLY_END_LENGTH = 200;
const MOST_DISAGREEING_SHARE = 0.2;

export const auditOptions = {
  env: hostOptions.env,
  onWarning: hostOptions.onWarning,
  margin: boardOptions.margin,
  /** A folder that gets each dataset as a pack, with its replies. */
  out: z.string(),
  /** Replaces those files. */
  force: z.boolean(),
};

export type AuditOptions = OptionsOf<typeof auditOptions> & Pick<RunPackOptions, 'onSaved' | 'onTexts'>;

/** Scores the logs of another harness afresh. It gives a run for each dataset, and calls no model. */
export async function auditLogs(paths: readonly string[], options: AuditOptions = {}): Promise<RunReport[]> {
  const { out, force, ...rest } = options;
  const datasets = joinLogs(readLogs(paths));
  const bySlug = groupBy(datasets, ({ pack }) => slugOf(pack.theme));
  function packFileOf({ pack: { theme } }: LoggedDataset): string | null {
    if (out === undefined) return null;
    const slug = slugOf(theme);
    const suffix = bySlug.get(slug)!.length > 1 ? `_${hashOf(theme).slice(0, 8)}` : '';
    return join(out, `${slug}${suffix}.json`);
  }
  for (const file of datasets.flatMap((dataset) => packFileOf(dataset) ?? [])) {
    checkDestination(file, force);
    checkDestination(repliesPathOf(file), force);
  }
  const reports: RunReport[] = [];
  for (const dataset of datasets) {
    const plan = { kind: 'pack' as const, subject: dataset.pack.theme, models: [] };
    reports.push(await withRun(plan, rest, (run) => auditDataset(run, dataset, packFileOf(dataset), rest)));
  }
  return reports;
}

async function auditDataset(
  run: Run,
  dataset: LoggedDataset,
  packFile: string | null,
  options: AuditOptions,
): Promise<RunReport> {
  const { keyless, samples } = dataset;
  dataset.notes.forEach(run.warn);
  const keyed = { ...dataset.pack, tasks: dataset.pack.tasks.filter(({ id }) => !keyless.has(id)) };
  const written = packFile !== null && (await writePack(run, packFile, keyed, dataset)) ? packFile : null;
  const pack = { ...dataset.pack, tasks: findSharedTasks(dataset) };
  const excerpts = replyExcerpts();
  const { answerSets, disagreements, deferred } = scoreSamples(pack, dataset, excerpts.set);

  describeDisagreements(answerSets, disagreements).forEach(run.warn);
  const defects = keyed.tasks.length > 0 ? offlineFindings(keyed).filter(({ rule }) => !PACK_ADVICE.test(rule)) : [];
  const findings = collectFindings({ pack: keyed, findings: defects }, []);
  const isChecked = pack.tasks.map(({ id }) => !keyless.has(id));
  const checked = <Item>(items: readonly Item[]): Item[] => items.filter((_, index) => isChecked[index]);
  const suspects = collectFindings(
    { pack: { ...pack, tasks: checked(pack.tasks) }, findings: [] },
    answerSets.map((answers) => ({ ...answers, rows: checked(answers.rows) })),
  );
  const shared = new Set(pack.tasks.map(({ id }) => id));
  const audit: Audit = {
    harness: dataset.harnesses.join(' and '),
    scorers: [...new Set(samples.map(({ scorer }) => scorer))].filter(Boolean),
    reported: Object.fromEntries(
      [...groupBy(samples, ({ model }) => model)].map(([label, own]) => [label, meanVerdictOf(own)]),
    ),
    outages: samples.flatMap(({ model: label, id: task_id, repeat, outage: cause, verdict }) =>
      cause === undefined ? [] : [{ label, task_id, repeat, cause, scored_as_wrong: verdict === 0 }],
    ),
    disagreements,
    deferred,
    left_out: dataset.pack.tasks.filter(({ id }) => !shared.has(id)).map(({ id }) => id),
    findings: [...findings, ...suspects],
  };

  const hasFractions = answerSets.some(({ rows }) =>
    rows.flat().some(({ distance }) => distance !== null && distance % 1 !== 0),
  );
  const board = buildBoard(hasFractions ? withPartialCredit(pack) : pack, answerSets, options);
  describeUnsure(answerSets).forEach(run.warn);
  const errors = [...describeGaps(answerSets, []), ...describeMostlyUnsure(answerSets)];
  const report: RunReport = {
    version: 3,
    ok: errors.length === 0,
    errors,
    ...describeRun(
      { pack, whole: dataset.pack, waivers: [], warnings: run.warnings },
      written,
      listSome(dataset.files, 3),
    ),
    settings: {},
    costs: null,
    ...board,
    // These prompts never asked for our format.
    board: board.board.map((row) => ({ ...row, format_kept: null })),
    audit,
    fingerprints: pack.tasks.map(takeFingerprint),
  };
  await saveRun(run, report, { ...collectTexts(pack, report, excerpts), findings: audit.findings }, options);
  return report;
}

function withPartialCredit(pack: Pack): Pack {
  return { ...pack, tasks: pack.tasks.map((task) => ({ ...task, scoring: { partial_credit: true } })) };
}

function meanVerdictOf(samples: readonly Sample[]): number | null {
  const verdicts = samples.flatMap(({ verdict }) => verdict ?? []);
  return verdicts.length > 0 ? roundTo4(meanOf(verdicts)) : null;
}

/** Why a sample has no score, if it has none. */
function findGap(task: Task, sample: Sample, { keyless }: LoggedDataset): string | undefined {
  const isScorable = sample.verdict !== null || (canRescore(task, sample, keyless) && !needsJudge(task));
  return (
    sample.outage ??
    (isScorable ? undefined : `its scorer${sample.scorer && `, ${sample.scorer},`} gave no score from 0 to 1`)
  );
}

function canRescore(task: Task, { answers, isFollowed }: Sample, keyless: ReadonlySet<string>): boolean {
  return isFollowed && answers.length > 0 && !keyless.has(task.id);
}

/**
 * The tasks that every model answered. A run that did not finish, or answered under half of them, does not narrow them.
 */
function findSharedTasks(dataset: LoggedDataset): Task[] {
  const { pack, samples, unfinished } = dataset;
  const taskOf = new Map(pack.tasks.map((task) => [task.id, task]));
  const answered = [...groupBy(samples, ({ model }) => model)]
    .filter(([label]) => !unfinished.has(label))
    .map(
      ([, own]) =>
        new Set(own.filter((sample) => !findGap(taskOf.get(sample.id)!, sample, dataset)).map(({ id }) => id)),
    )
    .filter(({ size }) => size >= pack.tasks.length / 2);
  const shared = pack.tasks.filter(({ id }) => answered.every((ids) => ids.has(id)));
  return shared.length > 0 ? shared : pack.tasks;
}

/** One of the two scorers does not fit the replies, and nothing here can tell which. */
function describeDisagreements(answerSets: readonly ModelAnswers[], disagreements: Audit['disagreements']): string[] {
  const byLabel = groupBy(disagreements, ({ label }) => label);
  return answerSets.flatMap(({ spec: { label }, rows }) => {
    const [differing, replies] = [byLabel.get(label)?.length ?? 0, rows.flat().length];
    if (differing <= MOST_DISAGREEING_SHARE * replies) return [];
    return (
      `Their scorer and our engine disagree on ${differing} of ${label}'s ${counted(replies, 'reply', 'replies')}. ` +
      'The board has our verdicts: read those replies before you trust either.'
    );
  });
}

function scoreSamples(
  { tasks }: Pack,
  dataset: LoggedDataset,
  onReply: (row: DetailRow, reply: string) => void,
): { answerSets: ModelAnswers[] } & Pick<Audit, 'disagreements' | 'deferred'> {
  const { samples, keyless } = dataset;
  const disagreements: Audit['disagreements'] = [];
  const deferred = new Map<string, number>();

  function scoreSample(task: Task, sample: Sample): DetailRow {
    const { model: label, repeat, reply, scorer, verdict } = sample;
    const row = answeredRow(task, replyOf(sample));
    if (canRescore(task, sample, keyless) && row.correct !== null) {
      const { correct, answer } = row;
      if (verdict === Number(!correct)) {
        disagreements.push({
          label,
          task_id: task.id,
          repeat,
          correct,
          key: keyText(task),
          answer,
          reply_end: reply.trim().slice(-REPLY_END_LENGTH),
        });
      }
    } else if (verdict !== null) {
      row.correct = verdict === 1;
      row.distance = roundTo4(1 - verdict);
      row.reason = undefined;
      if (keyless.has(task.id) || sample.answers.length === 0) row.answer = null;
      deferred.set(scorer, (deferred.get(scorer) ?? 0) + 1);
    }
    onReply(row, reply);
    return row;
  }

  const answerSets = [...groupBy(samples, ({ model }) => model)].map(([label, own]): ModelAnswers => {
    const byTask = groupBy(own, ({ id }) => id);
    const rowsOf = (task: Task): DetailRow[] => {
      const calls = byTask.get(task.id) ?? [];
      const replies = calls.filter((sample) => !findGap(task, sample, dataset));
      return replies.length > 0
        ? replies.map((sample) => scoreSample(task, sample))
        : [unansweredRow(task, 0, (calls[0] && findGap(task, calls[0], dataset)) ?? 'its log lacks the task')];
    };
    return { spec: { id: label, backend: 'recorded', label }, settings: null, rows: tasks.map(rowsOf) };
  });
  return { answerSets, disagreements, deferred: Object.fromEntries(deferred) };
}

function replyOf(sample: Sample): Reply {
  const {
    model,
    id: task_id,
    repeat,
    reply,
    truncated = false,
    tokens_in = null,
    tokens_out = null,
    cost_usd = null,
    latency_s = null,
  } = sample;
  return {
    model,
    task_id,
    repeat,
    reply,
    truncated,
    tokens_in,
    tokens_thought: null,
    tokens_out,
    estimated: false,
    cost_usd,
    latency_s,
  };
}

/**
 * Says whether there was anything to write. A reply to other options than the pack's would be misread, and is left out.
 */
async function writePack(run: Run, file: string, pack: Pack, { samples, keyless }: LoggedDataset): Promise<boolean> {
  if (keyless.size > 0)
    run.warn(`${counted(keyless.size, 'task has', 'tasks have')} no key, and cannot be in ${file}.`);
  if (pack.tasks.length === 0) return false;
  const lines = samples
    .filter(({ id, answers }) => !keyless.has(id) && answers.length > 0)
    .map(
      (sample) => `${JSON.stringify({ ...replyOf(sample), ...(sample.outage !== undefined && { reply: null }) })}\n`,
    );
  const toOtherOptions = samples.filter(({ id, answers }) => !keyless.has(id) && answers.length === 0);
  if (toOtherOptions.length > 0) {
    const models = listSome([...new Set(toOtherOptions.map(({ model }) => model))]);
    run.warn(
      `${counted(toOtherOptions.length, 'reply', 'replies')} of ${models} answered other options, and cannot go with ${file}.`,
    );
  }
  await writeJsonFile(file, pack);
  await writeFileAtomically(repliesPathOf(file), lines.join(''));
  return true;
}
