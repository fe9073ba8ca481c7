import { counted, listSome, shorten, withCommas } from '@swarph/base';
import type { BriefGrade, GradedLogFile, Grading } from '@swarph/swe';
import { grid } from '../text/grid.ts';
import { type Paint, plain } from '../text/terminal.ts';

const MOST_TESTS_SHOWN = 20;

export function gradingText({ summary, grades }: Grading, paint: Paint): string {
  const rows = grades.map((grade) => [grade.instance_id, outcomeOf(grade), timeOf(grade), noteOn(grade)]);
  const suspects = grades.filter(({ suspect }) => suspect.length > 0).map((grade) => suspectText(grade, paint));
  const others = [
    [summary.unresolved_instances, 'unresolved'],
    [summary.empty_patch_instances, 'empty'],
    [summary.error_instances, 'with no verdict'],
  ] as const;
  const suspectCount = summary.suspect_instances > 0 ? ` (${withCommas(summary.suspect_instances)} suspect)` : '';
  const counts = [
    `${withCommas(summary.resolved_instances)} of ${counted(summary.submitted_instances, 'prediction')} resolved${suspectCount}`,
    ...others.filter(([count]) => count > 0).map(([count, words]) => `${withCommas(count)} ${words}`),
  ];
  const missing = summary.incomplete_ids.length;
  const closing =
    paint('bold', `${counts.join(', ')}.`) + (missing > 0 ? ` ${counted(missing, 'instance')} had no prediction.` : '');
  return [grid([['Instance', 'Outcome', 'Time', 'Note'], ...rows], 'llrl', paint), ...suspects, closing].join('\n\n');
}

/** For progress. */
export function gradeLine(grade: BriefGrade, done: number, total: number): string {
  return plain(`[${done}/${total}] ${grade.instance_id}: ${outcomeOf(grade)}`);
}

export function gradedLogText({ instance_id: id, report, failedTests, flaw }: GradedLogFile, paint: Paint): string {
  if (flaw !== null) return `${plain(id)}: ${paint('red', 'no verdict')}`;
  const lists = (['FAIL_TO_PASS', 'PASS_TO_PASS'] as const).map((list) => {
    const { success, failure } = report.tests_status![list];
    return `  ${list}  ${withCommas(success.length)} of ${withCommas(success.length + failure.length)} passed`;
  });
  const hidden = failedTests.length - MOST_TESTS_SHOWN;
  return [
    `${plain(id)}: ${report.resolved ? paint('green', 'resolved') : paint('red', 'unresolved')}`,
    ...lists,
    ...failedTests.slice(0, MOST_TESTS_SHOWN).map((test) => `  did not pass: ${plain(shorten(test, 200))}`),
    ...(hidden > 0 ? [`  and ${withCommas(hidden)} more; --json shows them`] : []),
  ].join('\n');
}

function outcomeOf({ outcome, suspect }: BriefGrade): string {
  return suspect.length > 0 ? `${outcome}, suspect` : outcome;
}

function timeOf({ cached, seconds }: BriefGrade): string {
  if (cached) return 'cached';
  return seconds > 0 ? `${seconds.toFixed(1)} s` : '';
}

function noteOn({ failed_tests: tests, fault }: BriefGrade): string {
  if (fault) return fault.replaceAll('-', ' ');
  // A pytest id's path would crowd out its name.
  const names = tests.map((test) => shorten(test.split('::').at(-1)!, 48));
  return tests.length > 0 ? `failed: ${listSome(names, 1)}` : '';
}

function suspectText(
  { instance_id: id, suspect, resolves_without: resolvesWithout }: BriefGrade,
  paint: Paint,
): string {
  const finding = resolvesWithout
    ? 'It still resolves without these changes.'
    : 'It does not resolve without these changes.';
  return [
    `${paint('yellow', 'suspect')} ${plain(id)}`,
    ...suspect.map((reason) => `  ${plain(shorten(reason, 400))}`),
    ...(resolvesWithout === null ? [] : [`  → ${finding}`]),
  ].join('\n');
}
