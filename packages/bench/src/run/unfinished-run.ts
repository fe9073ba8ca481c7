// What the viewer needs to score a run that is under way, or was killed.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { defineFormat, fileError, strings, z } from '@swarph/base';
import { ENGINE_VERSION, type Pack, imagesOf } from '@swarph/engine';
import { packFileOf, validPackIn } from '@swarph/packs';
import { type Progress, type Run, type RunModel, UNFINISHED, orWarn, ownLedgerIn, readProgress } from '@swarph/runs';
import { type DetailRow, type ModelAnswers, unansweredRow } from '../answers/model-answers.ts';
import { readRecorded } from '../answers/recorded.ts';
import { buildBoard } from './board.ts';
import { type RunHead, type RunReport, runHeadSchema } from './run-report.ts';
import { type RunTexts, collectTexts, collectVariants, replyExcerpts } from './run-texts.ts';

const NO_REPLY = 'no reply so far';
const PLAN_FILE = join(UNFINISHED, 'plan.json');

export const runPlanFormat = defineFormat({
  name: 'run plan',
  description: 'What a run of a pack is about to ask. It goes when the run ends.',
  version: 1,
  schema: z.object({
    head: runHeadSchema,
    pack: z.object({}),
    labels: strings,
    systems: z.optional(strings),
    templates: z.optional(strings),
    imageFolder: z.optional(z.string()),
    ledger: z.string(),
  }),
  maxMegabytes: 500,
});

export async function writePlan(
  run: Run,
  models: readonly RunModel[],
  plan: { head: RunHead; pack: Pack; ledger?: string },
): Promise<void> {
  if (models.length === 0) return;
  const labels = models.map(({ spec }) => spec.label);
  const systems = [...new Set(models.flatMap(({ system }) => system ?? []))];
  const templates = [...new Set(models.flatMap(({ template }) => template ?? []))];
  const imageFolder = plan.pack.tasks.flatMap(imagesOf).find(({ folder }) => folder)?.folder;
  const ledger = resolve(plan.ledger ?? ownLedgerIn(run.folder));
  // Not `writeFileAtomically`: waiting for the disk would be a tenth of a cached run, and this file is soon gone.
  function write(): void {
    try {
      mkdirSync(join(run.folder, UNFINISHED), { recursive: true });
      writeFileSync(
        join(run.folder, PLAN_FILE),
        JSON.stringify({ version: runPlanFormat.version, ...plan, labels, systems, templates, imageFolder, ledger }),
      );
    } catch (error) {
      throw fileError('write', run.folder, error);
    }
  }
  await orWarn(write, (cause) => run.warn(`\`swarph view\` cannot show this run's progress: ${cause}.`));
}

/**
 * Scores the replies that an unfinished run has so far. Null if it has none. A call that has neither
 * a reply nor a failure gets the reason `pending`.
 */
export function readRunSoFar(folder: string): { report: RunReport; texts: RunTexts } | null {
  const progress = readProgress(folder)?.rows ?? [];
  if (!progress.some(({ done }) => done > 0)) return null;

  const { head, labels, systems, templates, imageFolder, ledger, ...plan } = runPlanFormat.read(
    join(folder, PLAN_FILE),
  );
  const pack = validPackIn(packFileOf(plan.pack, imageFolder));
  const replies = replyExcerpts();
  // The home folder may have moved since the plan was written.
  const file = [ownLedgerIn(folder)].find(existsSync) ?? ledger;
  const recorded = readRecorded(file, pack, { systems, templates, onReply: replies.set }).answerSets;
  const answerSets = labels.map((label) => {
    const answers = recorded.find(({ spec }) => spec.label === label) ?? withNoReply(label, pack);
    return withFailures(answers, progress.find((row) => row.label === label)?.failed);
  });
  // The replies are scored here, whichever swarph began the run.
  const scored = { version: 3, engine_version: ENGINE_VERSION, ...buildBoard(pack, answerSets) } as const;
  const report = { ...head, ...scored, ok: false, errors: [], settings: {}, costs: null };
  return { report, texts: { ...collectTexts(pack, report, replies), variants: collectVariants(answerSets) } };
}

function withNoReply(label: string, { tasks }: Pack): ModelAnswers {
  const rows = tasks.map((task) => [unansweredRow(task, 0, NO_REPLY)]);
  return { spec: { id: label, backend: 'unknown', label }, settings: null, rows };
}

/** A ledger holds only replies, so it cannot tell a call that failed from one that is yet to come. */
function withFailures(answers: ModelAnswers, failed: Progress['failed'] = []): ModelAnswers {
  const errors = new Map(failed.flatMap(({ error, calls }) => calls.map((call) => [JSON.stringify(call), error])));
  function withCause(row: DetailRow): DetailRow {
    if (row.error === null) return row;
    const error = errors.get(JSON.stringify([row.task_id, row.repeat]));
    return error === undefined ? { ...row, error: NO_REPLY, reason: 'pending' } : { ...row, error };
  }
  return { ...answers, rows: answers.rows.map((repeats) => repeats.map(withCause)) };
}
