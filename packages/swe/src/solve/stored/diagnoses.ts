import { join } from 'node:path';
import { boundDiagnosis } from '@swarph/agent';
import {
  type Stored,
  SwarphError,
  amount,
  defineFormat,
  described,
  isFolder,
  isRecord,
  listSome,
  quote,
  readTextFile,
  z,
} from '@swarph/base';
import { parsePatchFiles } from '@swarph/workspace';
import { type Instance, readJsonRows } from '../../instances/index.ts';
import { type TestVisibility, testsSchema } from '../solve-report.ts';

export const DIAGNOSES_FILE = 'diagnoses.jsonl';
const UNKNOWN_ORIGIN = { version: 1, model: 'saved diagnosis', tests: null, cost_usd: null } as const;
const MAX_TEXT_MEGABYTES = 1;
const JSON_FILE = /\.(jsonl?|ndjson)$/i;
const TEST_FUNCTION = /\btest_\w+/g;

export const diagnosisFormat = defineFormat({
  name: 'diagnosis',
  description: 'One line of diagnoses.jsonl. A hand-made line needs only instance_id and diagnosis.',
  version: 1,
  schema: z.object({
    instance_id: z.string(),
    model: z.string(),
    tests: described('Null when unknown.', z.nullable(testsSchema)),
    diagnosis: z.string().check(z.regex(/\S/, 'it is empty')),
    cost_usd: described("What it cost to make, which a hybrid's cost must include.", z.nullable(amount)),
  }),
  advice: 'Each line needs the texts "instance_id" and "diagnosis".',
});

export type SavedDiagnosis = Stored<typeof diagnosisFormat>;

/** `isAllSaved`: nobody could diagnose an instance that the file lacks. */
export function readDiagnoses(
  path: string,
  instances: readonly Instance[],
  { isAllSaved, tests }: { isAllSaved: boolean; tests: TestVisibility },
): Map<string, SavedDiagnosis> {
  const file = isFolder(path) ? join(path, DIAGNOSES_FILE) : path;
  const ids = instances.map(({ instance_id }) => instance_id);
  const saved = JSON_FILE.test(file) ? readRows(file) : readPlainText(file, ids);
  for (const id of saved.keys()) if (!ids.includes(id)) saved.delete(id);

  const missing = ids.filter((id) => !saved.has(id));
  if (isAllSaved && missing.length > 0) {
    throw new SwarphError(
      `${file} has no diagnosis of ${listSome(missing)}. Choose instances with --ids, or add --diagnose-model.`,
    );
  }
  if (tests === 'hidden') for (const instance of instances) refuseLeak(file, instance, saved.get(instance.instance_id));
  return saved;
}

function refuseLeak(file: string, instance: Instance, saved: SavedDiagnosis | undefined): void {
  if (!saved || saved.tests === 'hidden') return;
  const advice = 'Add --tests visible, or diagnose anew.';
  if (saved.tests === 'visible') {
    throw new SwarphError(`${file} was made with the gold tests visible, so it would leak them. ${advice}`);
  }
  const mentioned = new Set(saved.diagnosis.match(TEST_FUNCTION));
  const name = newTestNames(instance).find((test) => mentioned.has(test));
  if (name) throw new SwarphError(`${file} names ${quote(name)}, a hidden test of ${instance.instance_id}. ${advice}`);
}

/** Functions among the tests to pass that neither the issue nor the code around the test patch speaks of. */
function newTestNames({ FAIL_TO_PASS: tests, test_patch, problem_statement }: Instance): string[] {
  const files = parsePatchFiles(test_patch);
  const added = new Set(files.flatMap((file) => file.added.flatMap(({ text }) => text.match(TEST_FUNCTION) ?? [])));
  const before = test_patch.split('\n').filter((line) => !line.startsWith('+'));
  const known = new Set([problem_statement, ...before].join('\n').match(TEST_FUNCTION));
  return tests.flatMap((test) => test.match(TEST_FUNCTION) ?? []).filter((name) => added.has(name) && !known.has(name));
}

function readRows(file: string): Map<string, SavedDiagnosis> {
  const saved = new Map<string, SavedDiagnosis>();
  for (const { where, value } of readJsonRows(file)) {
    const line = diagnosisIn(value, where);
    if (saved.has(line.instance_id))
      throw new SwarphError(`${where}: a second diagnosis of ${line.instance_id}. Keep one.`);
    saved.set(line.instance_id, line);
  }
  return saved;
}

function diagnosisIn(value: unknown, where: string): SavedDiagnosis {
  const line = diagnosisFormat.parse({ ...UNKNOWN_ORIGIN, ...(isRecord(value) && value) }, where);
  return { ...line, diagnosis: boundDiagnosis(line.diagnosis) };
}

function readPlainText(file: string, [id, ...others]: readonly string[]): Map<string, SavedDiagnosis> {
  const text = readTextFile(file, MAX_TEXT_MEGABYTES);
  if (!text.trim()) throw new SwarphError(`${file} is empty. Write the root cause and the fix plan in it.`);
  if (id === undefined || others.length > 0) {
    throw new SwarphError(
      `${file} is one diagnosis in plain text: choose its instance with --ids, or give a ${DIAGNOSES_FILE}.`,
    );
  }
  return new Map([[id, { ...UNKNOWN_ORIGIN, instance_id: id, diagnosis: boundDiagnosis(text) }]]);
}
