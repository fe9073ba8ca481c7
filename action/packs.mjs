import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { providersFlags } from './base-files.mjs';
import { recordSpending, takeBudget } from './budget.mjs';
import { refuseStrayLinks } from './checkout.mjs';
import { addToSummary, annotate, runStep, setOutput } from './runner.mjs';
import { readSettings } from './settings.mjs';
import { newReportsFolder, swarph } from './swarph.mjs';

/** @param {import('./settings.mjs').Settings} settings */
function flagsFor({ base, changedOnly, strict, referenceModels, criticModel, judge, whyOffline, docsUrl }) {
  const flags = [];
  if (base && changedOnly) flags.push(`--changed-since=${base}`);
  if (strict) flags.push('--strict');
  if (whyOffline) flags.push('--offline');
  if (referenceModels) flags.push(`--reference-models=${referenceModels}`);
  if (criticModel) flags.push(`--critic-model=${criticModel}`);
  if (judge && !whyOffline) flags.push(`--judge=${judge}`);
  if (docsUrl) flags.push(`--docs-url=${docsUrl}`);
  return flags;
}

runStep('validation', () => {
  const settings = readSettings();
  const { checkout, packs, whyOffline } = settings;
  if (packs.length === 0) return 'skipped';
  refuseStrayLinks(checkout, packs);

  const reports = newReportsFolder();
  const flags = [
    '--format=github',
    `--out=${reports}`,
    ...flagsFor(settings),
    ...providersFlags(settings),
    ...takeBudget(settings),
  ];
  const { outcome, stdout } = swarph(['bench', 'validate', ...flags, '--', ...packs], checkout);
  const summary = join(reports, 'validation.md');
  if (!existsSync(summary)) throw new Error("swarph wrote no report. This step's log says why.");

  if (whyOffline) {
    const note = `No model was called, as ${whyOffline}. Only the offline gates and recorded replies were used.`;
    annotate('notice', note, { title: 'Live models were skipped' });
    addToSummary(`> ${note}`);
  }
  console.log(stdout.trimEnd());
  addToSummary(readFileSync(summary, 'utf8'));
  setOutput('reports-dir', reports);
  setOutput('sarif-file', join(reports, 'validation.sarif'));
  const checked = JSON.parse(readFileSync(join(reports, 'validation.json'), 'utf8'));
  if (Array.isArray(checked)) recordSpending(checked.map(({ cost_usd }) => cost_usd));
  return checked.length === 0 ? 'skipped' : outcome;
});
