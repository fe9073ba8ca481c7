import { findSolvedCopy } from '../evidence/solved-copy.ts';
import type { SystemIndex } from '../evidence/system-index.ts';
import type { Text } from '../text/text.ts';
import type { TaskRule } from './rule.ts';

const TELLING_RUN = 3;
const OPENS_PASSAGE = /(?:^|\n|"|: )$/;
const CLOSES_PASSAGE = /^[.?!]?(?:"(?!:)|\n|$)/;

export const solvedInSystem: TaskRule = {
  id: 'leak/solved-in-system',
  says: "system has this task's question together with its answer",
  mend: 'Remove the pair from system, or use an example that is not one of the tasks.',
  find: (subject) => {
    const { system } = subject.pack;
    const span = system && mayBeCopied(subject.text, system) ? findSolvedCopy(subject, system) : undefined;
    return span && { severity: 'error', span };
  },
};

/** A cheap test: `system` has every word of some run in the prompt, or of some short line or quotation. */
function mayBeCopied({ words, folded }: Text, system: SystemIndex): boolean {
  let run = 0;
  return words.some(({ text, end }, index) => {
    run = system.has(text) ? run + 1 : 0;
    if (run === 0 || run >= TELLING_RUN) return run > 0;
    const start = words[index - run + 1]?.start ?? 0;
    return (
      OPENS_PASSAGE.test(folded.slice(Math.max(0, start - 2), start)) && CLOSES_PASSAGE.test(folded.slice(end, end + 3))
    );
  });
}
