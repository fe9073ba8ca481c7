// `--keys`: the columns of a second file, joined to the questions by id.
import { counted, groupBy, listSome, quote } from '@swarph/base';
import { Diagnostics } from './diagnostics.ts';
import { chooseSheet, findTable } from './find-table.ts';
import { HEADINGS, findByHeading, findUsual } from './headings.ts';
import type { ImportOptions } from './options.ts';
import { readSheets } from './read/read-sheets.ts';
import { type Row, type Table, listColumns, textOf } from './table.ts';

export async function joinKeys(
  questions: Table,
  file: string,
  options: ImportOptions,
  diagnostics: Diagnostics,
): Promise<Table> {
  // The options that choose a part of the questions' file say nothing about this one.
  const { theme, encoding, env, expectedColumn } = options;
  // Its header is known by an id and a key, as it has no prompt.
  const reading = { theme, encoding, env, expectedColumn, promptColumn: options.idColumn ?? 'id' };
  const sheet = chooseSheet(await readSheets(file, reading), file, reading);
  const ofKeys = new Diagnostics(file, sheet.unit);
  const keys = findTable(sheet, reading, ofKeys);
  const faulty = keys.rows.find(({ fault }) => fault !== undefined);
  if (faulty) throw ofKeys.refuse(faulty.fault!, faulty);

  const [questionId, keyId] = [findIdColumn(questions, options, diagnostics), findIdColumn(keys, options, ofKeys)];
  const keyRows = groupBy(keys.rows, ({ cells }) => textOf(cells[keyId]));
  const added = [...keys.headings.keys()].filter((column) => column !== keyId);
  // Where both files have a column, the keys' is the one that was asked for.
  const kept = [...questions.headings.keys()].filter(
    (column) => !added.some((other) => keys.headings[other] === questions.headings[column]),
  );

  const rows = questions.rows.map((row): Row => {
    const id = textOf(row.cells[questionId]);
    const [match, second] = keyRows.get(id) ?? [];
    const cells = [
      ...kept.map((column) => row.cells[column] ?? ''),
      ...added.map((column) => match?.cells[column] ?? ''),
    ];
    if (match && !second) return { ...row, cells };
    return {
      ...row,
      cells,
      fault: row.fault ?? `${file} has ${second ? 'several keys' : 'no key'} for the id ${quote(id)}.`,
    };
  });
  const asked = new Set(questions.rows.map(({ cells }) => textOf(cells[questionId])));
  const unused = [...keyRows.keys()].filter((id) => !asked.has(id)).map((id) => quote(id));
  if (unused.length > 0)
    diagnostics.warn(`${file} has ${counted(unused.length, 'key')} with no question: ${listSome(unused)}.`);

  const headings = [
    ...kept.map((column) => questions.headings[column]!),
    ...added.map((column) => keys.headings[column]!),
  ];
  return { ...questions, headings, rows };
}

function findIdColumn(table: Table, { idColumn }: ImportOptions, diagnostics: Diagnostics): number {
  const named = idColumn === undefined ? [] : findByHeading(table.headings, idColumn);
  const [column] = [...named, ...findUsual(table.headings, HEADINGS.id, [])];
  if (column !== undefined) return column;
  throw diagnostics.refuse(`--keys joins by id, and no column is one. Name it with --id-column. ${listColumns(table)}`);
}
