import { counted, listSome } from '@swarph/base';
import type { FixReport, ReviewReport } from '@swarph/repo';
import {
  type Blocks,
  type Span,
  group,
  paragraph,
  paragraphs,
  strong,
  title,
  toned,
  verdict,
} from '../blocks/blocks.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import { sarifText } from '../ci/sarif.ts';
import type { Paint } from '../text/terminal.ts';
import { describeGates, spendText } from './gates.ts';

const WHY_SKIPPED = { runtime: 'nothing was built or tested (--verify)', model: 'no model read it (--model)' };
const TONES = { approve: 'good', unverified: 'warn', revise: 'warn', reject: 'bad' } as const;

export function reviewText(report: ReviewReport, paint: Paint): string {
  const { heading, gates, readings, fix, decision } = describeReview(report);
  return toTerminal([report.files.length > 0 && group(heading, gates), group(readings, fix, decision)], paint);
}

export function describeReview(
  report: ReviewReport,
): Record<'heading' | 'gates' | 'readings' | 'fix' | 'decision', Blocks> {
  const { files, areas, fix, model } = report;
  const readings = areas.map(
    ({ name, decision, summary }) => `${model} on ${name}: ${decision ? `${decision}. ${summary}` : 'no verdict'}`,
  );
  return {
    heading: title([strong(`Review of ${scopeText(report)}`), ` (${counted(files.length, 'file')})`]),
    gates: files.length > 0 && describeGates(report, WHY_SKIPPED),
    readings: paragraphs(readings),
    fix: fix && paragraphs(fixLines(fix)),
    decision: describeDecision(report),
  };
}

/** Only an approval is good. The exit code is 0 for `revise` too, and with nothing to review. */
export function reviewVerdict({ files, decision }: ReviewReport): Span {
  if (files.length === 0) return toned('neutral', 'nothing to review');
  return decision ? toned(TONES[decision], decision) : toned('bad', 'no verdict');
}

function describeDecision(report: ReviewReport): Blocks {
  const { files, decision, score, fix, model } = report;
  if (files.length === 0 && fix?.applied) {
    return paragraph(
      `The repair undid the whole change (${spendText(report)}). To get it back: git apply --reverse ${fix.patch_file}`,
    );
  }
  if (files.length === 0) return paragraph(`Nothing to review in ${scopeText(report)}.`);
  const remarks = [
    score !== null && `${score}/100`,
    model !== null && spendText(report),
    decision === 'unverified' && 'no verdict: only the static gates ran',
  ];
  const answer = decision ?? 'none, as the review did not wholly run';
  return verdict(decision ? TONES[decision] : 'bad', 'Decision', answer, remarks.filter(Boolean).join('; '));
}

function scopeText({ scope, base }: ReviewReport): string {
  if (scope === 'whole-tree') return 'the whole tree';
  return scope === 'commits' ? `the commits since ${base.slice(0, 8)}` : 'the uncommitted work';
}

function fixLines({ applied, confirmed = [], files, unresolved, patch_file: patchFile }: FixReport): string[] {
  if (applied)
    return ['The first review found:', ...confirmed, `Fixed, verified and applied, but not staged: ${listSome(files)}`];
  if (unresolved.length === 0) return ['No finding was confirmed, so nothing was changed.'];
  return [
    `Nothing was changed. Unresolved: ${listSome(unresolved)}`,
    ...(patchFile ? [`The repairs so far: ${patchFile}`] : []),
  ];
}

type SarifFacts = Pick<ReviewReport, 'findings' | 'gates' | 'errors'> & Partial<Pick<ReviewReport, 'areas'>>;

export function reviewSarif({ findings, gates, errors, areas = [] }: SarifFacts): string {
  const rejections = areas
    .filter(({ decision }) => decision === 'reject')
    .map(({ summary, files }) => ({
      rule: 'model/reject',
      severity: 'error' as const,
      message: summary ?? '',
      file: files[0],
    }));
  const skipped = Object.keys(gates).filter((gate) => gates[gate] === 'skipped');
  return sarifText([...findings, ...rejections], {
    notRun: errors.map((message) => ({ message })),
    skipped: skipped.map((gate) => ({ message: `The ${gate} gate was skipped.` })),
    docsOf: () => 'docs/reference/patch-rules.md',
  });
}
