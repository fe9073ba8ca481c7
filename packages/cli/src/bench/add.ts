import { type AddOptions, addPack } from '@swarph/bench';
import { plain, validationsText } from '@swarph/report';
import { callingModels } from '../calling-models.ts';
import { type Outcome, complain, printResult, warn } from '../output.ts';
import { type GateFlags, explainNoVerdict } from './validate.ts';

export default async function add(
  file: string,
  flags: GateFlags & Pick<AddOptions, 'force' | 'packsDir'>,
): Promise<Outcome> {
  const result = await callingModels(flags, (live) => addPack(file, { ...flags, ...live }));
  const { validation, written } = result;
  printResult(result, flags.json, (_, paint) => {
    const ending = written.length > 0 ? `Added ${plain(written.join(' and '))}.` : 'Nothing was written.';
    return `${validationsText([validation], { paint, all: flags.all })}\n${ending}`;
  });
  explainNoVerdict(validation);
  if (validation.ok) result.errors.forEach(complain);
  result.warnings.slice(validation.warnings.length).forEach(warn);
  return result.outcome;
}
