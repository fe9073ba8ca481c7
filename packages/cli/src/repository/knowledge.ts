import { forget, readMemories } from '@swarph/agent';
import { counted, swarphHome } from '@swarph/base';
import { findRepository } from '@swarph/repo';
import { knowledgeText, plain } from '@swarph/report';
import { type Command, Option } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG } from '../flags.ts';
import { type Outcome, printResult } from '../output.ts';
import { PATH_FLAG } from './flags.ts';

interface Flags {
  path?: string;
  repo?: string;
  json?: boolean;
}

export function addCommand(program: Command): void {
  const knowledge = program
    .command('knowledge')
    .description('list or clear the saved outcomes of trials and reviews of a repository');
  knowledge.command('list', { isDefault: true }).description('show the saved outcomes, newest first');
  knowledge.command('clear').description('delete all saved outcomes of the repository');
  knowledge.addHelpText('after', examples('knowledge list', 'knowledge clear --path ../shop'));
  for (const command of knowledge.commands) {
    command
      .option(...PATH_FLAG)
      .addOption(new Option('--repo <name>', "a benchmark's repository, as its instances name it").conflicts('path'))
      .option(...JSON_FLAG)
      .addHelpText('after', examples(`knowledge ${command.name()}`))
      .action(asAction(listOrClear));
  }
}

async function listOrClear({ path, repo, json }: Flags, command: Command): Promise<Outcome> {
  const store =
    repo === undefined ? (await findRepository(path)).store : { home: await swarphHome(process.env), repository: repo };
  const { repository } = store;
  if (command.name() === 'clear') {
    const cleared = forget(store);
    printResult(
      { ok: true, repository, cleared },
      json,
      () => `Forgot ${counted(cleared, 'outcome')} of ${plain(repository)}.`,
    );
  } else {
    printResult({ ok: true, repository, memories: readMemories(store) }, json, knowledgeText);
  }
  return 'passed';
}
