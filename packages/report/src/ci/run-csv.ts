import type { DetailRow, RunReport } from '@swarph/bench';
import { stringify } from 'csv-stringify/sync';
import { plain } from '../text/terminal.ts';
import { withoutWorkflowCommands } from './workflow-commands.ts';

const COLUMNS = [
  'model',
  'task_id',
  'repeat',
  'class',
  'weight',
  'status',
  'correct',
  'distance',
  'answer',
  'format_kept',
  'truncated',
  'tokens_in',
  'tokens_thought',
  'tokens_out',
  'latency_s',
  'cost_usd',
  'estimated',
  'error',
  'source',
  'theme',
  'reason',
  'call_fault',
  'wrong_paths',
  'failed_checks',
];

/** Where a spreadsheet that splits at semicolons or trims spaces would find the start of a formula. */
const HIDDEN_FORMULA_START = /(^\s+|;[\s"]*)(?=[-=+@＝＋－＠])/g;

/** One row for each call, in the board's order. What is unknown, or did not run, is an empty cell and never 0. */
export function runCsv(...reports: RunReport[]): string {
  const rows = reports.flatMap(({ theme, board, detail, recorded, left_out, costs }) => {
    const leftOut = new Set(left_out);
    return board.flatMap(({ label }) => {
      const source = recorded === null || costs?.rows.some((row) => row.label === label) ? 'live' : 'recorded';
      return detail[label]!.map((row) => ({
        ...row,
        model: label,
        class: row.cls,
        status: statusOf(row, leftOut),
        answer: numberIfExact(row.answer),
        wrong_paths: row.wrong_paths?.join('; '),
        failed_checks: row.checks?.flatMap(({ name, passed }) => (passed === false ? name : [])).join('; '),
        source,
        theme,
      }));
    });
  });
  return stringify(rows, {
    columns: COLUMNS,
    header: true,
    eof: false,
    escape_formulas: true,
    cast: { boolean: String, string: cellText },
  });
}

function statusOf({ task_id, error, distance, parse_ok }: DetailRow, leftOut: ReadonlySet<string>): string {
  if (error !== null) return 'not-run';
  if (leftOut.has(task_id)) return 'left-out';
  if (distance === null) return 'unsure';
  return parse_ok ? 'scored' : 'unparsed';
}

function cellText(text: string): string {
  return withoutWorkflowCommands(plain(text)).replace(HIDDEN_FORMULA_START, "$1'");
}

/** As text, a negative number would be marked as a formula is. */
function numberIfExact(answer: string | null): string | number | null {
  return Number.isFinite(Number(answer)) && String(Number(answer)) === answer ? Number(answer) : answer;
}
