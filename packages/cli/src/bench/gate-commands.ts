import { EXAMPLE_MODELS } from '@swarph/models';
import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  JSON_FLAG,
  MODEL_LIST,
  PACKS_DIR,
  examples,
  lazily,
  modelList,
  withBudgetFlags,
  withModelFlags,
} from '../flags.ts';
import type { Format } from './validate-formats.ts';

const FORMATS = ['text', 'json', 'github', 'markdown', 'sarif', 'junit'] as const satisfies Format[];

function webAddress(text: string): string {
  if (/^https?:/i.test(text) && URL.canParse(text)) return new URL(text).href;
  throw new InvalidArgumentError('Write an http or https address.');
}

function withGateFlags(command: Command): Command {
  return command
    .option('--reference-models <list>', `models that the pack should tell apart: ${MODEL_LIST}`, modelList)
    .option(
      '--replies <file>',
      'recorded replies, in place of live models (default: replies/NAME.jsonl beside the pack)',
    )
    .option('--strict', 'reject on a warning, and ask for both model gates')
    .option('--offline', 'skip whatever would call a model')
    .option('--all', 'show every finding, not the first few of each rule')
    .option(...JSON_FLAG);
}

export function addGateCommands(bench: Command): void {
  const validate = bench
    .command('validate')
    .description('run the four gates: schema, leak, discrimination, calibration')
    .argument('[packs...]', 'pack files, folders of them, or themes (default: the registry)');
  withGateFlags(validate)
    .addOption(new Option('--report, --format <format>', 'how to print the findings (default: text)').choices(FORMATS))
    .option(...PACKS_DIR)
    .option('--changed-since <ref>', 'only the packs touched since the branch left this git ref')
    .option('--fix', 'first make the mends that need no judgement, in the files')
    .option('--out <dir>', 'write validation.json, .md, .sarif and .xml here too')
    .option('--docs-url <url>', "where swarph's docs folder is served, for links to the rules", webAddress);
  withBudgetFlags(withModelFlags(validate))
    .addHelpText(
      'after',
      examples(
        'bench validate my_pack.json',
        `bench validate my_pack.json --reference-models ${EXAMPLE_MODELS.cheap},llama3.2:ollama`,
        'bench validate packs --changed-since origin/main --format github',
      ),
    )
    .action(lazily(() => import('./validate.ts')));

  const add = bench
    .command('add')
    .description('validate a pack, then install it in the registry under its theme')
    .argument('<pack>', 'a pack file')
    .option('--force', 'replace an installed pack of the same theme')
    .option(...PACKS_DIR);
  withBudgetFlags(withModelFlags(withGateFlags(add)))
    .addHelpText('after', examples('bench add my_pack.json'))
    .action(lazily(() => import('./add.ts')));
}
