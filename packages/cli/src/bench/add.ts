import { type AddOptions, addPack } from '@swarph/bench';
import { jsonText, plain, validationsText } from '@swarph/report';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { PACKS_DIR, withBudgetFlags, withModelFlags } from '../flags.ts';
import { withProgress } from '../model-work.ts';
import { type Outcome, complain, paint, print, warn } from '../output.ts';
import { type GateFlags, explainNoVerdict, withGateFlags } from './validate.ts';

export function addCommand(bench: Command): void {
  const command = bench
    .command('add')
    .description('validate a pack, then install it in the registry under its theme')
    .argument('<pack>', 'a pack file')
    .option('--force', 'replace an installed pack of the same theme')
    .option(...PACKS_DIR);
  withBudgetFlags(withModelFlags(withGateFlags(command)))
    .addHelpText('after', examples('bench add my_pack.json'))
    .action(asAction(add));
}

async function add(file: string, flags: GateFlags & Pick<AddOptions, 'force' | 'packsDir'>): Promise<Outcome> {
  const result = await withProgress(flags, (live) => addPack(file, { ...flags, ...live }));
  const { validation, written } = result;
  const ending = written.length > 0 ? `Added ${plain(written.join(' and '))}.` : 'Nothing was written.';
  const text = flags.json ? jsonText(result) : `${validationsText([validation], { paint, all: flags.all })}\n${ending}`;
  print(text);
  explainNoVerdict(validation);
  if (validation.ok) result.errors.forEach(complain);
  result.warnings.slice(validation.warnings.length).forEach(warn);
  return result.outcome;
}
