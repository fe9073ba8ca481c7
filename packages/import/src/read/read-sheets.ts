import { dirname, extname } from 'node:path';
import { SwarphError } from '@swarph/base';
import type { ImportOptions } from '../options.ts';
import { type Sheet, filledCells } from '../table.ts';
import { MAX_DATASET_MEGABYTES, readBytes } from './bytes.ts';
import { findSheets, numberItems, tabulate } from './records.ts';

type Reader = (bytes: Buffer, file: string, options: ImportOptions) => Sheet[] | Promise<Sheet[]>;

/** A file with any other ending is read as delimited text. */
const FORMATS: { extensions: string[]; load: () => Promise<{ default: Reader }> }[] = [
  { extensions: ['.xlsx', '.xlsm'], load: () => import('./workbook.ts') },
  { extensions: ['.json', '.jsonl', '.ndjson'], load: () => import('./json.ts') },
  { extensions: ['.yaml', '.yml'], load: () => import('./yaml.ts') },
  { extensions: ['.parquet'], load: async () => ({ default: readParquet }) },
];
const UNREADABLE = ['.xls', '.xlsb', '.ods', '.numbers', '.arrow', '.xml', '.pdf', '.docx', '.zip', '.tar', '.tgz'];

/** Gives the sheets of a file, a dataset on Hugging Face or a list of objects, without their empty rows. */
export async function readSheets(input: string | readonly object[], options: ImportOptions): Promise<Sheet[]> {
  const sheets = typeof input === 'string' ? await readSource(input, options) : readObjects(input, options);
  return sheets.map((sheet) => ({
    ...sheet,
    rows: sheet.rows.filter((row) => row.fault !== undefined || filledCells(row).length > 0),
  }));
}

function readObjects(rows: readonly object[], options: ImportOptions): Sheet[] {
  return findSheets(JSON.parse(JSON.stringify(rows)), 'the rows', options);
}

async function readSource(file: string, options: ImportOptions): Promise<Sheet[]> {
  if (file.startsWith('hf:')) return [await (await import('./hub.ts')).readHubDataset(file, options)];
  if (options.config !== undefined || options.split !== undefined) {
    throw new SwarphError('--config and --split are for hf:OWNER/NAME. --sheet chooses a part of a file.');
  }
  const extension = extname(file.replace(/\.gz$/i, '')).toLowerCase();
  if (UNREADABLE.includes(extension)) {
    throw new SwarphError(`${file}: swarph cannot read ${extension} files. Save it as .xlsx, CSV or JSON lines.`);
  }
  const format = FORMATS.find(({ extensions }) => extensions.includes(extension));
  const { default: read } = await (format?.load() ?? import('./delimited.ts'));
  const sheets = await read(readBytes(file, MAX_DATASET_MEGABYTES), file, options);
  return sheets.map((sheet) => ({ ...sheet, folder: dirname(file) }));
}

async function readParquet(bytes: Buffer, file: string, options: ImportOptions): Promise<Sheet[]> {
  const { parseParquet } = await import('./parquet.ts');
  return [tabulate(numberItems(await parseParquet(bytes, file)), { unit: 'row', file }, options)];
}
