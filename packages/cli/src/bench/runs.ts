import { listSavedRuns } from '@swarph/bench';
import { savedRunsText } from '@swarph/report';
import { type Outcome, printResult, warn } from '../output.ts';

export default async function runs(flags: { last: number; json?: boolean }): Promise<Outcome> {
  printResult(await listSavedRuns(process.env, flags.last, warn), flags.json, savedRunsText);
  return 'passed';
}
