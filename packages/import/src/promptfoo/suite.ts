import { basename, dirname, extname } from 'node:path';
import { SwarphError, decodeText, isRecord } from '@swarph/base';
import { RowError } from '../diagnostics.ts';
import { holdsAssertions } from '../headings.ts';
import { MAX_DATASET_MEGABYTES, readBytes } from '../read/bytes.ts';
import type { Row, Table } from '../table.ts';
import { ConfigFolder, isDataFile, parseYaml } from './config-folder.ts';
import { readCsvTest } from './csv-tests.ts';
import { type Fields, fieldsOf, listOf, listTests } from './tests.ts';

/** What promptfoo would run. */
export interface Suite {
  config: Fields;
  folder: ConfigFolder;
  /** A test that could not be read has its reason as the row's `fault`. */
  tests: { row: Row; test: Fields }[];
}

/** A field that only a config or a test has. Looking for one spares a dataset from being parsed twice. */
const PROMPTFOO_FIELD = /(?:^|[\s{,])["']?(?:assert|defaultTest|providers|targets|vars)["']?\s*:/;

/** Reads a config, or a list of tests, in YAML or JSON. Gives nothing for any other file. */
export function readSuite(file: string): Suite | undefined {
  if (!isDataFile(file)) return undefined;
  const text = decodeText(readBytes(file, MAX_DATASET_MEGABYTES), file);
  const isNamedSo = /^promptfoo.*config/i.test(basename(file));
  if (!isNamedSo && !PROMPTFOO_FIELD.test(text)) return undefined;
  let value: unknown;
  try {
    value = extname(file) === '.json' ? JSON.parse(text) : parseYaml(text, 'it');
  } catch (error) {
    if (isNamedSo && error instanceof RowError) throw new SwarphError(`${file}: ${error.message}`);
    // The reader of datasets says what is wrong, or finds JSON lines.
    return undefined;
  }
  const config = Array.isArray(value) ? { tests: value } : fieldsOf(value);
  const hasAssertions = listOf(config.tests).some((test) => isRecord(test) && Array.isArray(test.assert));
  const isConfig = 'defaultTest' in config || ('prompts' in config && ('providers' in config || 'tests' in config));
  return isNamedSo || isConfig || hasAssertions ? suiteOf(config, file) : undefined;
}

function suiteOf(config: Fields, file: string): Suite {
  const folder = new ConfigFolder(dirname(file));
  const tests = listTests(config, folder).map((test, index) => {
    const row = { number: index + 1, cells: [] };
    return test instanceof RowError ? { row: { ...row, fault: test.message }, test: {} } : { row, test };
  });
  return { config, folder, tests };
}

/** Reads a table whose rows are tests. Gives nothing for any other table. */
export function findSuite({ headings, rows, separator }: Table, file: string | undefined): Suite | undefined {
  if (!headings.some(holdsAssertions)) return undefined;
  // A table's cells are trimmed, which would join a prefix or a suffix to the prompt.
  const hasAffixes = headings.includes('__prefix') || headings.includes('__suffix');
  if (hasAffixes && separator === ',' && file?.endsWith('.csv')) return suiteOf({ tests: basename(file) }, file);
  const tests = rows.map((row) => {
    const fields = Object.fromEntries(headings.map((heading, column) => [heading, row.cells[column] ?? '']));
    if (!headings.includes('assert')) return { row, test: readCsvTest(fields) };
    return { row, test: Object.fromEntries(Object.entries(fields).filter(([, cell]) => cell !== '')) };
  });
  return { config: {}, folder: new ConfigFolder(file && dirname(file)), tests };
}
