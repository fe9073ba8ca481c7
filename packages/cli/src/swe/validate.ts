import { instanceValidationText } from '@swarph/report';
import { type ValidateInstancesOptions, validateInstances } from '@swarph/swe';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG, number } from '../flags.ts';
import { interruptibly } from '../long-work.ts';
import { type Outcome, complain, note, printResult } from '../output.ts';
import { type InstanceFlags, TEST_CONCURRENCY, instanceOptions, withInstanceFlags } from './flags.ts';

interface ValidateFlags
  extends InstanceFlags, Pick<ValidateInstancesOptions, 'execute' | 'repeats' | 'strict' | 'concurrency'> {
  json?: boolean;
}

export function addCommand(swe: Command): void {
  const command = swe
    .command('validate')
    .description('check instances: their schema, fixes leaked in issues, and with --execute their tests')
    .option('--execute', 'run the tests: the reference fix must pass, an empty patch must fail, and repeats must agree')
    .option('--repeats <n>', 'how many times --execute runs the tests (default: 2)', number)
    .option('--strict', 'treat warnings as errors')
    .option(...TEST_CONCURRENCY)
    .option(...JSON_FLAG);
  withInstanceFlags(command)
    .addHelpText('after', examples('swe validate --instances lite', 'swe validate --instances bugs.jsonl --execute'))
    .action(asAction(validate));
}

async function validate(flags: ValidateFlags): Promise<Outcome> {
  const { env: _envDir, instances, json, ...options } = flags;
  const validation = await interruptibly((signal) =>
    validateInstances(instances, {
      ...options,
      ...instanceOptions(flags),
      signal,
      onExecuted: (id, done, total) => note(`[${done}/${total}] ${id}`),
    }),
  );
  printResult(validation, json, instanceValidationText);
  if (validation.outcome === 'not-run') validation.errors.forEach(complain);
  return validation.outcome;
}
