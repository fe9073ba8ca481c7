import { SwarphError, shellWord } from '@swarph/base';
import { type InitOptions, type InitResult, initProject } from '@swarph/bench';
import { plain } from '@swarph/report';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG } from '../flags.ts';
import { type Outcome, printResult, warn } from '../output.ts';

export function addCommand(program: Command): void {
  program
    .command('init')
    .description('set up this folder with a starter pack, a workflow and your API key')
    .option('-y, --yes', 'ask nothing: take the flags below, or their defaults')
    .option('--provider <backend>', 'where your models run (default: the first with a key, or openrouter)')
    .option('--theme <name>', "the starter pack's name (default: starter)")
    .option('--workflow', 'add a GitHub workflow that validates packs (default)')
    .option('--no-workflow', 'do not add a GitHub workflow')
    .option('--action <owner/repo@ref>', "the repository that the workflow takes swarph's action from")
    .option(
      '--application <url>',
      'add your HTTP application as a model, and a workflow that tests it against a baseline',
    )
    .option('--start <command>', 'the command that starts the application in the workflow')
    .option('--force', 'replace the pack, the workflow or a saved key')
    .option(...JSON_FLAG)
    .addHelpText(
      'after',
      examples(
        'init',
        'init --yes --provider ollama --theme billing --no-workflow',
        'init --yes --application http://127.0.0.1:3000/ask --start "npm ci && npm start"',
      ),
    )
    .action(asAction(init));
}

async function init(flags: InitOptions & { yes?: boolean; json?: boolean }): Promise<Outcome> {
  const result = await initProject(flags.yes ? flags : await ask(flags));
  printResult(result, flags.json, initText);
  result.warnings.forEach(warn);
  return 'passed';
}

async function ask(flags: InitOptions): Promise<InitOptions> {
  if (!process.stdin.isTTY) throw new SwarphError('init needs a terminal to ask in. Pass --yes to take the defaults.');
  const { runWizard } = await import('./wizard.ts');
  return runWizard(flags);
}

function initText(result: InitResult): string {
  const { written, pack, provider, missing_key: missingKey, baseline_command: baselineCommand } = result;
  const onModel = [
    `  swarph bench run --pack ${shellWord(pack)} --models MODEL:${provider}`,
    `MODEL is a model's id at ${provider}.${missingKey ? ` Set ${missingKey} first, in the environment or in .env.` : ''}`,
  ];
  const onApplication = [
    '',
    'Adapt `body` and `reply` in the providers file to your application, start it, and record its baseline:',
    `  ${baselineCommand}`,
    'Commit both files to your default branch, which is where a workflow reads them.',
  ];
  const lines = [
    ...written.map((file) => `Wrote ${file}`),
    '',
    'Put your own tasks and system text in the pack, then:',
    `  swarph bench validate ${shellWord(pack)}`,
    ...(baselineCommand ? onApplication : onModel),
  ];
  return lines.map(plain).join('\n');
}
