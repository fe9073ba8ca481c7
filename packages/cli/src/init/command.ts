import type { Command } from 'commander';
import { JSON_FLAG, examples, lazily } from '../flags.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('set this folder up with a starter pack, a workflow and your key')
    .option('-y, --yes', 'ask nothing: take the flags below, or their defaults')
    .option('--provider <backend>', 'where your models run (default: the first with a key, or openrouter)')
    .option('--theme <name>', "the starter pack's name (default: starter)")
    .option('--workflow', 'add a GitHub workflow that validates packs (default)')
    .option('--no-workflow', 'add none')
    .option('--action <owner/repo@ref>', "the repository that the workflow takes swarph's action from")
    .option('--force', 'replace the pack, the workflow or a saved key')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('init', 'init --yes --provider ollama --theme billing --no-workflow'))
    .action(lazily(() => import('./init.ts')));
}
