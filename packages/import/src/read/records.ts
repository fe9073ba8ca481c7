import { SwarphError, isRecord, quote } from '@swarph/base';
import { HEADINGS, isAmong, isHeader } from '../headings.ts';
import type { ImportOptions } from '../options.ts';
import { type Row, type Sheet, toCell } from '../table.ts';

/** Each field name is a column of every row, so names that differ from row to row would fill the memory. */
const MAX_FIELDS = 1000;
/** A nested object with more names than this maps data, such as options to scores, and stays one column. */
const MOST_NESTED_FIELDS = 50;
const DEEPEST_FIELD = 4;

/** One value of a list, or one line of a file. */
export interface Item {
  number: number;
  value?: unknown;
  fault?: string;
}

/** Finds the lists of rows in a parsed JSON or YAML document. */
export function findSheets(value: unknown, file: string, options: ImportOptions): Sheet[] {
  if (Array.isArray(value)) return [toSheet(value, file, options)];
  if (isRecord(value)) {
    const lists = findLists(value);
    // A question with an id may have its key in another file.
    const isTask = isHeader(Object.keys(value), options) || ('id' in value && 'question' in value);
    const isOneRow = isTask && !lists.some(([name]) => name === 'tests');
    if (lists.length > 0 && !isOneRow) return lists.map(([name, list]) => ({ name, ...toSheet(list, file, options) }));
    if (isOneRow || Object.values(value).some((field) => typeof field === 'string')) {
      return [toSheet([value], file, options)];
    }
  }
  const example = '[{"question": "...", "answer": "..."}]';
  throw new SwarphError(`${file}: it holds no list of rows. Write one object for each task, as in ${example}.`);
}

function findLists(record: Record<string, unknown>, prefix = ''): [string, unknown[]][] {
  return Object.entries(record).flatMap(([name, value]): [string, unknown[]][] => {
    if (isRecord(value)) return findLists(value, `${prefix}${name}.`);
    return Array.isArray(value) && value.some((item) => typeof item === 'object' && item)
      ? [[prefix + name, value]]
      : [];
  });
}

function toSheet(list: readonly unknown[], file: string, options: ImportOptions): Sheet {
  if (list.every((item) => Array.isArray(item))) {
    return { unit: 'item', rows: list.map((cells, index) => ({ number: index + 1, cells: cells.map(toCell) })) };
  }
  return tabulate(numberItems(list), { unit: 'item', file }, options);
}

export function numberItems(values: readonly unknown[]): Item[] {
  return values.map((value, index) => ({ number: index + 1, value }));
}

/** Makes a table of objects. Where the questions lie in lists inside them, as in SQuAD, each question is a row. */
export function tabulate(
  items: readonly Item[],
  { unit, file }: { unit: Sheet['unit']; file: string },
  options: ImportOptions,
): Sheet {
  const path = findPathToQuestions(recordsIn(items), options) ?? [];
  const leaves = path.reduce(unnest, items);
  // A line can be found in an editor. Items inside items can only be counted.
  const numbered = unit === 'line' ? leaves : leaves.map((item, index) => ({ ...item, number: index + 1 }));
  const fields = listFields(recordsIn(numbered));
  if (fields.length > MAX_FIELDS) throw new SwarphError(`${file}: the rows have more than ${MAX_FIELDS} field names.`);

  const rows = numbered.map(({ number, value, fault }): Row => {
    if (!isRecord(value)) return { number, cells: [], fault: fault ?? `${quote(value)} is not an object.` };
    return { number, cells: fields.map((field) => toCell(field.reduce(readField, value))), fault };
  });
  return { unit, headings: fields.map((field) => field.join('.')), rows };
}

function recordsIn(items: readonly Item[]): Record<string, unknown>[] {
  return items.map(({ value }) => value).filter(isRecord);
}

function readField(record: unknown, name: string): unknown {
  return isRecord(record) && Object.hasOwn(record, name) ? record[name] : undefined;
}

function listNames(records: readonly Record<string, unknown>[]): string[] {
  return [...new Set(records.flatMap((record) => Object.keys(record)))];
}

/** The path of each column. An object is a column, and so is each of its fields, such as `meta.class`. */
function listFields(records: readonly Record<string, unknown>[], parent: string[] = []): string[][] {
  const names = listNames(records);
  if (names.length > MAX_FIELDS && parent.length === 0) return names.map((name) => [name]);
  if (parent.length > 0 && (names.length > MOST_NESTED_FIELDS || parent.length === DEEPEST_FIELD)) return [];
  return names.flatMap((name) => {
    const nested = records.map((record) => readField(record, name)).filter(isRecord);
    return [[...parent, name], ...listFields(nested, [...parent, name])];
  });
}

/** The list fields that lead to objects with a question and a key of their own. */
function findPathToQuestions(
  records: readonly Record<string, unknown>[],
  options: ImportOptions,
  outerNames: readonly string[] = [],
  depth = 0,
): string[] | undefined {
  const own = listNames(records).slice(0, MAX_FIELDS);
  const findList = (name: string): Record<string, unknown>[] =>
    records.flatMap((record) => (Array.isArray(record[name]) ? record[name].filter(isRecord) : []));
  const lists = depth < DEEPEST_FIELD ? own.filter((name) => findList(name).length > 0) : [];
  for (const name of lists) {
    const outer = [...own, ...outerNames].filter((other) => other !== name);
    // Options such as {"label": "A", "text": "Paris"} look like questions, and are part of one.
    if (isHeader(outer, options) || isAmong([...HEADINGS.choices, ...HEADINGS.expected], name)) continue;
    const rest = findPathToQuestions(findList(name), options, options.template ? outer : [], depth + 1);
    if (rest) return [name, ...rest];
  }
  return isHeader([...own, ...outerNames], options) ? [] : undefined;
}

/** Each child takes its parent's fields too, but not its id, which its siblings would share. */
function unnest(items: readonly Item[], name: string): readonly Item[] {
  return items.flatMap((item) => {
    if (!isRecord(item.value)) return [item];
    const { [name]: children, id: _id, ...shared } = item.value;
    if (!Array.isArray(children)) return [{ ...item, fault: item.fault ?? `it has no list ${quote(name)}.` }];
    return children.map((child: unknown) => ({ ...item, value: isRecord(child) ? { ...shared, ...child } : child }));
  });
}
