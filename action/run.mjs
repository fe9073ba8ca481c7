// Runs models on a pack, and compares the result with a baseline.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileFromBase, providersFlags } from './base-files.mjs';
import { recordSpending, takeBudget } from './budget.mjs';
import { refuseStrayLinks } from './checkout.mjs';
import { addToSummary, runStep, setOutput } from './runner.mjs';
import { readSettings } from './settings.mjs';
import { newReportsFolder, swarph } from './swarph.mjs';

/** As in `bench diff`. */
const MOST_UNSURE_SHARE = 0.2;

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
  const baseline = settings.baseline && fileFromBase(settings, 'baseline');

  const flags = [
    `--pack=./${runPack}`,
    `--models=${models}`,
    ...(judge ? [`--judge=${judge}`] : []),
    '--report=markdown',
    `--out=${folder}`,
    ...providersFlags(settings),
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
