import { openRegistry } from '@swarph/packs';
import { registryText } from '@swarph/report';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG, PACKS_DIR } from '../flags.ts';
import { type Outcome, printResult, warn } from '../output.ts';

export function addCommand(bench: Command): void {
  bench
    .command('list')
    .description('show the packs in the registry')
    .option(...PACKS_DIR)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bench list'))
    .action(asAction(list));
}

async function list(flags: { packsDir?: string; json?: boolean }): Promise<Outcome> {
  const { listRegistry } = await openRegistry();
  const entries = listRegistry(flags.packsDir);
  printResult(entries, flags.json, registryText);
  for (const entry of entries) if ('error' in entry) warn(entry.error);
  return 'passed';
}
