// Runs models on a pack, and compares the result with a baseline.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { recordSpending, takeBudget } from './budget.mjs';
import { environmentOutside, refuseStrayLinks } from './checkout.mjs';
import { addToSummary, runStep, setOutput } from './runner.mjs';
import { readSettings } from './settings.mjs';
import { newReportsFolder, swarph } from './swarph.mjs';

/** As in `bench diff`. */
const MOST_UNSURE_SHARE = 0.2;

/**
 * A file of the repository is read as the base has it, so that a change cannot lower its own bar.
 * @param {import('./settings.mjs').Settings} settings
 * @param {string} folder
 */
function copyBaseline({ checkout, baseline, base = 'HEAD' }, folder) {
  if (isAbsolute(baseline)) {
    if (existsSync(baseline)) return baseline;
    throw new Error(`The input "baseline" names ${baseline}, which does not exist.`);
  }
  const options = { cwd: checkout, env: environmentOutside(checkout), maxBuffer: Infinity };
  const { status, stdout } = spawnSync('git', ['cat-file', 'blob', '--end-of-options', `${base}:${baseline}`], options);
  if (status !== 0)
    throw new Error(`The input "baseline" names ${baseline}, which the base does not have. Merge it first.`);
  writeFileSync(join(folder, 'baseline.json'), stdout);
  return join(folder, 'baseline.json');
}

runStep('the models', () => {
  const settings = readSettings();
  const { checkout, models, judge, runPack, whyOffline, margin, minAccuracy } = settings;
  if (!models) return 'skipped';
  if (whyOffline) {
    addToSummary(`## swarph run: skipped\n\nNo model was called, as ${whyOffline}.`);
    return 'skipped';
  }
  refuseStrayLinks(checkout, [runPack]);
  const folder = newReportsFolder();
  const baseline = settings.baseline && copyBaseline(settings, folder);

  const flags = [
    `--pack=./${runPack}`,
    `--models=${models}`,
    ...(judge ? [`--judge=${judge}`] : []),
    '--report=markdown',
    `--out=${folder}`,
    ...takeBudget(settings),
  ];
  const run = swarph(['bench', 'run', ...flags], checkout);
  const report = join(folder, 'run.json');
  if (!existsSync(report)) throw new Error("swarph wrote no report. This step's log says why.");
  /** @type {{ costs: { actual_usd: number | null }, board: { unsure: number }[] }} */
  const { costs, board } = JSON.parse(readFileSync(report, 'utf8'));
  recordSpending([costs.actual_usd]);
  setOutput('run-file', report);
  addToSummary(run.stdout);
  if (run.outcome !== 'passed') return run.outcome;
  if (!baseline) {
    if (board.every(({ unsure }) => unsure <= MOST_UNSURE_SHARE)) return 'passed';
    addToSummary('> There is no verdict, as over a fifth of the tasks are unsure. Name a model in the input "judge".');
    return 'not-run';
  }

  const bars = [
    ...(margin === undefined ? [] : [`--margin=${margin}`]),
    ...(minAccuracy === undefined ? [] : [`--min-accuracy=${minAccuracy}`]),
  ];
  const diff = swarph(['bench', 'diff', baseline, report, '--report=markdown', ...bars], checkout);
  if (!diff.stdout) throw new Error("The run cannot be compared with the baseline. This step's log says why.");
  addToSummary(diff.stdout);
  return diff.outcome;
});
