import { EXAMPLE_MODELS } from '@swarph/models';
import { type Command, Option } from 'commander';
import { JSON_FLAG, NOTIFY_FLAG, examples, lazily, list, number, withBudgetFlags, withCallFlags } from '../flags.ts';

const PATH = ['--path <dir>', 'a folder of the repository (default: this one)'] as const;
const MODEL = 'id[:backend[:label]]';

function withRepositoryFlags(command: Command, concurrency?: string): Command {
  command
    .option(...PATH)
    .option('--no-knowledge', 'neither recall earlier outcomes nor keep this one')
    .option(...JSON_FLAG)
    .option(...NOTIFY_FLAG)
    .optionsGroup('Verifying:')
    .option('--verify <command>', 'builds and tests, in a fresh checkout with the change')
    .option('--verify-timeout <seconds>', 'for one command (default: 600)', number)
    .option('--accept-test-changes', 'only warn when the original tests fail on the new code')
    .addOption(
      new Option('--sandbox <name>', 'where commands run (default: bubblewrap or docker)').choices([
        'docker',
        'bubblewrap',
        'none',
      ]),
    )
    .option('--allow-setup', 'install the dependencies that the repository declares, with the network')
    .option('--setup <command>', 'installs dependencies in the checkout; it alone gets the network')
    .option('--env <dir>', 'a virtual or conda environment with the dependencies')
    .option('--image <name>', 'a container image with the dependencies');
  return withBudgetFlags(
    withCallFlags(command, { concurrency }).option(
      '--max-steps <n>',
      "the model's replies in one session (default: 75)",
      number,
    ),
  );
}

export function addRepositoryCommands(program: Command): void {
  const trial = program
    .command('trial')
    .description('try a model on one goal, in a private checkout of your repository')
    .requiredOption('--model <model>', `the model or agent program to try: ${MODEL}`)
    .option('--goal <text>', 'what to do (default: the highest-ranked open goal in the goals file)')
    .addOption(new Option('--goals <file>', 'the goals file, as it is at HEAD (default: goals.yaml)').conflicts('goal'))
    .option('--allow <glob...>', "the only paths that it may change, from the repository's root");
  withRepositoryFlags(trial)
    .addHelpText(
      'after',
      examples(
        `trial --model ${EXAMPLE_MODELS.cheap} --goal 'Round prices half up' --allow 'src/**' --verify 'node --test'`,
      ),
    )
    .action(lazily(() => import('./trial.ts')));

  const swarm = program
    .command('swarm')
    .description('work through a goals file, and merge each goal that is verified')
    .requiredOption('--model <model>', `the model or agent program that does the work: ${MODEL}`)
    .option('--diagnose-model <model>', 'a stronger model that plans each goal first')
    .option('--escalate-model <model>', 'a stronger model that takes over where verification fails')
    .option('--goals <file>', 'the goals file, as it is at HEAD (default: goals.yaml)')
    .option('--allow <glob...>', 'the paths that a goal may change, if it names none')
    .option('--branch <name>', 'add the result to the repository as this new branch')
    .option('--watch', 'go on, and take up goals as they are committed; needs --max-usd')
    .option('--no-cache', 'try the goals that are not merged anew')
    .option('--pause-on-flag', 'hold a flagged goal for a person, while the rest go on')
    .option('--approve <list>', 'merge these held goals', list)
    .option('--reject <list>', 'turn these held goals down', list);
  withRepositoryFlags(swarm, 'goals at once (default: 4)')
    .option('--dry-run', 'estimate each goal, and call no model')
    .addHelpText(
      'after',
      examples(
        `swarm --model ${EXAMPLE_MODELS.cheap} --dry-run`,
        `swarm --model ${EXAMPLE_MODELS.cheap} --branch goals --max-usd 5`,
      ),
    )
    .action(lazily(() => import('./swarm.ts')));

  const review = program
    .command('review')
    .description('run the patch gates and the critic on a change, as a merge gate')
    .option('--base <ref>', 'review the commits since this ref (default: the uncommitted work)')
    .addOption(new Option('--max', 'review the whole tree, by area').conflicts('base'))
    .option('--model <model>', `a model to read the change too: ${MODEL}`)
    .option('--read-only', 'change nothing (the default)')
    .addOption(
      new Option('--fix', 'repair confirmed findings, and apply the result if it passes').conflicts('readOnly'),
    )
    .option('--sarif <file>', 'write the findings there too, as SARIF');
  withRepositoryFlags(review)
    .addHelpText(
      'after',
      examples('review', `review --base main --model ${EXAMPLE_MODELS.cheap} --verify 'node --test'`),
    )
    .action(lazily(() => import('./review.ts')));

  const knowledge = program
    .command('knowledge')
    .description('what trials and reviews of a repository have left behind');
  knowledge.command('list', { isDefault: true }).description('show the outcomes that are kept, newest first');
  knowledge.command('clear').description('forget them all');
  knowledge.addHelpText('after', examples('knowledge list', 'knowledge clear --path ../shop'));
  for (const command of knowledge.commands) {
    command
      .option(...PATH)
      .addOption(new Option('--repo <name>', "a benchmark's repository, as its instances name it").conflicts('path'))
      .option(...JSON_FLAG)
      .addHelpText('after', examples(`knowledge ${command.name()}`))
      .action(lazily(() => import('./knowledge.ts')));
  }
}
