import type { FixReport, ReviewReport } from '@swarph/repo';
import { counted, listSome } from '@swarph/base';
import { sarifText } from '../ci/sarif.ts';
import { type Paint, plain } from '../text/terminal.ts';
import { gateLines, spendText } from './gates.ts';

const WHY_SKIPPED = { runtime: 'nothing was built or tested (--verify)', model: 'no model read it (--model)' };
const COLOURS = { approve: 'green', unverified: 'yellow', revise: 'yellow', reject: 'red' } as const;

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

export function reviewText(report: ReviewReport, paint: Paint): string {
  const { files, areas, decision, score, fix, model } = report;
  if (files.length === 0 && fix?.applied) {
    const undone = `The repair undid the whole change (${spendText(report)}). To get it back: git apply --reverse ${fix.patch_file}`;
    return [...fixLines(fix), undone].map(plain).join('\n');
  }
  if (files.length === 0) return `Nothing to review in ${scopeText(report)}.`;
  const readings = areas.map(({ name, decision: verdict, summary }) =>
    plain(`${model} on ${name}: ${verdict ? `${verdict}. ${summary}` : 'no verdict'}`),
  );
  const facts = [...(score === null ? [] : [`${score}/100`]), ...(model === null ? [] : [spendText(report)])];
  if (decision === 'unverified') facts.push('no verdict: only the static gates ran');
  const verdict = decision
    ? paint(COLOURS[decision], decision)
    : paint('red', 'none, as the review did not wholly run');
  return [
    `${paint('bold', `Review of ${scopeText(report)}`)} (${counted(files.length, 'file')})`,
    ...gateLines(report, WHY_SKIPPED, paint),
    '',
    ...readings,
    ...(fix ? fixLines(fix).map(plain) : []),
    `Decision: ${verdict}${facts.length > 0 ? ` (${facts.join('; ')})` : ''}`,
  ].join('\n');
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
    docsOf: () => 'docs/patch-gates.md',
  });
}
