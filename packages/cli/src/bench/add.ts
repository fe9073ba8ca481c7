import { type AddOptions, addPack } from '@swarph/bench';
import { jsonText, plain, validationsText } from '@swarph/report';
import { withProgress } from '../model-work.ts';
import { type Outcome, complain, paint, print, warn } from '../output.ts';
import { type GateFlags, explainNoVerdict } from './validate.ts';

export default async function add(
  file: string,
  flags: GateFlags & Pick<AddOptions, 'force' | 'packsDir'>,
): Promise<Outcome> {
  const result = await withProgress(flags, (live) => addPack(file, { ...flags, ...live }));
  const { validation, written } = result;
  const ending = written.length > 0 ? `Added ${plain(written.join(' and '))}.` : 'Nothing was written.';
  const text = flags.json ? jsonText(result) : `${validationsText([validation], { paint, all: flags.all })}\n${ending}`;
  print(text);
  explainNoVerdict(validation);
  if (validation.ok) result.errors.forEach(complain);
  result.warnings.slice(validation.warnings.length).forEach(warn);
  return result.outcome;
}
