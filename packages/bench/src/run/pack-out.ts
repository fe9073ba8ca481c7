import { join } from 'node:path';
import { hashOf } from '@swarph/base';
import type { Pack } from '@swarph/engine';
import { type OutFolder, type OutOptions, REPORT_FILES, type Run, openOutFolder, storedSettings } from '@swarph/runs';
import { type BoardRow, type RunHead, runReportFormat } from './run-report.ts';

/** A run may add tasks, repeats, models and a judge to the one in `--out`. Anything else would replace its results. */
export function openPackOut(
  run: Run,
  { head, pack }: { head: RunHead; pack: Pack },
  options: OutOptions & { repeats?: number; judge?: unknown },
): OutFolder | undefined {
  const ids = new Set(pack.tasks.map(({ id }) => id));
  const isAskedAgain = (row: BoardRow): boolean =>
    run.models.some(
      ({ spec, settings, template, system = pack.system ?? '' }) =>
        spec.label === row.label &&
        spec.id === row.model_id &&
        spec.backend === row.backend &&
        JSON.stringify(storedSettings(settings)) === JSON.stringify(row.settings) &&
        (template && hashOf(template)) === row.template_hash &&
        hashOf(system) === (row.system_hash ?? hashOf(pack.system ?? '')),
    );

  function continuesRunIn(folder: string): boolean {
    const earlier = runReportFormat.read(join(folder, REPORT_FILES.pack));
    const live = earlier.board.filter(({ label }) => earlier.costs?.rows.some((row) => row.label === label));
    const judge = options.judge === undefined ? undefined : run.models.at(-1)!.spec.label;
    const hadLiveJudge = earlier.costs?.rows.some(({ step }) => step === 'judge');
    return (
      earlier.pack.hash === head.pack.hash &&
      (earlier.recorded === null || earlier.recorded === head.recorded) &&
      (live.length === 0 || run.options.cache !== false) &&
      (!hadLiveJudge || earlier.judge === judge) &&
      Number(earlier.settings.repeats ?? 1) <= (options.repeats ?? 1) &&
      live.every(isAskedAgain) &&
      Object.values(earlier.detail).every((rows) => rows.every(({ task_id }) => ids.has(task_id)))
    );
  }
  return openOutFolder(options, { kind: 'pack', continuesRunIn });
}
