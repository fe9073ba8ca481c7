import { unlessUnfit } from '@swarph/base';
import { ENGINE_VERSION, type Pack } from '@swarph/engine';
import { hashOfPack, readPackFile, validPackIn } from '@swarph/packs';
import { readRecorded } from '../answers/recorded.ts';
import { type DetailRow, type ModelAnswers, answeredRow, isAnswered } from '../answers/model-answers.ts';
import { NOT_JUDGED, NO_VERDICT } from '../answers/unsure.ts';
import { criteriaOfTask } from '../judging/rubric.ts';
import { buildBoard } from '../run/board.ts';
import { takeFingerprint } from '../run/open-pack.ts';
import type { BoardRow, RunReport } from '../run/run-report.ts';
import type { RunTexts } from '../run/run-texts.ts';

/** Rescores a run of an older engine, if the same pack is among `packFiles` and the replies are available. */
export function rescore(
  report: RunReport,
  texts: RunTexts | null,
  packFiles: readonly string[],
): RunReport | undefined {
  const whole = packFiles
    .map((file) => unlessUnfit(() => validPackIn(readPackFile(file))))
    .find((pack) => pack && hashOfPack(pack) === report.pack.hash);
  if (!whole) return undefined;
  const asked = new Set(Object.values(report.detail).flatMap((rows) => rows.map(({ task_id }) => task_id)));
  const pack = { ...whole, tasks: whole.tasks.filter(({ id }) => asked.has(id)) };
  const { recorded } = report;
  const answerSets =
    (texts && answersFromTexts(report, texts, pack)) ??
    (recorded === null ? undefined : unlessUnfit(() => readRecorded(recorded, whole, pack).answerSets));
  if (!answerSets) return undefined;
  for (const answers of answerSets) keepJudgeVerdicts(pack, answers, report.detail[answers.spec.label] ?? []);
  const scored = buildBoard(pack, answerSets);
  return {
    ...report,
    ...scored,
    board: scored.board.map((row) => ({ ...row, ...findWording(report, row.label) })),
    left_out: undefined,
    engine_version: ENGINE_VERSION,
    fingerprints: pack.tasks.map(takeFingerprint),
  };
}

/** The saved replies do not say what they were given to, or who gave them. */
function findWording({ board }: RunReport, label: string): Partial<BoardRow> {
  const row = board.find((each) => each.label === label);
  return row ? { system_hash: row.system_hash, template_hash: row.template_hash, answered_by: row.answered_by } : {};
}

/** A new engine does not change what a judge said, or decide what a judge left unsure. */
function keepJudgeVerdicts({ tasks }: Pack, { rows }: ModelAnswers, saved: readonly DetailRow[]): void {
  const callOf = ({ task_id, repeat }: DetailRow): string => `${repeat} ${task_id}`;
  const savedRows = new Map(saved.filter(isAnswered).map((row) => [callOf(row), row]));
  for (const [index, task] of tasks.entries()) {
    const hasCriteria = criteriaOfTask(task).length > 0;
    for (const row of rows[index]!.filter(isAnswered)) {
      const earlier = savedRows.get(callOf(row));
      if (!earlier) continue;
      const { correct, distance, reason, by_judge, checks } = earlier;
      if (by_judge || hasCriteria || reason === NO_VERDICT || reason === NOT_JUDGED)
        Object.assign(row, { correct, distance, reason, by_judge, checks });
    }
  }
}

/** Undefined if a reply was too long to be saved whole. */
function answersFromTexts({ board, detail }: RunReport, texts: RunTexts, { tasks }: Pack): ModelAnswers[] | undefined {
  const indexOf = new Map(tasks.map(({ id }, index) => [id, index]));
  const answerSets: ModelAnswers[] = [];
  for (const { label, model_id: id, backend, settings } of board) {
    const rows = tasks.map((): ModelAnswers['rows'][number] => []);
    for (const [position, row] of detail[label]!.entries()) {
      const [index, reply] = [indexOf.get(row.task_id)!, texts.replies[label]?.[position]];
      if (row.error === null && typeof reply !== 'string') return undefined;
      // A call that the server could not read left a fault and no answer.
      const facts = { ...row, model: label, malformed_call: row.call_fault !== undefined && row.answer === null };
      rows[index]!.push(typeof reply === 'string' ? answeredRow(tasks[index]!, { ...facts, reply }) : row);
    }
    answerSets.push({ spec: { id, backend, label }, settings, rows });
  }
  return answerSets;
}
