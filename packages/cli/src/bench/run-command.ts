import { EXAMPLE_MODELS } from '@swarph/models';
import type { Command } from 'commander';
import {
  MODEL_LIST,
  NOTIFY_FLAG,
  PACKS_DIR,
  examples,
  lazily,
  list,
  modelList,
  number,
  repeated,
  withModelFlags,
  withMoneyFlags,
  withReportFlags,
} from '../flags.ts';
import { withQueueFlags } from '../queue-flags.ts';

export function addRunCommand(bench: Command): void {
  const run = bench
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
    .option('--ids, --tasks <list>', 'only the tasks with these ids; * stands for any text', list)
    .option('--limit <n>', 'a seeded sample of this many tasks', number)
    .option('--until-decided', 'drop beaten models, and stop when one is left')
    .option('--margin <share>', 'name the cheapest model within this of the best: 0.02 is 2 points', number);
  withReportFlags(run, ['markdown', 'csv', 'html'])
    .option('--strict', 'stop if a model has no key, instead of running the others')
    .option('--ledger <file>', 'keep every reply in this file too, and resume from it')
    .option('--out <dir>', 'write run.json and cost-attribution.json here too')
    .option(...NOTIFY_FLAG)
    .option(...PACKS_DIR);
  withMoneyFlags(withModelFlags(run, { hasVariants: true })).option(
    '--batch',
    "use OpenAI's Batch API: half the price, within a day",
  );
  withQueueFlags(run)
    .addHelpText(
      'after',
      examples(
        'bench run --pack support_triage',
        'bench run --pack support_triage --report html > report.html',
        'bench run --pack my_pack.json --models llama3.2:ollama --system old.txt --system new.txt',
        `bench run --pack my_pack.json --models openai/${EXAMPLE_MODELS.cheap},llama3.2:ollama --max-usd 1`,
      ),
    )
    .action(lazily(() => import('./run.ts')));
}
