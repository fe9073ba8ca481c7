import { instanceValidationText } from '@swarph/report';
import { type ValidateInstancesOptions, validateInstances } from '@swarph/swe';
import { interruptibly } from '../long-work.ts';
import { type Outcome, complain, note, printResult } from '../output.ts';
import { type InstanceFlags, instanceOptions } from './flags.ts';

interface ValidateFlags
  extends InstanceFlags, Pick<ValidateInstancesOptions, 'execute' | 'repeats' | 'strict' | 'concurrency'> {
  json?: boolean;
}

export default async function validate(flags: ValidateFlags): Promise<Outcome> {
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
