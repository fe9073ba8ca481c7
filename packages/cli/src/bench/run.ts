import { join } from 'node:path';
import { SwarphError, isFolder } from '@swarph/base';
import {
  type RunPackOptions,
  type RunReport,
  type RunTexts,
  combineVariants,
  estimateRun,
  runPack,
} from '@swarph/bench';
import { EXAMPLE_MODELS } from '@swarph/models';
import { loadPack, packFilesAt, resolvePack, slugOf } from '@swarph/packs';
import { packsSummaryText, painter } from '@swarph/report';
import { attributeCosts, checkTemplate, shareBudget } from '@swarph/runs';
import type { Command } from 'commander';
import { type CommandResult, asAction, examples } from '../command.ts';
import { printEstimate } from '../dry-run.ts';
import {
  MODEL_LIST,
  NOTIFY_FLAG,
  PACKS_DIR,
  list,
  modelList,
  number,
  repeated,
  withModelFlags,
  withMoneyFlags,
  withReportFlags,
} from '../flags.ts';
import { withProgress } from '../model-work.ts';
import { type Outcome, complain, note, warn } from '../output.ts';
import { withQueueFlags } from '../queue-flags.ts';
import { type ReportFormat, printRuns } from './print-runs.ts';
import { readNamedTexts } from './system-text.ts';

interface RunFlags extends Omit<RunPackOptions, 'models' | 'temperature' | 'reasoningEffort'> {
  pack: string[];
  models?: string;
  system?: string[];
  template?: string[];
  temperature?: number[];
  reasoningEffort?: NonNullable<RunPackOptions['reasoningEffort']>[];
  report: ReportFormat;
  timeout?: number;
  dryRun?: boolean;
}

export function addCommand(bench: Command): void {
  const command = bench
    .command('run')
    .description('compare models on a pack')
    .requiredOption(
      '--pack <pack>',
      'a pack file, a folder of them, or a theme in the registry; may be repeated',
      repeated,
    )
    .option('--model, --models <list>', MODEL_LIST, modelList)
    .option('--replies <file>', 'recorded replies, in place of live models or beside them')
    .option(
      '--system <text>',
      "a system text, or a file of it, in place of the pack's; repeat it to compare several",
      repeated,
    )
    .option(
      '--template <text>',
      "the user's message, or a file of it, with {{prompt}} for the task's prompt; repeat it to compare several",
      repeated,
    )
    .option('--ids, --tasks <list>', 'only the tasks with these ids; * is a wildcard', list)
    .option('--limit <n>', 'run a random sample of this many tasks, the same on every run', number)
    .option('--until-decided', 'drop beaten models, and stop when one is left or is shown to be within --margin')
    .option(
      '--margin <share>',
      'recommend the cheapest model within this margin of the best; 0.02 is 2 points',
      number,
    );
  withReportFlags(command, ['markdown', 'csv', 'html'])
    .option('--strict', 'stop if a model has no API key, instead of running the others')
    .option('--ledger <file>', 'also record every reply in this file, and resume from it')
    .option('--out <dir>', 'also write run.json and cost-attribution.json to this folder')
    .option('--force', 'replace another run in the --out folder')
    .option(...NOTIFY_FLAG)
    .option(...PACKS_DIR);
  withMoneyFlags(withModelFlags(command, { hasVariants: true })).option(
    '--batch',
    "use OpenAI's Batch API: half the price, within a day",
  );
  withQueueFlags(command)
    .addHelpText(
      'after',
      examples(
        'bench run --pack support_triage',
        'bench run --pack support_triage --report html > report.html',
        'bench run --pack my_pack.json --models llama3.2:ollama --system old.txt --system new.txt',
        `bench run --pack my_pack.json --models openai/${EXAMPLE_MODELS.cheap},llama3.2:ollama --max-usd 1`,
      ),
    )
    .action(asAction(run));
}

async function run(flags: RunFlags): Promise<CommandResult> {
  const packs = [
    ...new Set(
      (await Promise.all(flags.pack.map(async (name) => (isFolder(name) ? packFilesAt([name]) : [name])))).flat(),
    ),
  ];
  const options = shareBudget({ ...readOptions(flags), onWarning: warn });
  const outFolders = packs.length > 1 ? await checkSeveral(packs, flags) : [flags.out];
  if (flags.dryRun) return estimate(packs, options, flags);

  const reports: RunReport[] = [];
  const savedIn: string[] = [];
  let texts: RunTexts | null = null;
  let uncached: string[] = [];
  await withProgress(flags, async (controls) => {
    const onTexts = (collected: RunTexts): unknown => (texts = collected);
    for (const [index, pack] of packs.entries()) {
      reports.push(
        await runPack(pack, {
          ...options,
          ...controls,
          out: outFolders[index],
          onSaved: (folder) => savedIn.push(folder),
          onTexts,
          onUncached: (labels) => (uncached = labels),
        }),
      );
    }
  });
  await printRuns(reports, flags.report, texts);
  if (savedIn.length > 0) note(`Saved in ${savedIn.join(' and ')}`);
  reports.flatMap(({ errors }) => errors).forEach(complain);
  const summary = packsSummaryText(reports, painter(false));
  if (reports.every(({ ok }) => ok)) return { outcome: 'passed', summary };
  const canResume = reports.some(({ board }) =>
    board.some(({ label, complete }) => !complete && !uncached.includes(label)),
  );
  if (flags.models !== undefined && canResume)
    note(
      `Finished calls are kept: the same command${flags.cache ? '' : ' without --no-cache'} makes only the missing ones.`,
    );
  return { outcome: 'not-run', summary };
}

function readOptions({
  models,
  system = [],
  template = [],
  temperature: temperatures,
  reasoningEffort: efforts,
  ...flags
}: RunFlags): RunPackOptions {
  if (models === undefined && Math.max(temperatures?.length ?? 0, efforts?.length ?? 0) > 1)
    throw new SwarphError('a list of settings makes a row for each, and needs live models. Name them with --models.');
  const systems = readNamedTexts(system, 'system');
  const templates = readNamedTexts(template, 'template');
  for (const { name, text } of templates) checkTemplate(text, name);
  const onlyOf = <Value>(values: Value[] | undefined): Value | undefined =>
    values?.length === 1 ? values[0] : undefined;
  return {
    ...flags,
    models: models === undefined ? undefined : combineVariants(models, { systems, templates, temperatures, efforts }),
    recordedSystems: systems.map(({ text }) => text),
    recordedTemplates: templates.map(({ text }) => text),
    temperature: onlyOf(temperatures),
    reasoningEffort: onlyOf(efforts),
  };
}

/** Finds a bad pack before another is paid for, and gives each pack its folder under `--out`. */
async function checkSeveral(
  packs: readonly string[],
  { replies, ledger, report, out, packsDir }: RunFlags,
): Promise<(string | undefined)[]> {
  const clash = (replies && '--replies') || (ledger && '--ledger') || (report === 'html' && '--report html');
  if (clash) throw new SwarphError(`${clash} is for one pack, and ${packs.length} are named. Run them one at a time.`);
  const slugs: string[] = [];
  for (const pack of packs) slugs.push(slugOf((await loadPack(await resolvePack(pack, packsDir))).theme));
  if (out !== undefined && new Set(slugs).size < slugs.length)
    throw new SwarphError('two packs have one theme, and would share a folder under --out.');
  return slugs.map((slug) => out && join(out, slug));
}

async function estimate(packs: readonly string[], options: RunPackOptions, flags: RunFlags): Promise<Outcome> {
  const estimates = await Promise.all(packs.map((pack) => estimateRun(pack, options)));
  const costs = attributeCosts(estimates.flatMap((each) => each.costs.rows));
  return printEstimate(costs, flags, { asJson: estimates.length === 1 ? estimates[0] : estimates });
}
