import type { RunReport } from '@swarph/bench';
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
  'distance',
  'answer',
  'near_miss',
  'truncated',
  'tokens_in',
  'tokens_thought',
  'tokens_out',
  'latency_s',
  'cost_usd',
  'estimated',
  'error',
  'source',
];

/** Where a spreadsheet that splits at semicolons or trims spaces would find the start of a formula. */
const HIDDEN_FORMULA_START = /(^\s+|;[\s"]*)(?=[-=+@＝＋－＠])/g;

/** One row for each call, in the board's order. What is unknown, or did not run, is an empty cell and never 0. */
export function runCsv({ board, detail, recorded }: RunReport): string {
  const rows = board.flatMap(({ label }) =>
    (detail[label] ?? []).map((row) => {
      const unlessFailed = row.parse_ok ? 'scored' : 'unparsed';
      return {
        ...row,
        model: label,
        class: row.cls,
        status: row.distance === null ? 'not-run' : unlessFailed,
        answer: numberIfExact(row.answer),
        source: recorded === null ? 'live' : 'recorded',
      };
    }),
  );
  return stringify(rows, {
    columns: COLUMNS,
    header: true,
    eof: false,
    escape_formulas: true,
    cast: { boolean: String, string: cellText },
  });
}

function cellText(text: string): string {
  return withoutWorkflowCommands(plain(text)).replace(HIDDEN_FORMULA_START, "$1'");
}

/** As text, a negative number would be marked as a formula is. */
function numberIfExact(answer: string | null): string | number | null {
  return Number.isFinite(Number(answer)) && String(Number(answer)) === answer ? Number(answer) : answer;
}
