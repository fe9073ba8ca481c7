import { type Command, Option } from 'commander';
import { examples, lazily, list, number, withModelFlags } from '../flags.ts';

const PACKS_DIR = ['--packs-dir <dir>', 'the registry (default: ./packs)'] as const;
const JSON_FLAG = ['--json', 'print one JSON value'] as const;
const MODEL_LIST = 'id[:backend[:label]], with commas between models';

function withGateFlags(command: Command): Command {
  return command
    .option('--reference-models <list>', `models that the pack should tell apart: ${MODEL_LIST}`)
    .option(
      '--replies <file>',
      'recorded replies, in place of live models (default: replies/NAME.jsonl beside the pack)',
    )
    .option('--strict', 'reject on a warning, and ask for both model gates')
    .option('--offline', 'skip whatever would call a model')
    .option('--all', 'show every finding, not the first few of each rule')
    .option(...JSON_FLAG);
}

export function addBenchCommands(program: Command): void {
  const bench = program
    .command('bench')
    .description('validate, install and run packs of questions with known answers')
    .addHelpText(
      'after',
      examples('bench validate my_pack.json', 'bench add my_pack.json', 'bench run --pack my_pack --models gpt-5-mini'),
    );

  const validate = bench
    .command('validate')
    .description('run the four gates: schema, leak, discrimination, calibration')
    .argument('[packs...]', 'pack files, folders of them, or themes (default: the registry)');
  withGateFlags(validate).addOption(
    new Option('--format <format>', 'how to print the findings').choices(['text', 'json']),
  );
  withModelFlags(validate)
    .addHelpText(
      'after',
      examples(
        'bench validate my_pack.json',
        'bench validate my_pack.json --reference-models gpt-5-mini,llama3.2:ollama',
      ),
    )
    .action(lazily(() => import('./validate.ts')));

  const add = bench
    .command('add')
    .description('validate a pack, then install it in the registry under its theme')
    .argument('<pack>', 'a pack file')
    .option('--force', 'replace an installed pack of the same theme')
    .option(...PACKS_DIR);
  withModelFlags(withGateFlags(add))
    .addHelpText('after', examples('bench add my_pack.json'))
    .action(lazily(() => import('./add.ts')));

  const run = bench
    .command('run')
    .description('compare models on a pack')
    .requiredOption('--pack <pack>', 'a pack file, or a theme in the registry')
    .option('--models <list>', MODEL_LIST)
    .addOption(
      new Option('--replies <file>', 'recorded replies, in place of live models').conflicts([
        'models',
        'ledger',
        'repeats',
        'batch',
      ]),
    )
    .option('--tasks <list>', 'only the tasks with these ids; * stands for any text', list)
    .addOption(new Option('--report <format>', 'how to print the results').choices(['table', 'json']).default('table'))
    .addOption(new Option('--json', 'the same as --report json').implies({ report: 'json' }))
    .option('--strict', 'stop if a model has no key, instead of skipping it')
    .option('--ledger <file>', 'keep every reply in this file too, and resume from it')
    .option('--out <dir>', 'write run.json and cost-attribution.json here too')
    .option(...PACKS_DIR);
  withModelFlags(run)
    .optionsGroup('Money:')
    .option('--dry-run', 'estimate calls, tokens and dollars, and call no model')
    .option('--max-usd <dollars>', 'the most that this command may spend', number)
    .option('--allow-unpriced', 'let --max-usd pass over models with no known price')
    .option('--batch', "use OpenAI's Batch API: half the price, within a day")
    .addHelpText(
      'after',
      examples(
        'bench run --pack support_triage',
        'bench run --pack my_pack.json --models openai/gpt-5-mini,llama3.2:ollama --max-usd 1',
      ),
    )
    .action(lazily(() => import('./run.ts')));

  bench
    .command('diff')
    .description('compare two runs task by task, and fail on a real regression')
    .argument('<before>', 'a run: its id, "previous", its folder, or a file from --report json')
    .argument('<after>', 'the same, or "latest"')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bench diff previous latest'))
    .action(lazily(() => import('./diff.ts')));

  bench
    .command('list')
    .description('show the packs in the registry')
    .option(...PACKS_DIR)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bench list'))
    .action(lazily(() => import('./list.ts')));

  bench
    .command('runs')
    .description('show saved runs, newest first')
    .option('--last <n>', 'how many', number, 20)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bench runs --last 5'))
    .action(lazily(() => import('./runs.ts')));

  bench
    .command('prices')
    .description('show the price table')
    .option('--refresh', "fetch it anew from OpenRouter's model list")
    .option('--grep <text>', 'only models whose id holds this text')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bench prices --refresh --grep gpt-5'))
    .action(lazily(() => import('./prices.ts')));
}
