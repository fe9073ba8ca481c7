import { isFolder, worstOf } from '@swarph/base';
import { type BatchOptions, type ValidateOptions, type Validation, validatePacks } from '@swarph/bench';
import { EXAMPLE_MODELS } from '@swarph/models';
import { batchJson, batchText } from '@swarph/report';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { asAction, examples } from '../command.ts';
import {
  JSON_FLAG,
  MODEL_LIST,
  type ModelFlags,
  PACKS_DIR,
  modelList,
  withBudgetFlags,
  withModelFlags,
} from '../flags.ts';
import { withProgress } from '../model-work.ts';
import { type Outcome, complain, note, paint, print, printVerbatim } from '../output.ts';
import type { Format } from './validate-formats.ts';

export interface GateFlags
  extends ModelFlags, Pick<ValidateOptions, 'referenceModels' | 'criticLedger' | 'strict' | 'offline'> {
  criticModel?: string;
  replies?: string;
  all?: boolean;
  json?: boolean;
}

interface ValidateFlags extends GateFlags, Pick<BatchOptions, 'changedSince' | 'fix'> {
  format?: Format;
  out?: string;
  force?: boolean;
  docsUrl?: string;
}

/** Loaded on demand, as start-up is measured. */
const ciFormats = () => import('./validate-formats.ts');

const FORMATS = ['text', 'json', 'github', 'markdown', 'sarif', 'junit'] as const satisfies Format[];

function webAddress(text: string): string {
  if (/^https?:/i.test(text) && URL.canParse(text)) return new URL(text).href;
  throw new InvalidArgumentError('Write an http or https address.');
}

export function withGateFlags(command: Command): Command {
  return command
    .option('--reference-models <list>', `models that the pack should tell apart: ${MODEL_LIST}`, modelList)
    .option(
      '--replies <file>',
      'recorded replies, in place of live models (default: replies/NAME.jsonl beside the pack)',
    )
    .option('--critic-model <model>', 'a model that reads each task for leaks that rules cannot see')
    .option('--critic-ledger <file>', "record the critic's replies in this file; without --critic-model, replay them")
    .option('--strict', 'treat warnings as errors, and require the discrimination and calibration gates')
    .option('--offline', 'skip every check that would call a model')
    .option('--all', 'show every finding, not the first few of each rule')
    .option(...JSON_FLAG);
}

export function addCommand(bench: Command): void {
  const command = bench
    .command('validate')
    .description('run the four gates: schema, leak, discrimination, calibration')
    .argument('[packs...]', 'pack files, folders of them, or themes (default: the registry)');
  withGateFlags(command)
    .addOption(new Option('--report, --format <format>', 'how to print the findings (default: text)').choices(FORMATS))
    .option(...PACKS_DIR)
    .option('--changed-since <ref>', 'only the packs changed since the branch diverged from this git ref')
    .option('--fix', 'first fix garbled characters and stray spaces before options, in the pack files')
    .option('--out <dir>', 'also write validation.json, .md, .sarif and .xml to this folder')
    .option('--force', 'replace files of those names that are not from a validation')
    .option('--docs-url <url>', "where swarph's docs folder is served, for links to the rules", webAddress);
  withBudgetFlags(withModelFlags(command))
    .addHelpText(
      'after',
      examples(
        'bench validate my_pack.json',
        `bench validate my_pack.json --reference-models ${EXAMPLE_MODELS.cheap},llama3.2:ollama`,
        'bench validate packs --changed-since origin/main --format github',
      ),
    )
    .action(asAction(validate));
}

async function validate(targets: string[], flags: ValidateFlags): Promise<Outcome> {
  if (flags.out !== undefined) (await ciFormats()).checkReportsFolder(flags);
  const batch = await withProgress(flags, (live) => validatePacks(targets, { ...flags, ...live }));
  if (flags.out !== undefined) await (await ciFormats()).writeReports(flags.out, batch, flags);

  const format = flags.json ? 'json' : (flags.format ?? 'text');
  const isOneFile = targets.length === 1 && !targets.some(isFolder) && batch.changes === null;
  if (format !== 'text') batch.fixes?.forEach((fix) => note(`Fixed ${fix}`));
  if (format === 'json') print(batchJson(batch, isOneFile));
  else if (format !== 'text') printVerbatim((await ciFormats()).CI_FORMATS[format](batch, flags));
  else if (batch.validations.length > 0 || batch.failure === null) print(batchText(batch, { paint, all: flags.all }));

  batch.validations.forEach(explainNoVerdict);
  const outcomes = batch.validations.map(({ outcome }) => outcome);
  if (batch.failure === null) return worstOf(outcomes);
  complain(batch.failure);
  return worstOf([...outcomes, 'not-run']);
}

export function explainNoVerdict({ file, findings, errors, gates }: Validation): void {
  if (gates.schema === 'not-run') return errors.forEach(complain);
  for (const { gate, rule, message } of findings) {
    if (rule.endsWith('/not-run')) complain(`${file}: ${gate} did not run: ${message}`);
  }
}
