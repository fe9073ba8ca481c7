import { posix } from 'node:path';
import { strings, z } from '@swarph/base';
import type { LogFormat, TestResult } from './log-format.ts';

const testSchema = z.object({ fullName: z.string(), status: z.string(), failureMessages: z.nullish(strings) });
const fileSchema = z.object({
  name: z.optional(z.string()),
  status: z.optional(z.string()),
  assertionResults: z.array(testSchema),
});
const reportSchema = z.object({ testResults: z.array(fileSchema) });
const STATUSES: Record<string, string> = { passed: 'PASSED', failed: 'FAILED' };

export const jest: LogFormat = {
  parse: parseJest,
  explain: explainJest,
  onRepeatedTest: 'failure-wins',
  needsMarkers: false,
  forgedSuccess: /assertionResults/,
};

/** The line that `jest --json` prints. A test is known by its full name. A file that cannot load fails by its own name. */
function* parseJest(log: string): Generator<TestResult> {
  for (const { name, status: ofFile, assertionResults } of readFiles(log)) {
    if (name && ofFile === 'failed' && assertionResults.length === 0) yield [posix.basename(name), 'ERROR'];
    for (const { fullName, status } of assertionResults) yield [fullName, STATUSES[status] ?? 'SKIPPED'];
  }
}

function explainJest(log: string, id: string): string[] {
  const tests = readFiles(log).flatMap(({ assertionResults }) => assertionResults);
  const failed = tests.find(({ fullName, status }) => fullName === id && status === 'failed');
  return failed?.failureMessages?.[0]?.split('\n') ?? [];
}

function readFiles(log: string): z.infer<typeof fileSchema>[] {
  const reports = log.split('\n').filter((text) => text.startsWith('{"num'));
  return reports.flatMap((line) => {
    try {
      return reportSchema.parse(JSON.parse(line)).testResults;
    } catch {
      // Its tests are then absent from the log, and so do not pass.
      return [];
    }
  });
}
