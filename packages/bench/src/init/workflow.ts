import { SwarphError, quote } from '@swarph/base';
import type { PlannedFile } from './planned-file.ts';

const PATH = '.github/workflows/swarph.yml';
/** swarph cannot know which repository it came from, and a guess would run a stranger's code. */
const PLACEHOLDER = 'OWNER/REPO@REF';
const ACTION_REFERENCE = /^\w[\w-]*\/[\w./-]+@[\w./-]+$/;

export const CHECKOUT_STEP: string = `      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the merge base is needed
          persist-credentials: false
`;

export function describeUnfinished(files: readonly PlannedFile[]): string[] {
  return files
    .filter(({ content }) => content.includes(`uses: ${PLACEHOLDER}`))
    .map(
      ({ path }) =>
        `${path} will not run until you replace ${PLACEHOLDER} in it with the repository that you take swarph from.`,
    );
}

export function actionStep(action: string | undefined): string {
  if (action !== undefined && !ACTION_REFERENCE.test(action)) {
    throw new SwarphError(`--action: write ${quote(action)} as ${PLACEHOLDER}, where REF is a commit or a tag.`);
  }
  const reminder = '# Replace this with the repository that you take swarph from, pinned to a commit.';
  return `      - uses: ${action ?? `${PLACEHOLDER} ${reminder}`}\n`;
}

export function planWorkflow(action: string | undefined): PlannedFile {
  const content = `name: Packs
on: pull_request
permissions:
  contents: read
jobs:
  validate:
    runs-on: ubuntu-latest
    steps:
${CHECKOUT_STEP}${actionStep(action)}`;
  return { path: PATH, content };
}
