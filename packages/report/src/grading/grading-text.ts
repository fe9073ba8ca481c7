import { counted, listSome, shorten, withCommas } from '@swarph/base';
import type { BriefGrade, GradedLogFile, Grading } from '@swarph/swe';
import { type Blocks, list, paragraph, paragraphs, section, strong, table, toned } from '../blocks/blocks.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import { type Paint, plain } from '../text/terminal.ts';

const MOST_TESTS_SHOWN = 20;

export function gradingText({ summary, grades }: Grading, paint: Paint): string {
  const rows = grades.map((grade) => [grade.instance_id, outcomeOf(grade), timeOf(grade), noteOn(grade)]);
  const suspects = grades.filter(({ suspect }) => suspect.length > 0).map(describeSuspect);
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
  const blocks = [
    table({ name: 'Grades', header: ['Instance', 'Outcome', 'Time', 'Note'], rows, align: 'llrl' }),
    suspects,
    paragraph(strong(`${counts.join(', ')}.`), missing > 0 && ` ${counted(missing, 'instance')} had no prediction.`),
  ];
  return toTerminal(blocks, paint);
}

/** For progress. */
export function gradeLine(grade: BriefGrade, done: number, total: number): string {
  return plain(`[${done}/${total}] ${grade.instance_id}: ${outcomeOf(grade)}`);
}

export function gradedLogText({ instance_id: id, report, failedTests, flaw }: GradedLogFile, paint: Paint): string {
  if (flaw !== null) return toTerminal(paragraph(id, ': ', toned('bad', 'no verdict')), paint);
  const counts = (['FAIL_TO_PASS', 'PASS_TO_PASS'] as const).map((name) => {
    const { success, failure } = report.tests_status![name];
    return `${name}  ${withCommas(success.length)} of ${withCommas(success.length + failure.length)} passed`;
  });
  const failed = failedTests.map((test) => `did not pass: ${shorten(test, 200)}`);
  const lead = report.resolved ? toned('good', 'resolved') : toned('bad', 'unresolved');
  const details = [paragraphs(counts), list(failed, { most: MOST_TESTS_SHOWN, hint: '--json shows them' })];
  return toTerminal(section({ title: id, lead, isIndented: true }, details), paint);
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

function describeSuspect({ instance_id: id, suspect, resolves_without: resolvesWithout }: BriefGrade): Blocks {
  const finding = resolvesWithout
    ? 'It still resolves without these changes.'
    : 'It does not resolve without these changes.';
  return section(
    { title: [toned('warn', 'suspect'), ' ', id], isIndented: true },
    list(suspect.map((reason) => shorten(reason, 400))),
    resolvesWithout !== null && paragraph(`→ ${finding}`),
  );
}
