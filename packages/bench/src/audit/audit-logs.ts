import { join } from 'node:path';
import {
  type Finding,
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
import type { Pack } from '@swarph/engine';
import { type LoggedDataset, joinLogs, poolSubtasks, readLogs } from '@swarph/import';
import { offlineFindings, repliesPathOf, slugOf } from '@swarph/packs';
import { type Run, withRun } from '@swarph/runs';
import type { Audit } from '../run/audit-report.ts';
import { boardOptions } from '../run/board.ts';
import { takeFingerprint } from '../run/open-pack.ts';
import { type RunPackOptions, describeRun, saveRun } from '../run/run-pack.ts';
import type { RunReport } from '../run/run-report.ts';
import { collectFindings, collectTexts, replyExcerpts } from '../run/run-texts.ts';
import { buildAuditBoard, findComparable, findRankingChanges } from './audit-board.ts';
import { describeErrors, describeWarnings } from './describe-audit.ts';
import {
  type ScoredSample,
  answerSetsOf,
  isRescored,
  listDisagreements,
  listOutages,
  replyOf,
  scoreSamples,
} from './score-samples.ts';
import { meanScoreOf, metricsOf } from './their-figures.ts';

/** These tell how to write a pack for swarph, and say nothing of a dataset. */
const PACK_ADVICE = /^schema\/(no-system|no-answer-format|needs-judge)$/;

export const auditOptions = {
  env: hostOptions.env,
  onWarning: hostOptions.onWarning,
  margin: boardOptions.margin,
  /** Ranks by our engine's verdicts, and not by the log's. */
  rescore: z.boolean(),
  /** A folder that gets each dataset as a pack, with its replies. */
  out: z.string(),
  /** Replaces those files. */
  force: z.boolean(),
};

export type AuditOptions = OptionsOf<typeof auditOptions> & Pick<RunPackOptions, 'onSaved' | 'onTexts'>;

/** Checks the logs of another harness. It gives a run for each dataset, then for each group of subtasks. */
export async function auditLogs(paths: readonly string[], options: AuditOptions = {}): Promise<RunReport[]> {
  const { out, force, ...rest } = options;
  const datasets = joinLogs(readLogs(paths));
  const bySlug = groupBy(datasets, ({ pack }) => slugOf(pack.theme));
  function packFileOf({ pack: { theme }, subtasks }: LoggedDataset): string | null {
    if (out === undefined || subtasks) return null;
    const slug = slugOf(theme);
    const suffix = bySlug.get(slug)!.length > 1 ? `_${hashOf(theme).slice(0, 8)}` : '';
    return join(out, `${slug}${suffix}.json`);
  }
  for (const file of datasets.flatMap((dataset) => packFileOf(dataset) ?? [])) {
    checkDestination(file, force);
    checkDestination(repliesPathOf(file), force);
  }
  const reports: RunReport[] = [];
  for (const dataset of [...datasets, ...poolSubtasks(datasets)]) {
    const plan = { kind: 'pack' as const, subject: dataset.pack.theme, models: [] };
    reports.push(await withRun(plan, rest, (run) => auditDataset(run, dataset, packFileOf(dataset), rest)));
  }
  return reports;
}

async function auditDataset(
  run: Run,
  dataset: LoggedDataset,
  packFile: string | null,
  { rescore, ...options }: AuditOptions,
): Promise<RunReport> {
  const { pack, keyless, samples, runs, subtasks } = dataset;
  dataset.notes.forEach(run.warn);
  const keyed = { ...pack, tasks: pack.tasks.filter(({ id }) => !keyless.has(id)) };
  const written = packFile !== null && (await writePack(run, packFile, keyed, dataset)) ? packFile : null;

  const scored = scoreSamples(dataset);
  const answerSets = {
    theirs: answerSetsOf(pack.tasks, scored, 'theirs'),
    ours: answerSetsOf(pack.tasks, scored, 'ours'),
  };
  const boards = {
    theirs: buildAuditBoard(dataset, answerSets.theirs, options),
    ours: buildAuditBoard(dataset, answerSets.ours, options),
  };
  const side = rescore ? 'ours' : 'theirs';
  const byModel = [...groupBy(scored, ({ sample }) => sample.model)];
  const byLabel = <Value>(valueOf: (own: ScoredSample[], label: string) => Value): Record<string, Value> =>
    Object.fromEntries(byModel.map(([label, own]) => [label, valueOf(own, label)]));
  const deferred = scored.filter((each) => !isRescored(each) && each.theirs.correct !== null);
  const audit: Audit = {
    harness: dataset.harnesses.join(' and '),
    scorers: [...new Set(samples.map(({ scorer }) => scorer))].filter(Boolean),
    ranked_by: rescore ? 'engine' : 'harness',
    reported: byLabel((own) => meanScoreOf(own, ({ score }) => score)),
    rescored: byLabel((own, label) =>
      own.some(isRescored) ? boards.ours.board.find((row) => row.label === label)!.accuracy : null,
    ),
    metrics: byLabel((own, label) => metricsOf(own, runs.get(label)!)),
    ranking_changes: findRankingChanges(boards.theirs, boards.ours),
    outages: listOutages(samples),
    disagreements: listDisagreements(scored),
    deferred: Object.fromEntries(
      [...groupBy(deferred, ({ sample }) => sample.scorer)].map(([scorer, { length }]) => [scorer, length]),
    ),
    ...(subtasks && { subtasks }),
    left_out: [],
    // Each subtask's own report has its findings.
    findings: subtasks ? [] : findDefects({ ...dataset, pack: keyed }, scored),
  };

  describeWarnings(dataset, answerSets[side], audit).forEach(run.warn);
  const errors = describeErrors(dataset, answerSets[side], audit);
  const report: RunReport = {
    version: 3,
    ok: errors.length === 0,
    errors,
    ...describeRun({ pack, whole: pack, waivers: [], warnings: run.warnings }, written, listSome(dataset.files, 3)),
    settings: {},
    costs: null,
    ...boards[side],
    audit,
    fingerprints: pack.tasks.map(takeFingerprint),
  };
  const excerpts = replyExcerpts();
  for (const each of scored) excerpts.set(each[side], each.sample.reply);
  await saveRun(run, report, { ...collectTexts(pack, report, excerpts), findings: audit.findings }, options);
  return report;
}

/** The defects of the tasks, and the keys that the models dispute. Every task of the pack must have a key. */
function findDefects(dataset: LoggedDataset, scored: readonly ScoredSample[]): Finding[] {
  const { pack } = dataset;
  if (pack.tasks.length === 0) return [];
  const defects = offlineFindings(pack).filter(({ rule }) => !PACK_ADVICE.test(rule));
  const shared = findComparable(dataset, answerSetsOf(pack.tasks, scored, 'ours'));
  return [
    ...collectFindings({ pack, findings: defects }, []),
    ...collectFindings({ pack: shared.pack, findings: [] }, shared.answerSets),
  ];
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
