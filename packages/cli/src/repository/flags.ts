import type { RepositoryOptions } from '@swarph/repo';
import { type Command, Option } from 'commander';
import { JSON_FLAG, NOTIFY_FLAG, number, withBudgetFlags, withCallFlags } from '../flags.ts';
import { withProgress } from '../model-work.ts';
import { complain, confirmSetup, warn } from '../output.ts';

export const PATH_FLAG = ['--path <dir>', 'a folder of the repository (default: this one)'] as const;
export const MODEL_NAME = 'id[:backend[:label]]';

export function withRepositoryFlags(command: Command, concurrency?: string): Command {
  command
    .option(...PATH_FLAG)
    .option('--no-knowledge', 'do not show the model earlier outcomes, and do not save this one')
    .option(...JSON_FLAG)
    .option(...NOTIFY_FLAG)
    .optionsGroup('Verifying:')
    .option('--verify <command>', 'a command that builds and tests, run in a fresh checkout with the change')
    .option('--verify-timeout <seconds>', 'time limit for one verification command (default: 600)', number)
    .option('--accept-test-changes', 'only warn when the original tests fail on the new code')
    .addOption(
      new Option('--sandbox <name>', 'where commands run (default: bubblewrap or docker)').choices([
        'docker',
        'bubblewrap',
        'none',
      ]),
    )
    .option('--allow-setup', 'install the dependencies that the repository declares, with the network')
    .option('--setup <command>', 'a command that installs dependencies; only this command has network access')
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

/** The options that commander names otherwise. */
export interface RepositoryFlags {
  env?: string;
  timeout?: number;
  verifyTimeout?: number;
  json?: boolean;
}

export type FlagsOf<Options> = Omit<Options, 'env'> & RepositoryFlags;

/** Runs work on the repository with its progress on show, and then says what went wrong beside the verdict. */
export async function runWithFlags<
  Flags extends RepositoryFlags,
  Report extends { warnings: string[]; errors: string[] },
>(
  { env, ...flags }: Flags,
  work: (options: Omit<Flags, 'env'> & RepositoryOptions) => Promise<Report>,
): Promise<Report> {
  const renamed = { envDir: env, verifyTimeoutSeconds: flags.verifyTimeout, confirmSetup };
  const report = await withProgress(flags, (controls) => work({ ...flags, ...renamed, ...controls }));
  report.warnings.forEach(warn);
  report.errors.forEach(complain);
  return report;
}
