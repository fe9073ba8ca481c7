import type { EnvironmentOptions } from '@swarph/swe';
import { type Command, Option } from 'commander';
import { NOTIFY_FLAG, list, number } from '../flags.ts';
import { confirmSetup, warn } from '../output.ts';

export const TEST_CONCURRENCY = [
  '--concurrency <n>',
  'instances at once (default: the cores, up to 8)',
  number,
] as const;

/** The flags of `withInstanceFlags`, as commander names them. */
export interface InstanceFlags extends Pick<EnvironmentOptions, 'sandbox' | 'mirror' | 'allowSetup'> {
  limit?: number;
  instances: string;
  ids?: string[];
  env?: string;
  testTimeout?: number;
}

export function withInstanceFlags(command: Command): Command {
  command
    .optionsGroup('Notices:')
    .option(...NOTIFY_FLAG)
    .optionsGroup('Instances:')
    .requiredOption('--instances <file>', 'SWE-bench rows as JSON, JSON lines or Parquet; or lite, verified or ladder')
    .option('--ids <list>', 'only these comma-separated instance ids; * is a wildcard', list)
    .option('--limit <n>', 'a random sample of this many instances across repositories, the same on every run', number);
  return withSandboxFlags(command).option(
    '--test-timeout <seconds>',
    'time limit for one run of the hidden tests (default: 1800)',
    number,
  );
}

/** Where instances' commands run on this machine. */
export function withSandboxFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--sandbox <name>', "where the instances' commands run (default: docker or bubblewrap)").choices([
        'docker',
        'bubblewrap',
        'none',
      ]),
    )
    .option('--env <dir>', 'a virtual or conda environment with the dependencies, or a folder of them by instance id')
    .option('--mirror <dir>', 'clones at DIR/OWNER/NAME, used in place of the network')
    .option('--allow-setup', 'allow setup commands and dependency installs, which run with network access');
}

/** Those flags as the library names them, where `env` means environment variables. */
export function instanceOptions({ ids, sandbox, mirror, env, testTimeout }: InstanceFlags): InstanceOptions {
  return { ids, sandbox, mirror, envDir: env, testTimeoutSeconds: testTimeout, confirmSetup, onWarning: warn };
}

type InstanceOptions = Pick<
  EnvironmentOptions,
  'sandbox' | 'mirror' | 'envDir' | 'testTimeoutSeconds' | 'confirmSetup' | 'onWarning'
> & { ids?: string[] };
