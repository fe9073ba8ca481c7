import { diffRuns, readSavedRun } from '@swarph/bench';
import { diffText } from '@swarph/report';
import { type Outcome, complain, printResult, warn } from '../output.ts';

export default async function diff(before: string, after: string, flags: { json?: boolean }): Promise<Outcome> {
  const result = diffRuns(await readSavedRun(before, process.env), await readSavedRun(after, process.env));
  printResult(result, flags.json, diffText);
  result.warnings.forEach(warn);
  result.errors.forEach(complain);
  if (result.models.some(({ verdict }) => verdict === 'regression')) return 'rejected';
  return result.ok ? 'passed' : 'not-run';
}
