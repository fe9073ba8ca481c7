import { dirname, extname, join } from 'node:path';
import { isRecord, quote } from '@swarph/base';
import { RowError } from '../diagnostics.ts';
import { type ConfigFolder, isDataFile, isFileReference, parseYaml } from './config-folder.ts';
import { parseCsvTests, readCsvTest } from './csv-tests.ts';
import type { Variables } from './nunjucks.ts';

export type Fields = Record<string, unknown>;

/** A test with `defaultTest` applied. */
export interface Test extends Fields {
  vars: Variables;
  assert: unknown[];
  options: Fields;
  metadata: Fields;
}

const MAX_COMBINATIONS = 10_000;

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return [value ?? []].flat();
}

/** The config's tests, and then each scenario's. A file that cannot be read gives its error in place of its tests. */
export function listTests(config: Fields, folder: ConfigFolder): (Fields | RowError)[] {
  const read = (entries: unknown): (Fields | RowError)[] =>
    listOf(entries).flatMap((entry) => orError(() => readEntry(entry, folder)));
  const scenarios = read(config.scenarios).flatMap((scenario) => {
    if (scenario instanceof RowError) return [scenario];
    const tests = read(scenario.tests ?? {});
    return read(scenario.config).flatMap((data) => tests.map((test) => mergeScenario(data, test)));
  });
  const tests = [...read(config.tests), ...scenarios];
  // With no tests, promptfoo sends each prompt once.
  return tests.length > 0 ? tests : [{}];
}

function orError<Item>(read: () => Item[]): (Item | RowError)[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof RowError) return [error];
    throw error;
  }
}

function mergeScenario(data: Fields | RowError, test: Fields | RowError): Fields | RowError {
  if (data instanceof RowError) return data;
  return test instanceof RowError ? test : merge(data, test);
}

function merge(base: Fields, test: Fields): Test {
  const both = (name: string): Fields => ({ ...fieldsOf(base[name]), ...fieldsOf(test[name]) });
  const given = Object.entries(test).filter(([, value]) => value !== undefined && value !== null);
  return {
    ...base,
    ...Object.fromEntries(given),
    vars: both('vars'),
    options: both('options'),
    metadata: both('metadata'),
    assert: [...listOf(base.assert), ...listOf(test.assert)],
  };
}

export function readDefaultTest({ defaultTest }: Fields, folder: ConfigFolder): Fields {
  return readEntry(defaultTest ?? {}, folder)[0] ?? {};
}

export function withDefaults(test: Fields, defaults: Fields): Test {
  const assert = fieldsOf(test.options).disableDefaultAsserts === true ? [] : defaults.assert;
  return merge({ ...defaults, assert, description: undefined }, test);
}

function readEntry(entry: unknown, folder: ConfigFolder): Fields[] {
  const reference = isRecord(entry) ? entry.path : entry;
  if (typeof reference !== 'string') return [withVarFiles(entry, '.', folder)];
  return folder
    .list(reference)
    .flatMap((path) => readTestFile(path, folder).map((test) => withVarFiles(test, dirname(path), folder)));
}

function readTestFile(path: string, folder: ConfigFolder): unknown[] {
  const extension = extname(path).toLowerCase();
  if (extension === '.csv') return parseCsvTests(folder.readText(path), path);
  if (isDataFile(path)) return listOf(folder.readData(path));
  if (extension !== '.jsonl')
    throw new RowError(`${quote(path)} is not CSV, YAML, JSON or JSON lines. Save it as CSV.`);
  const lines = folder.readText(path).split('\n');
  return lines.flatMap((line, index) => (line.trim() ? [parseYaml(line, `line ${index + 1} of ${quote(path)}`)] : []));
}

/** `vars` may name files of variables, from the folder of the test's own file. */
function withVarFiles(test: unknown, from: string, folder: ConfigFolder): Fields {
  if (!isRecord(test)) throw new RowError(`${quote(test)} is not a test.`);
  if ('$ref' in test) throw new RowError('a test that is a "$ref" cannot be imported. Write it out.');
  if (Object.keys(test).some((name) => /^__expected\d*$/i.test(name))) return readCsvTest(test);
  if (typeof test.vars !== 'string' && !Array.isArray(test.vars)) return test;
  const paths = listOf(test.vars).flatMap((name) => {
    if (typeof name !== 'string') throw new RowError('"vars" is a list. Write it as names with their values.');
    return folder.list(isFileReference(name) ? name : join(from, name));
  });
  return {
    ...test,
    vars: Object.fromEntries(paths.flatMap((path) => Object.entries(fieldsOf(folder.readData(path))))),
  };
}

/** A list of texts, or a glob, makes a test of each of its values. */
export function expandVariables({ vars, options }: Test, folder: ConfigFolder): Variables[] {
  if (options.disableVarExpansion) return [vars];
  let combinations: Variables[] = [{}];
  for (const [name, value] of Object.entries(vars)) {
    const files = isFileReference(value) && folder.list(value).map((path) => `file://${path}`);
    const values: unknown[] = files || (Array.isArray(value) && typeof value[0] === 'string' ? value : [value]);
    if (combinations.length * values.length > MAX_COMBINATIONS) {
      throw new RowError(`its lists of variables make more than the limit of ${MAX_COMBINATIONS} tests.`);
    }
    combinations = combinations.flatMap((others) => values.map((each) => ({ ...others, [name]: each })));
  }
  return combinations;
}
