import { counted, dollars, groupBy, percent, shorten, sum } from '@swarph/base';
import type { BoardRow, RunReport } from '@swarph/bench';
import type { Discrimination } from '@swarph/engine';
import { auditSections } from './audit.ts';
import { ESTIMATE_NOTE, boardClasses, boardColumns } from './board-columns.ts';
import { pText } from './figures.ts';
import { grid } from './grid.ts';
import {
  type Measure,
  accuracyText,
  baselineLines,
  coverageNotes,
  decisionNotes,
  measureNote,
  measureOf,
  pairCells,
  recordedNote,
} from './measures.ts';
import { type Paint, plain } from './terminal.ts';

const MOST_CLASSES = 12;
const MOST_AUDIT_ROWS = 10;
const WIDEST_AUDIT_CELL = 160;
const FEW_PAIRS = 6;
const MOST_PAIRS = 20;
const ROOM_FOR_LABELS = 90;

export function runText(report: RunReport, paint: Paint): string {
  const sections = [
    heading(report, paint),
    [boardTable(report, paint), ...[...coverageNotes(report), ...baselineLines(report)].map(plain)].join('\n'),
    classTable(report, paint),
    differences(report, paint),
    ...auditSections(report, MOST_AUDIT_ROWS).map(
      ({ title, lead, rows }) => `${plain(`${title}. ${lead}`)}\n${grid(rows, 'l', paint, WIDEST_AUDIT_CELL)}`,
    ),
    decisionNotes(report).map(plain).join('\n'),
    notes(report).map(plain).join('\n'),
  ];
  return sections.filter(Boolean).join('\n\n');
}

function heading(report: RunReport, paint: Paint): string {
  const { theme, tasks_total: tasks, settings, engine_version: engine } = report;
  const repeats = Number(settings.repeats) > 1 ? `, ${String(settings.repeats)} repeats` : '';
  const facts = `${counted(tasks, 'task')}${repeats}, engine ${plain(engine)}`;
  return [
    `${paint('bold', plain(shorten(theme, 80)))}: ${facts}. ${measureNote(report)}`,
    ...recordedNote(report).map(plain),
  ].join('\n');
}

function boardTable(report: RunReport, paint: Paint): string {
  const columns = boardColumns(report);
  const rows = report.board.map((row) => [
    String(row.rank ?? ''),
    row.label,
    ...columns.map((column) => column.cell(row)),
  ]);
  return grid([['#', 'model', ...columns.map(({ title }) => title)], ...rows], 'rlr', paint);
}

/** The classes with the most misses come first when some must be cut: that is where a model hides behind its mean. */
function classTable({ board, partial_credit: hasDistance }: RunReport, paint: Paint): string {
  const { models, summaries: classesOf, names } = boardClasses(board);
  // One class would only repeat the board.
  if (names.length < 2) return '';
  const misses = new Map(
    names.map((name) => [
      name,
      sum(classesOf.flatMap((classes) => classes.get(name) ?? []).map(({ n, hits }) => n - hits)),
    ]),
  );
  if (names.length > MOST_CLASSES) names.sort((a, b) => (misses.get(b) ?? 0) - (misses.get(a) ?? 0));

  const rows = names.slice(0, MOST_CLASSES).map((name) => [
    shorten(name, 40),
    ...classesOf.map((classes) => {
      const summary = classes.get(name);
      if (!summary) return '';
      const score = hasDistance ? summary.mean_distance.toFixed(2) : percent(summary.hit_rate);
      return `${summary.hits}/${summary.n} (${summary.unsure ? `${summary.unsure} unsure` : score})`;
    }),
  ]);
  const nameOf = shortNames(board, models.length);
  const cut = names.length - rows.length;
  return [
    `By class: right answers of those given (${hasDistance ? 'mean distance' : 'accuracy'})`,
    grid([['class', ...models.map(({ label }) => nameOf(label))], ...rows], 'lr', paint),
    ...(cut > 0
      ? [`and ${counted(cut, 'class', 'classes')} with as many misses or fewer; --report json has them all`]
      : []),
  ].join('\n');
}

function differences(report: RunReport, paint: Paint): string {
  const { pairs, discrimination, board } = report;
  const measure = measureOf(report);
  if (!discrimination) return '';
  const real = pairs.filter(({ significant }) => significant);
  // With many models, the pairs that could be chance would bury the rest.
  const shown = pairs.length <= FEW_PAIRS ? pairs : real.slice(0, MOST_PAIRS);
  const nameOf = shortNames(board, 2);
  const rows = shown.map((pair) => [nameOf(pair.a), nameOf(pair.b), ...pairCells(pair, measure)]);
  return [
    `Differences in ${measure.unit}: ${real.length} of ${counted(pairs.length, 'pair')} real, by a paired test corrected for their number`,
    ...(rows.length > 0 ? [grid([['a', 'b', 'a - b', '95% interval', 'p', ''], ...rows], 'llrrrl', paint)] : []),
    ...(shown.length < pairs.length ? ['--report json has every pair.'] : []),
    verdictLine(discrimination, measure),
  ].join('\n');
}

/** Labels, if `sideBySide` of them fit in a table; otherwise each model's rank, where it has one to itself. */
function shortNames(board: readonly BoardRow[], sideBySide: number): (label: string) => string {
  const longest = Math.max(...board.map(({ label }) => label.length));
  if ((longest + 2) * sideBySide <= ROOM_FOR_LABELS) return (label) => label;
  const alone = [...groupBy(board, ({ rank }) => rank).values()].filter(({ length }) => length === 1).flat();
  const names = new Map(alone.map(({ label, rank }) => [label, rank === null ? label : `#${rank}`]));
  return (label) => names.get(label) ?? label;
}

function verdictLine({ verdict, p, spread, tasks_needed: needed, unsure }: Discrimination, measure: Measure): string {
  const figures = `(spread ${measure.spreadText(spread)}, p ${pText(p)})`;
  if (verdict === 'separates') return `The pack separates these models ${figures}.`;
  if (verdict === 'flat') return `The pack is flat: these models score alike on it ${figures}.`;
  if (unsure) return `Inconclusive: whether these models differ depends on their unsure replies ${figures}.`;
  const more = needed === null ? '' : ` About ${counted(needed, 'task')} would resolve a gap of this size.`;
  return `Inconclusive: the pack is too small to tell these models apart ${figures}.${more}`;
}

function notes({ board, waivers, costs }: RunReport): string[] {
  const lines: string[] = [];
  const truncated = sum(board.map((row) => row.truncated));
  if (truncated > 0) {
    lines.push(
      `Truncated: ${counted(truncated, 'reply', 'replies')} met the token limit. ` +
        `A cut reply is scored as it stands. Raise --max-tokens, or lower --reasoning-effort.`,
    );
  }
  if (board.some(({ estimated }) => estimated)) lines.push(ESTIMATE_NOTE);
  if (costs) {
    const total = (field: 'requests' | 'retries' | 'cached'): number =>
      sum(costs.rows.map(({ actual }) => actual[field]));
    const spent = costs.actual_usd === null ? 'cost unknown' : `${dollars(costs.actual_usd)} spent`;
    const requests = `${counted(total('requests'), 'request')} (${counted(total('retries'), 'retry', 'retries')})`;
    lines.push(`This run: ${requests}, ${counted(total('cached'), 'cached reply', 'cached replies')}, ${spent}.`);
  }
  return [...lines, ...waivers.map((waiver) => `Waived: ${waiver}`)];
}

/** Each model's accuracy on each pack. Packs differ in difficulty, so there is no total. */
export function packsSummaryText(reports: readonly RunReport[], paint: Paint): string {
  const labels = [...new Set(reports.flatMap(({ board }) => board.map(({ label }) => label)))];
  const cellOf = (row: BoardRow | undefined): string =>
    row ? (row.rank === null ? 'no score' : `${accuracyText(row)} (#${row.rank})`) : '';
  const rows = reports.map(({ theme, board, discrimination }) => [
    theme,
    discrimination?.verdict ?? '',
    ...labels.map((label) => cellOf(board.find((row) => row.label === label))),
  ]);
  return `Summary: accuracy and rank on each pack\n${grid([['pack', 'verdict', ...labels], ...rows], 'llr', paint)}`;
}
