import { hashOf, unlessUnfit } from '@swarph/base';
import { ENGINE_VERSION, type Pack } from '@swarph/engine';
import { readPackFile, validPackIn } from '@swarph/packs';
import { readRecorded } from '../answers/recorded.ts';
import { type ModelAnswers, answeredRow } from '../answers/model-answers.ts';
import { buildBoard } from '../run/board.ts';
import { takeFingerprint } from '../run/open-pack.ts';
import type { RunReport } from '../run/run-report.ts';
import type { RunTexts } from '../run/run-texts.ts';

/** A run of an older engine under this one, if its very pack is among `packFiles` and its replies are at hand. */
export function rescore(
  report: RunReport,
  texts: RunTexts | null,
  packFiles: readonly string[],
): RunReport | undefined {
  const whole = packFiles
    .map((file) => unlessUnfit(() => validPackIn(readPackFile(file))))
    .find((pack) => pack && hashOf(JSON.stringify(pack)) === report.pack.hash);
  if (!whole) return undefined;
  const asked = new Set(Object.values(report.detail).flatMap((rows) => rows.map(({ task_id }) => task_id)));
  const pack = { ...whole, tasks: whole.tasks.filter(({ id }) => asked.has(id)) };
  const { recorded } = report;
  const answerSets =
    (texts && answersFromTexts(report, texts, pack)) ??
    (recorded === null ? undefined : unlessUnfit(() => readRecorded(recorded, whole, pack).answerSets));
  if (!answerSets) return undefined;
  return {
    ...report,
    ...buildBoard(pack, answerSets),
    engine_version: ENGINE_VERSION,
    fingerprints: pack.tasks.map(takeFingerprint),
  };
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
      rows[index]!.push(typeof reply === 'string' ? answeredRow(tasks[index]!, { ...row, model: label, reply }) : row);
    }
    answerSets.push({ spec: { id, backend, label }, settings, rows });
  }
  return answerSets;
}
