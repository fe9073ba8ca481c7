import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { recordSpending, takeBudget } from './budget.mjs';
import { addToSummary, annotate, codeBlock, runStep, setOutput } from './runner.mjs';
import { readSettings } from './settings.mjs';
import { newReportsFolder, swarph } from './swarph.mjs';

/**
 * @typedef {{ severity: string, rule: string, message: string, file?: string, line?: number }} Finding
 * @typedef {object} Report What these scripts read of `review --json`.
 * @property {string} [decision]
 * @property {number | null} [cost_usd]
 * @property {Record<string, string>} gates
 * @property {string[]} errors
 * @property {string[]} warnings
 * @property {Finding[]} findings
 */

const DECISIONS = ['approve', 'unverified', 'revise', 'reject'];
const MOST_ANNOTATIONS = 10;
const MOST_IN_SUMMARY = 200;
const LONGEST_LINE = 1000;

/**
 * @param {string} stdout
 * @returns {Report}
 */
function reportIn(stdout) {
  try {
    return JSON.parse(stdout);
  } catch {
    throw new Error("swarph printed no report. This step's log says why.");
  }
}

/** @param {Finding[]} findings */
function showFindings(findings) {
  const errors = findings.filter(({ severity }) => severity === 'error');
  const others = findings.filter(({ severity }) => severity !== 'error');
  for (const [level, group] of Object.entries({ error: errors, warning: others })) {
    for (const { rule, message, file, line } of group.slice(0, MOST_ANNOTATIONS)) {
      annotate(level, message, { file, line, title: rule });
    }
  }
  const lines = [...errors, ...others].slice(0, MOST_IN_SUMMARY).map(({ severity, rule, file, line, message }) => {
    const place = [file, line].filter(Boolean).join(':');
    return `${severity} ${rule} ${place} ${message}`.slice(0, LONGEST_LINE);
  });
  addToSummary(lines.length > 0 ? `Findings:\n\n${codeBlock(lines)}` : 'There are no findings.');
  if (lines.length < findings.length) addToSummary(`And ${findings.length - lines.length} more, in the SARIF file.`);
}

/**
 * The command's own advice names flags that the action does not have.
 * @param {import('./settings.mjs').Settings} settings
 */
function explainUnverified({ whyOffline }) {
  const remedy = whyOffline
    ? `No model may be called, as ${whyOffline}. Review the change from a branch of this repository, with the input "review-model" and without "offline".`
    : 'Name a model in the input "review-model".';
  const message = `There is no verdict, as no model read the change and no test ran. ${remedy}`;
  annotate('error', message, { title: 'The change is unverified' });
  addToSummary(`> ${message}`);
}

runStep('the review', () => {
  const settings = readSettings();
  const { checkout, review, base, reviewModel, whyOffline } = settings;
  if (!review) return 'skipped';
  if (!base) {
    addToSummary('## swarph review: skipped\n\nThis event has no base to compare with. Set the input `base`.');
    return 'skipped';
  }

  const sarif = join(newReportsFolder(), 'review.sarif');
  const model = reviewModel && !whyOffline ? [`--model=${reviewModel}`, ...takeBudget(settings)] : [];
  const { outcome, stdout } = swarph(['review', `--base=${base}`, ...model, '--json', `--sarif=${sarif}`], checkout);
  const report = reportIn(stdout);
  if ('cost_usd' in report) recordSpending([report.cost_usd]);
  if (existsSync(sarif)) setOutput('sarif-file', sarif);
  const decision = DECISIONS.find((known) => known === report.decision);
  const isUnverified = decision === 'unverified';
  if (outcome === 'not-run' && !isUnverified) throw new Error(report.errors?.join(' ') || "This step's log says why.");

  setOutput('decision', decision ?? '');
  if (!decision && outcome === 'passed') {
    addToSummary('## swarph review: nothing to review');
    return 'skipped';
  }
  addToSummary(`## swarph review: ${decision ?? outcome}`);
  if (reviewModel && whyOffline) addToSummary(`The model's reading was skipped, as ${whyOffline}.`);
  addToSummary("The change's build and tests were not run.");
  if (isUnverified) explainUnverified(settings);
  const gates = Object.entries(report.gates).map((pair) => pair.join(': '));
  const remarks = [...(isUnverified ? [] : report.errors), ...report.warnings].map((remark) =>
    remark.slice(0, LONGEST_LINE),
  );
  addToSummary(codeBlock([gates.join(', '), ...remarks]));
  showFindings(report.findings);
  return outcome;
});
