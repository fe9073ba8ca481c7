import { jsonText, plain, rubricSections } from '@swarph/report';
import { updateRubric } from '@swarph/swe';
import { type Outcome, print } from '../output.ts';

interface RubricFlags {
  file: string;
  results: string;
  check?: boolean;
  json?: boolean;
}

export default async function rubric({ json, ...options }: RubricFlags): Promise<Outcome> {
  const { file, check } = options;
  const { stale, rubric: figures } = await updateRubric({ ...options, sectionsOf: rubricSections });
  const isRejected = check && stale.length > 0;
  const errors = isRejected
    ? [`${file} is stale in: ${stale.join(', ')}. Run \`swarph swe rubric\` without --check.`]
    : [];
  const done = stale.length > 0 ? `Updated in ${file}: ${stale.join(', ')}.` : `${file} is up to date.`;
  print(json ? jsonText({ version: 1, ok: !isRejected, errors, file, stale, ...figures }) : plain(errors[0] ?? done));
  return isRejected ? 'rejected' : 'passed';
}
