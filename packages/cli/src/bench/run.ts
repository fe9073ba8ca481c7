import { type RunPackOptions, estimateRun, runPack } from '@swarph/bench';
import { estimateText, runText } from '@swarph/report';
import { callingModels } from '../calling-models.ts';
import type { ModelFlags } from '../flags.ts';
import { type Outcome, complain, note, printResult, warn } from '../output.ts';

interface RunFlags extends ModelFlags, RunPackOptions {
  pack: string;
  report: 'table' | 'json';
  dryRun?: boolean;
}

export default async function run(flags: RunFlags): Promise<Outcome> {
  const asJson = flags.report === 'json';
  if (flags.dryRun) {
    const estimate = await estimateRun(flags.pack, { ...flags, onWarning: warn });
    printResult(estimate, asJson, ({ costs }, paint) => estimateText(costs, paint));
    return 'passed';
  }

  const savedIn: string[] = [];
  const report = await callingModels(flags, (live) =>
    runPack(flags.pack, { ...flags, ...live, onWarning: warn, onSaved: (folder) => savedIn.push(folder) }),
  );
  printResult(report, asJson, runText);
  if (savedIn.length > 0) note(`Saved in ${savedIn.join(' and ')}`);
  report.errors.forEach(complain);
  if (report.ok) return 'passed';
  if (report.recorded === null)
    note(
      `Finished calls are kept: the same command${flags.cache ? '' : ' without --no-cache'} makes only the missing ones.`,
    );
  return 'not-run';
}
