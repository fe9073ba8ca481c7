import { counted, shorten, withCommas } from '@swarph/base';
import type { BoardRow, RunReport } from '@swarph/bench';
import { auditSections } from '../text/audit.ts';
import { ESTIMATE_NOTE, boardClasses, boardColumns, capitalised } from '../text/board-columns.ts';
import { pText } from '../text/figures.ts';
import {
  baselineLines,
  coverageNotes,
  decisionNotes,
  measureNote,
  measureOf,
  pairCells,
  recordedNote,
} from '../text/measures.ts';
import { markdownList, markdownTable, markdownText } from './markdown.ts';

const MOST_ROWS = 50;

const nameOf = (text: string): string => markdownText(shorten(text, 80));

/** A run for a pull request, a job summary or a README. */
export function runMarkdown(report: RunReport): string {
  const { theme, tasks_total: tasks, engine_version: engine } = report;
  const source = recordedNote(report)
    .map((note) => ` ${markdownText(note)}`)
    .join('');
  return [
    `## ${nameOf(theme)}`,
    `${counted(tasks, 'task')}, engine ${markdownText(engine)}. ${measureNote(report)}${source}`,
    ranking(report),
    ...coverageNotes(report).map(markdownText),
    ...baselineLines(report).map(markdownText),
    ...section(report.board.every(({ complete }) => complete) ? 'No result' : 'Did not run', report.errors),
    ...classes(report.board),
    ...differences(report),
    ...audit(report),
    ...decisionNotes(report).map(markdownText),
    ...section('Notes', notes(report)),
  ].join('\n\n');
}

function ranking(report: RunReport): string {
  const columns = boardColumns(report);
  const rows = report.board.map((row) => [
    String(row.rank ?? ''),
    nameOf(row.label),
    ...columns.map((column) => markdownText(column.cell(row))),
  ]);
  return markdownTable([['#', 'Model', ...columns.map(({ title }) => capitalised(title))], ...rows], 'rlr');
}

function classes(board: readonly BoardRow[]): string[] {
  const { models, summaries, names } = boardClasses(board);
  if (names.length === 0) return [];
  const rows = names.map((name) => [
    nameOf(name),
    ...summaries.map((byClass) => byClass.get(name)).map((found) => (found ? classCell(found) : '')),
  ]);
  return [
    '### Right answers by class',
    ...someRows(['Class', ...models.map(({ label }) => nameOf(label))], rows, 'lr'),
  ];
}

function classCell({ hits, n, unsure }: BoardRow['per_class'][string]): string {
  return unsure ? `${hits}/${n} (${unsure} unsure)` : `${hits}/${n}`;
}

function differences(report: RunReport): string[] {
  const { pairs, discrimination } = report;
  const measure = measureOf(report);
  if (!discrimination) return [];
  const realFirst = pairs.toSorted((one, other) => Number(other.significant) - Number(one.significant));
  const rows = realFirst.map((pair) => [nameOf(pair.a), nameOf(pair.b), ...pairCells(pair, measure)]);
  const { verdict, spread, p } = discrimination;
  return [
    '### Differences',
    `Verdict on the pack: **${verdict}** (spread ${measure.spreadText(spread)}, p ${pText(p)}).`,
    `Differences are in ${measure.unit}, and are judged by a paired test corrected for their number.`,
    ...someRows(['a', 'b', 'a - b', '95% interval', 'p', 'Reading'], rows, 'llrrrl'),
  ];
}

function audit(report: RunReport): string[] {
  return auditSections(report, MOST_ROWS).flatMap(({ title, lead, rows }) => [
    `### ${markdownText(title)}`,
    markdownText(lead),
    markdownTable(rows.map((cells) => cells.map(markdownText))),
  ]);
}

function notes({ board, warnings, waivers, settings }: RunReport): string[] {
  return [
    ...(Number(settings.repeats) > 1 ? [`Each task was asked ${String(settings.repeats)} times.`] : []),
    ...warnings,
    ...(board.some(({ estimated }) => estimated) ? [ESTIMATE_NOTE] : []),
    ...waivers.map((waiver) => `Waived: ${waiver}`),
  ];
}

function someRows(header: string[], rows: string[][], align: string): string[] {
  const table = markdownTable([header, ...rows.slice(0, MOST_ROWS)], align);
  if (rows.length <= MOST_ROWS) return [table];
  return [table, `And ${withCommas(rows.length - MOST_ROWS)} more; \`--report json\` has them all.`];
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`### ${title}`, markdownList(lines.map(markdownText))] : [];
}
