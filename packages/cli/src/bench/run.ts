import { SwarphError } from '@swarph/base';
import { type RunPackOptions, type RunReport, type RunTexts, estimateRun, runPack } from '@swarph/bench';
import { estimateText, jsonText, runCsv, runHtml, runMarkdown, runText } from '@swarph/report';
import { callingModels } from '../calling-models.ts';
import type { ModelFlags } from '../flags.ts';
import { type Outcome, complain, note, paint, print, printResult, warn } from '../output.ts';

const FORMATS = {
  table: (report) => runText(report, paint),
  json: jsonText,
  markdown: runMarkdown,
  csv: runCsv,
  html: runHtml,
} satisfies Record<string, (report: RunReport, texts: RunTexts | null) => string | Promise<string>>;

interface RunFlags extends ModelFlags, RunPackOptions {
  pack: string;
  report: 'table' | 'json' | 'markdown' | 'csv' | 'html';
  dryRun?: boolean;
}

export default async function run(flags: RunFlags): Promise<Outcome> {
  if (flags.dryRun) return estimate(flags);

  const savedIn: string[] = [];
  let texts: RunTexts | null = null;
  const report = await callingModels(flags, (live) =>
    runPack(flags.pack, {
      ...flags,
      ...live,
      onWarning: warn,
      onSaved: (folder) => savedIn.push(folder),
      onTexts: (collected) => (texts = collected),
    }),
  );
  print(await FORMATS[flags.report](report, texts));
  if (savedIn.length > 0) note(`Saved in ${savedIn.join(' and ')}`);
  report.errors.forEach(complain);
  if (report.ok) return 'passed';
  if (report.recorded === null)
    note(
      `Finished calls are kept: the same command${flags.cache ? '' : ' without --no-cache'} makes only the missing ones.`,
    );
  return 'not-run';
}

async function estimate(flags: RunFlags): Promise<Outcome> {
  if (flags.report !== 'table' && flags.report !== 'json') {
    throw new SwarphError(`--dry-run prints a table or JSON, not ${flags.report}. Leave out --report.`);
  }
  const result = await estimateRun(flags.pack, { ...flags, onWarning: warn });
  printResult(result, flags.report === 'json', ({ costs }) => estimateText(costs, paint));
  return 'passed';
}
