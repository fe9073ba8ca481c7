import { SwarphError } from '@swarph/base';
import { type InitOptions, type InitResult, initProject } from '@swarph/bench';
import { plain } from '@swarph/report';
import { type Outcome, printResult, warn } from '../output.ts';

export default async function init(flags: InitOptions & { yes?: boolean; json?: boolean }): Promise<Outcome> {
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

function initText({ written, pack, provider, missing_key: missingKey }: InitResult): string {
  const lines = [
    ...written.map((file) => `Wrote ${file}`),
    '',
    'Put your own tasks and system text in the pack, then:',
    `  swarph bench validate ${pack}`,
    `  swarph bench run --pack ${pack} --models MODEL:${provider}`,
    `MODEL is a model's id at ${provider}.${missingKey ? ` Set ${missingKey} first, in the environment or in .env.` : ''}`,
  ];
  return lines.map(plain).join('\n');
}
