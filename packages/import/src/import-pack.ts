import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  SwarphError,
  checkDestination,
  counted,
  quote,
  writeJsonFile,
  type Severity,
  groupBy,
  withCommas,
} from '@swarph/base';
import type { Pack } from '@swarph/engine';
import { type PackFinding, offlineFindings } from '@swarph/packs';
import { buildBenchmarkPack } from './benchmarks/benchmark.ts';
import { bfcl } from './benchmarks/bfcl.ts';
import { ifeval } from './benchmarks/ifeval.ts';
import { PLAIN_SYSTEM, buildPack, type BuiltPack } from './build-pack.ts';
import { findColumns } from './columns.ts';
import { Diagnostics } from './diagnostics.ts';
import { chooseSheet, findTable } from './find-table.ts';
import { placeImages } from './images/image-files.ts';
import { joinKeys } from './join-keys.ts';
import { keepFromOldPack } from './old-pack.ts';
import type { ImportOptions } from './options.ts';
import { buildSuitePack } from './promptfoo/build-suite-pack.ts';
import { findSuite, readSuite } from './promptfoo/suite.ts';
import { readSheets } from './read/read-sheets.ts';
import { reviewColumns } from './review-columns.ts';

const BENCHMARKS = [bfcl, ifeval];

export interface ImportResult {
  /** No gate rejects the pack. */
  ok: boolean;
  errors: string[];
  warnings: string[];
  /** What was inferred, and the gates' notes. */
  info: string[];
  version: 1;
  outcome: 'passed' | 'rejected';
  written: string[];
  pack: Pack;
}

/**
 * Makes a pack of a file, of `hf:OWNER/NAME`, or of rows given as objects. A pack that the gates reject is still
 * returned and written, to be fixed.
 */
export async function importPack(input: string | readonly object[], options: ImportOptions): Promise<ImportResult> {
  const { out } = options;
  const file = typeof input === 'string' ? input : 'the rows';
  if (!options.theme?.trim()) throw new SwarphError('--theme is empty. Give the pack a name.');
  if (out !== undefined) for (const read of [file, options.keys ?? file]) checkOut(out, read, options.force);

  const { built, diagnostics } = await convert(input, file, options);
  const isEmpty = built.rows.length === 0;
  if (!options.skipBadRows || isEmpty) diagnostics.throwRowErrors();
  if (isEmpty) throw diagnostics.refuse('there are no questions below the header.');

  const placed = await placeImages(built.pack, out);
  const pack = keepFromOldPack({ ...built, pack: placed.pack }, out, diagnostics);
  if (pack.system === PLAIN_SYSTEM) {
    diagnostics.note('Wrote a plain system text. Pass --system with the one that your real use would send.');
  }
  if (placed.written.length > 0) {
    diagnostics.note(
      `Wrote ${counted(placed.written.length, 'image')} to ${dirname(placed.written[0]!)}. Keep that folder beside the pack.`,
    );
  }
  const findings = runOfflineGates({ ...built, pack }, diagnostics);
  if (out !== undefined) await writeJsonFile(out, pack);
  const ok = findings.error.length === 0;
  return {
    ok,
    errors: findings.error,
    warnings: [...diagnostics.listWarnings(), ...findings.warning],
    info: [...diagnostics.notes, ...findings.info],
    version: 1,
    outcome: ok ? 'passed' : 'rejected',
    written: out === undefined ? [] : [out, ...placed.written],
    pack,
  };
}

async function convert(
  input: string | readonly object[],
  file: string,
  options: ImportOptions,
): Promise<{ built: BuiltPack; diagnostics: Diagnostics }> {
  const path = typeof input === 'string' && !input.startsWith('hf:') ? input : undefined;
  // With a column of keys, promptfoo's tests are a table like any other.
  const mayBeTests = options.expectedColumn === undefined && options.keys === undefined;
  const config = mayBeTests && path !== undefined && readSuite(path);
  if (config) {
    const diagnostics = new Diagnostics(file, 'test');
    return { built: buildSuitePack(config, options, diagnostics), diagnostics };
  }
  if (options.prompt !== undefined) {
    throw new SwarphError('--prompt is for a promptfoo config. --prompt-column chooses a column.');
  }

  const sheets = await readSheets(input, options);
  const sheet = chooseSheet(sheets, file, options);
  const diagnostics = new Diagnostics(sheets.length > 1 ? `${file}, sheet ${quote(sheet.name)}` : file, sheet.unit);
  if (sheets.length > 1) diagnostics.note(`Read the sheet ${quote(sheet.name)} alone. --sheet chooses another.`);
  if (file.startsWith('hf:')) diagnostics.note(`Read ${quote(sheet.name)}. --config and --split choose another.`);
  const questions = findTable(sheet, options, diagnostics);
  const table = options.keys === undefined ? questions : await joinKeys(questions, options.keys, options, diagnostics);
  for (const row of table.rows.filter(({ isHidden }) => isHidden)) {
    diagnostics.warn('hidden in the workbook, and read like the others. To leave a row out, delete it.', row);
  }

  const benchmark = BENCHMARKS.find(({ headings }) => headings.every((heading) => table.headings.includes(heading)));
  if (benchmark) return { built: buildBenchmarkPack(benchmark, table, options, diagnostics), diagnostics };
  const tests = mayBeTests && findSuite(table, path);
  if (tests) return { built: buildSuitePack(tests, options, diagnostics), diagnostics };
  const columns = findColumns(table, options, diagnostics);
  reviewColumns(columns, table, options, diagnostics);
  return { built: buildPack(table, columns, options, diagnostics), diagnostics };
}

function checkOut(out: string, file: string, force: boolean | undefined): void {
  if (existsSync(out) && existsSync(file) && realpathSync(out) === realpathSync(file)) {
    throw new SwarphError(`--out ${out} is the file being imported. Choose another name.`);
  }
  checkDestination(out, force);
}

const MOST_SHOWN = 5;
const TASK_MENTION = /\btask "([^"]+)"/g;

/** The gates that need no model. Their findings name the rows to fix, since the author keeps the sheet. */
function runOfflineGates({ pack, rows }: BuiltPack, diagnostics: Diagnostics): Record<Severity, string[]> {
  const found = offlineFindings(pack);
  const places = new Map(pack.tasks.map(({ id }, index) => [id, diagnostics.nameRows([rows[index]!])]));

  const lineOf = ({ task_id: id, message, rule }: PackFinding): string => {
    const place = id === undefined ? '' : `${places.get(id)}: `;
    return `${place}${message.replace(TASK_MENTION, (mention, other: string) => places.get(other) ?? mention)} [${rule}]`;
  };
  const linesOf = (wanted: Severity): string[] => {
    const findings = found.filter(({ severity }) => severity === wanted);
    return [...groupBy(findings, ({ rule }) => rule).values()].map((group) => {
      const shown = group.slice(0, MOST_SHOWN);
      const hidden = group.length - shown.length;
      const rest = hidden > 0 ? [`and ${withCommas(hidden)} more; bench validate --all shows them`] : [];
      return [...shown.map(lineOf), ...rest, ...new Set(shown.flatMap(({ advice }) => advice ?? []))].join('\n');
    });
  };
  return { error: linesOf('error'), warning: linesOf('warning'), info: linesOf('info') };
}
