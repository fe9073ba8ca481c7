import { isRecord, quote } from '@swarph/base';
import type { JsonObject, JsonValue } from '@swarph/engine';
import { RowError } from '../diagnostics.ts';
import { type Cell, textOf, tidy, toCell } from '../table.ts';

/** The first of these that a cell holds parts its items. */
const ITEM_SEPARATORS = ['\n', '|', '→', '->', '>', '<', ';', ','];
/** An answer may hold a comma or a sign. */
const ANSWER_SEPARATORS = ['\n', '|', ';'];
const PYTHON_STRING = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/g;

/** Takes the answers out of the objects in which datasets wrap them. Any other cell is used as the key unchanged. */
export function readAnswers(cell: Cell, isListOfAnswers: boolean): { key: Cell; accept: string[]; isSpan?: boolean } {
  const spans = findSpans(cell);
  const aliases = isRecord(cell) && Array.isArray(cell.aliases) ? [cell.value ?? null, ...cell.aliases] : undefined;
  const listed = spans ?? aliases ?? (isListOfAnswers ? cell : undefined);
  if (listed === undefined) return { key: cell, accept: [] };
  const [key, ...accept] = splitAnswers(listed);
  if (key === undefined) throw new RowError('the list of answers is empty, and a task needs a key.');
  return { key, accept, isSpan: spans !== undefined };
}

/** SQuAD's answers are places in the passage: a list of objects, or on Hugging Face an object of lists. */
function findSpans(cell: Cell): JsonValue[] | undefined {
  const spans = (Array.isArray(cell) ? cell : [cell]).filter((span): span is JsonObject => isRecord(span));
  const areSpans = spans.length > 0 && spans.every((span) => 'answer_start' in span && 'text' in span);
  return areSpans ? spans.flatMap((span) => span.text!) : undefined;
}

/** Gives the answers in a cell that lists several. */
export function splitAnswers(cell: Cell): string[] {
  return splitItems(cell, ANSWER_SEPARATORS);
}

/** Gives the items of a list as JSON or Python writes it, or as people type it. */
export function splitItems(cell: Cell, separators: readonly string[] = ITEM_SEPARATORS): string[] {
  const text = textOf(cell);
  const listed = parseList(cell);
  const inner = isBracketed(text) ? text.slice(1, -1) : text;
  const separator = separators.find((candidate) => inner.includes(candidate));
  const items = listed ?? (separator ? inner.split(separator) : [inner]);
  return items.map((item) => tidy(textOf(item))).filter(Boolean);
}

/** Gives a list that the file stores as one, or that a cell writes as JSON, Python or NumPy does. */
export function parseList(cell: Cell): JsonValue[] | undefined {
  if (Array.isArray(cell)) return cell;
  if (typeof cell !== 'string' || !isBracketed(cell)) return undefined;
  const parsed = parseJsonCell(cell);
  if (Array.isArray(parsed)) return parsed;
  if (!/^\[[\s,]*\]$/.test(cell.replace(PYTHON_STRING, ''))) return undefined;
  const unescape = (escape: string): string => (escape === '\\n' ? '\n' : escape.slice(1));
  return (cell.match(PYTHON_STRING) ?? []).map((item) => item.slice(1, -1).replace(/\\[\\'"n]/g, unescape));
}

/** Gives the list or object that a text cell holds as JSON, or else the cell. */
export function parseJsonCell(cell: Cell): Cell {
  if (typeof cell !== 'string' || !/^[[{]/.test(cell)) return cell;
  try {
    return toCell(JSON.parse(cell)) || cell;
  } catch {
    return cell;
  }
}

function isBracketed(text: string): boolean {
  return text.startsWith('[') && text.endsWith(']');
}

/** Reads a cell that is ticked or not. `what` names it in an error. */
export function readYesOrNo(value: unknown, what: string): boolean {
  const text = textOf(value as JsonValue).trim();
  if (/^(true|yes|y|1|x|[✓✔✅]|wahr|ja|vrai|oui|sí)$/iu.test(text)) return true;
  if (/^(false|no|n|0|-|falsch|nein|faux|non|)$/i.test(text)) return false;
  throw new RowError(`${what} holds ${quote(text)}. Write yes or no.`);
}
