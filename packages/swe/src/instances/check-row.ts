import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isRecord, quote } from '@swarph/base';
import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import schema from '../../../../schemas/instance.schema.json' with { type: 'json' };
import { isParserName } from '../logs/parse-log.ts';
import type { Instance } from './instance.ts';
import { officialRepository } from './official-repositories.ts';
import { withKnownKeys } from './read-rows.ts';
import { commandInEvalScript } from './test-command.ts';

type Column = keyof typeof schema.properties;

/** What a row must be complete enough for. */
export type Purpose = 'running' | 'log';

export interface CheckedRow {
  id: string | undefined;
  /** Absent when there are faults. */
  instance?: Instance;
  faults: string[];
}

const NOT_NEEDED_FOR_LOGS = new Set(['repo', 'base_commit', 'problem_statement', 'test_patch']);
const GIT_URL = /^([a-z][a-z0-9+]*:\/\/|[\w.-]+@[\w.-]+:)/i;
const OWNER_AND_NAME = /^\w[\w.-]*\/[\w.-]+$/;

/** Each with a column that only it has. */
const OTHER_DATASETS = [
  ['SWE-bench Multimodal', 'image_assets'],
  ['SWE-bench Pro', 'selected_test_files_to_run'],
  ['SWE-bench-Live', 'test_cmds'],
  ['Multi-SWE-bench', 'f2p_tests'],
  ['SWE-rebench', 'install_config'],
  ['SWE-smith', 'image_name'],
  ['SWE-PolyBench', 'F2P'],
] as const;

let matchesSchema: ValidateFunction | undefined;

/** `folder` is where a relative `repo` starts. */
export function checkRow(value: unknown, folder: string, purpose: Purpose): CheckedRow {
  if (!isRecord(value)) return { id: undefined, faults: [`a row must be a JSON object, not ${quote(value)}.`] };
  const row = withKnownKeys(value, Object.keys(schema.properties));
  for (const list of ['FAIL_TO_PASS', 'PASS_TO_PASS']) if (list in row) row[list] = asList(row[list]);
  const id = typeof row.instance_id === 'string' ? row.instance_id : undefined;

  matchesSchema ??= new Ajv({ allErrors: true, allowUnionTypes: true }).compile(schema);
  const errors = matchesSchema(row) ? [] : (matchesSchema.errors ?? []);
  const needed = errors.filter(({ params }) => purpose !== 'log' || !NOT_NEEDED_FOR_LOGS.has(params.missingProperty));
  const instance = needed.length === 0 ? toInstance(row as Partial<Instance>, folder) : undefined;
  const faults = instance
    ? findGradingFaults(instance, purpose)
    : [...new Set(needed.map((error) => explain(error, value)))];
  if (faults.length === 0) return { id, faults, instance };
  const [dataset] = OTHER_DATASETS.find(([, column]) => column in value) ?? [];
  return {
    id,
    faults: dataset
      ? [`this looks like a row of ${dataset}, whose tests swarph cannot run as published. ${faults.join(' ')}`]
      : faults,
  };
}

/** The published datasets hold each list as JSON text. Any other text becomes null, which the schema refuses. */
function asList(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  try {
    const list: unknown = JSON.parse(value);
    return Array.isArray(list) ? list : null;
  } catch {
    return null;
  }
}

function explain({ instancePath, params }: ErrorObject, row: Record<string, unknown>): string {
  const column = (instancePath.split('/')[1] ?? params.missingProperty) as Column;
  const { description } = schema.properties[column];
  if (instancePath === '') return `${column} is missing. Add ${description}.`;
  return `${column} must be ${description}, not ${quote(withKnownKeys(row, [column])[column])}.`;
}

function toInstance(row: Partial<Instance>, folder: string): Instance {
  const { repo = '', version } = row;
  const defaults = { base_commit: '', problem_statement: '', patch: '', test_patch: '' };
  return {
    ...defaults,
    ...row,
    repo: isRemote(repo, folder) ? repo : resolve(folder, repo),
    log_parser: row.log_parser ?? officialRepository(repo)?.parser ?? '',
    ...(version !== undefined && { version: String(version) }),
  } as Instance;
}

function isRemote(repo: string, folder: string): boolean {
  if (officialRepository(repo) || GIT_URL.test(repo)) return true;
  return OWNER_AND_NAME.test(repo) && !existsSync(resolve(folder, repo));
}

function findGradingFaults(
  { repo, log_parser: parser, test_command, eval_script }: Instance,
  purpose: Purpose,
): string[] {
  const faults: string[] = [];
  if (!isParserName(parser)) {
    const problem = parser === '' ? 'is missing' : `${quote(parser)} is unknown`;
    faults.push(
      `log_parser ${problem}. Write tap, junit, jest, go, cargo, or an official name such as parse_log_pytest.`,
    );
  }
  if (purpose === 'running' && !test_command && !commandInEvalScript(eval_script) && !officialRepository(repo)) {
    faults.push(`test_command is missing. Add ${schema.properties.test_command.description}.`);
  }
  return faults;
}
