import { counted, dollars, shorten, sum } from '@swarph/base';
import type { BoardRow, RunReport } from '@swarph/bench';
import type { Discrimination } from '@swarph/engine';
import {
  type Blocks,
  type Span,
  type Text,
  type Title,
  group,
  notice,
  paragraph,
  paragraphs,
  section,
  table,
} from '../blocks/blocks.ts';
import { toMarkdown } from '../blocks/to-markdown.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import { describeAudit } from './audit.ts';
import { ESTIMATE_NOTE, boardColumns, shortNames } from './board-columns.ts';
import { describeBreakdowns } from './breakdowns.ts';
import { withExactFigures } from './exact-figures.ts';
import { pText } from './figures.ts';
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
import type { Paint } from './terminal.ts';

const FEW_PAIRS = 6;
const MOST_PAIRS = 20;
const MOST_PAIRS_ON_PAGE = 500;

/** A run's report in named parts, in their order. A page puts its charts and its tasks between them. */
export interface RunParts {
  title: Title;
  source: Blocks;
  board: Blocks;
  breakdowns: Blocks;
  differences: Blocks;
  audit: Blocks;
  decision: Blocks;
  notes: Blocks;
}

export function describeRun(stored: RunReport): RunParts {
  const report = withExactFigures(stored);
  const { theme, tasks_total: tasks, settings, engine_version: engine } = report;
  const repeats = Number(settings.repeats) > 1 ? `, ${String(settings.repeats)} repeats` : '';
  const lead = `${counted(tasks, 'task')}${repeats}, engine ${engine}. ${measureNote(report)}`;
  return {
    title: { kind: 'title', text: shorten(theme, 80), lead },
    source: paragraphs(recordedNote(report)),
    board: group(boardTable(report), paragraphs([...coverageNotes(report), ...baselineLines(report)])),
    breakdowns: describeBreakdowns(report),
    differences: differenceSection(report),
    audit: describeAudit(report),
    decision: group(paragraphs(decisionNotes(report))),
    notes: group(paragraphs(notes(report))),
  };
}

export function runText(report: RunReport, paint: Paint): string {
  const { title, source, ...rest } = describeRun(report);
  return toTerminal([group(title, source), Object.values(rest)], paint);
}

/** For a pull request, a job summary or a README. */
export function runMarkdown(report: RunReport): string {
  const { title, source, ...rest } = describeRun(report);
  return toMarkdown([title, source, describeProblems(report), Object.values(rest)]);
}

/** A command prints these on its standard error, beside the report. */
export function describeProblems({ board, errors, warnings }: RunReport): Blocks {
  const heading = board.every(({ complete }) => complete)
    ? 'The run has no result.'
    : 'Not every call ran. An incomplete model is neither ranked nor compared.';
  return [notice('bad', heading, errors), notice('warn', 'Warnings', warnings)];
}

function boardTable(report: RunReport): Blocks {
  const columns = boardColumns(report);
  return table({
    name: 'Figures by model',
    header: ['#', 'model', ...columns.map(({ title }) => title)],
    rows: report.board.map((row) => [String(row.rank ?? ''), row.label, ...columns.map((column) => column.cell(row))]),
    align: 'rlr',
  });
}

function differenceSection(report: RunReport): Blocks {
  const { pairs, discrimination, board } = report;
  const measure = measureOf(report);
  if (pairs.length === 0) return null;
  const real = pairs.filter(({ significant }) => significant);
  // With many models, the pairs that could be chance would bury the rest.
  const isFew = pairs.length <= FEW_PAIRS;
  const ordered = isFew ? pairs : [...real, ...pairs.filter(({ significant }) => !significant)];
  const nameOf = shortNames(board, 2);
  const rows = ordered.slice(0, MOST_PAIRS_ON_PAGE).map((pair): Text[] => {
    const cells = pairCells(pair, measure);
    const reading: Span = { text: cells.pop()!, tone: pair.significant ? 'good' : 'neutral' };
    return [nameOf(pair.a), nameOf(pair.b), ...cells, reading];
  });
  return section(
    {
      title: `Differences in ${measure.unit}`,
      lead: `${real.length} of ${counted(pairs.length, 'pair')} real, by a paired test corrected for their number`,
    },
    table({
      name: 'Differences between models',
      header: [
        { text: 'a' },
        { text: 'b' },
        { text: 'a - b' },
        '95% interval',
        { text: 'p' },
        { text: 'Reading', short: '' },
      ],
      rows,
      align: 'llrrrl',
      limit: { most: isFew ? FEW_PAIRS : Math.min(real.length, MOST_PAIRS), hint: '--report json has every pair' },
    }),
    discrimination && paragraph(verdictLine(discrimination, measure)),
  );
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
  const rows = reports
    .map(withExactFigures)
    .map(({ theme, board, discrimination }) => [
      theme,
      discrimination?.verdict ?? '',
      ...labels.map((label) => cellOf(board.find((row) => row.label === label))),
    ]);
  const header = ['pack', 'verdict', ...labels.map((text) => ({ text }))];
  const summary = table({ name: 'Accuracy by pack', header, rows, align: 'llr' });
  return toTerminal(section({ title: 'Summary', lead: 'accuracy and rank on each pack' }, summary), paint);
}
