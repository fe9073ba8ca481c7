import { groupBy, quote } from '@swarph/base';
import type { JsonObject, TaskMeta } from '@swarph/engine';
import { CELL_TYPES, type CellType } from './cell-types.ts';
import { type Chat, endsWithReply, isMessageList, readChatWithImages, readContent } from './chat.ts';
import type { Columns } from './columns.ts';
import { type Diagnostics, RowError } from './diagnostics.ts';
import { ACCEPT_HEADINGS, SCORED_OPTION_HEADINGS, isAmong, parseTypeName } from './headings.ts';
import { listImages } from './images/image-columns.ts';
import { findImage } from './images/image-files.ts';
import { readAnswers, readYesOrNo, splitAnswers } from './keys/answers.ts';
import { type Offer, readOffer, readScoredOffer, shuffleOffer } from './keys/offer.ts';
import type { ImportOptions } from './options.ts';
import { type Cell, type Row, type Table, nameColumn, textOf, valuesIn } from './table.ts';
import { columnsIn, fillTemplate } from './template.ts';

/** A row on its way to being a task. Its key and weight are still as the file has them. */
export interface Draft extends Chat {
  row: Row;
  /** Empty if the file gives none. */
  id: string;
  key: Cell;
  accept: string[];
  reject: string[];
  /** The file gives the key as a place in the passage. */
  isSpan?: boolean;
  weight: Cell;
  /** The options of a multiple-choice row. */
  offer?: Offer;
  meta: TaskMeta;
  type?: CellType;
  choices?: string[];
}

export type TypedDraft = Draft & { type: CellType };

const SPREADSHEET_ERROR =
  /^(#(N\/A|NV|NAME\?|(DIV\/0|VALUE|WERT|REF|BEZUG|NUM|ZAHL|NULL|SPILL|CALC|ERROR)!)|#{3,}|Err:\d+)$/;
/** `="007"`, the way exporters stop Excel from dropping zeros. */
const TEXT_FORMULA = /^="([^"]*)"$/;

/** Reads the cells of one row. An absent column is empty. */
type CellReader = (column: number | undefined) => Cell;

export function readDrafts(table: Table, columns: Columns, options: ImportOptions, diagnostics: Diagnostics): Draft[] {
  const heading = table.headings[columns.expected]!;
  const layout = {
    ...columns,
    hasScoredOptions: isAmong(SCORED_OPTION_HEADINGS, heading),
    listsAnswers: isAmong(ACCEPT_HEADINGS, heading),
  };
  const groups = groupByPassage(table, columns, diagnostics);
  const systems = new Set(columns.system === undefined ? [] : valuesIn(table, columns.system).map(textOf));
  // One system text may be typed just once.
  const [onlySystem = ''] = systems.size === 1 ? systems : [];
  const rowsById = new Map<string, Row>();

  const items = table.rows.map((row) => ({ row }));
  return diagnostics.mapRows(items, ({ row }) => {
    if (row.fault) throw new RowError(row.fault);
    const readCell: CellReader = (column) => (column === undefined ? '' : readCheckedCell(table, row, column));
    const readText = (column: number | undefined): string => textOf(readCell(column));
    for (const needed of [columnsIn(columns.template ?? [columns.prompt!]), [columns.expected]]) {
      if (needed.some((column) => readCell(column) !== '')) continue;
      throw new RowError(`${nameColumn(table, needed[0]!)} has no value. ${table.emptyCellHint ?? ''}`.trim());
    }
    const chat = readQuestion(readCell, columns, table.folder);
    const sources = columns.images.flatMap((column) => listImages(readCell(column)));
    const images = [...(chat.images ?? []), ...sources.map((source) => findImage(source, table.folder))];
    const type = options.type ?? readDeclaredType(readText(columns.type));
    const answers = readKey(readCell, layout, { type, seed: `${options.seed ?? 0} ${chat.prompt}` });

    const id = readText(columns.id);
    const earlier = rowsById.get(id);
    if (earlier) throw new RowError(`the id ${quote(id)} is also that of ${diagnostics.nameRows([earlier])}.`);
    if (id) rowsById.set(id, row);
    const meta = {
      class: readText(columns.class),
      group: readText(columns.group) || groups.get(row),
      allow_leak: readText(columns.waiver),
      must_pass: readYesOrNo(readCell(columns.mustPass), nameColumn(table, columns.mustPass ?? 0)),
    };
    return {
      ...chat,
      ...answers,
      ...(images.length > 0 && { images }),
      system: chat.system || readText(columns.system) || onlySystem,
      row,
      id,
      type: type ?? (answers.isSpan ? 'text' : undefined),
      weight: readCell(columns.weight),
      meta: Object.fromEntries(Object.entries(meta).filter(([, value]) => value)),
    };
  });
}

/** A passage that every row has is an instruction, and would make the whole pack one unit. */
function groupByPassage(table: Table, { context, group }: Columns, diagnostics: Diagnostics): Map<Row, string> {
  if (context === undefined || group !== undefined) return new Map();
  const passages = groupBy(table.rows, ({ cells }) => textOf(cells[context]));
  const shared = [...passages].filter(([text, { length }]) => text && length > 1 && length < table.rows.length);
  if (shared.length > 0) diagnostics.note('Tasks that share a passage share a group, which counts as one unit.');
  return new Map(shared.flatMap(([, rows], index) => rows.map((row) => [row, `passage ${index + 1}`])));
}

function readQuestion(
  readCell: CellReader,
  { prompt, context, template, expected }: Columns,
  folder: string | undefined,
): Chat {
  const passage = template?.includes(context ?? -1) ? '' : showInPrompt(readCell(context));
  const addPassage = (text: string): string => (passage ? `${passage}\n\n${text}` : text);
  const cell = template ? fillTemplate(template, (column) => showInPrompt(readCell(column))) : readCell(prompt);
  if (isMessageList(cell)) {
    const chat = readChatWithImages((cell as JsonObject[]).slice(0, prompt === expected ? -1 : undefined), folder);
    return { ...chat, prompt: addPassage(chat.prompt) };
  }
  if (typeof cell === 'object') {
    throw new RowError('the prompt is a list or an object, and a task takes one text. See --template.');
  }
  return { system: '', history: [], prompt: addPassage(String(cell)) };
}

/** A list of sentences or paragraphs gets a line for each. */
function showInPrompt(cell: Cell): string {
  return Array.isArray(cell) ? cell.map(textOf).join('\n') : textOf(cell);
}

function readKey(
  readCell: CellReader,
  columns: Columns & { hasScoredOptions: boolean; listsAnswers: boolean },
  { type, seed }: { type?: CellType; seed: string },
): Pick<Draft, 'key' | 'accept' | 'reject' | 'offer' | 'isSpan'> {
  let cell = readCell(columns.expected);
  if (columns.expected === columns.prompt) {
    if (!endsWithReply(cell)) throw new RowError("the chat lacks the assistant's answer.");
    cell = readContent((cell as JsonObject[]).at(-1)!.content);
  }
  if (columns.hasScoredOptions) {
    return { key: cell, accept: [], reject: [], offer: shuffleOffer(readScoredOffer(cell), seed) };
  }
  const { key, accept, isSpan } = readAnswers(cell, columns.listsAnswers);
  const answers = {
    key,
    accept: [...accept, ...splitAnswers(readCell(columns.accept))],
    reject: splitAnswers(readCell(columns.reject)),
    isSpan,
  };
  const cells = columns.distractors.map(readCell);
  const distractors = cells.length === 1 ? splitAnswers(cells[0]!) : cells.map(textOf).filter(Boolean);
  if (type === 'text') return { ...answers, reject: [...answers.reject, ...distractors] };
  if (type !== undefined && type !== 'categorical' && type !== 'set') return answers;
  if (distractors.length > 0) {
    const right = Array.isArray(key) ? key.map(textOf) : [textOf(key)];
    return { ...answers, offer: shuffleOffer({ options: [...right, ...distractors], right }, seed) };
  }
  const listed = columns.options.length > 0 ? columns.options.map(readCell) : readCell(columns.choices);
  return { ...answers, offer: readOffer(listed) };
}

function readCheckedCell(table: Table, { cells }: Row, column: number): Cell {
  const cell = cells[column] ?? '';
  const holds = (what: string): RowError => new RowError(`${nameColumn(table, column)} holds ${what}`);
  if (typeof cell === 'number' && hasLostDigits(cell)) {
    throw holds('more digits than a number keeps. Store it as text.');
  }
  if (typeof cell !== 'string') return cell;
  if (SPREADSHEET_ERROR.test(cell)) throw holds(`the spreadsheet error ${cell}.`);
  return TEXT_FORMULA.exec(cell)?.[1] ?? cell;
}

/** A round number, such as 1e20, was written that way. */
function hasLostDigits(value: number): boolean {
  return Math.abs(value) > Number.MAX_SAFE_INTEGER && Number(value.toPrecision(15)) !== value;
}

function readDeclaredType(name: string): CellType | undefined {
  const type = parseTypeName(name);
  if (name && !type) throw new RowError(`the type ${quote(name)} is not one of ${CELL_TYPES.join(', ')}.`);
  return type;
}
