import { findSolvedCopy } from '../evidence/solved-copy.ts';
import { indexWords } from '../evidence/word-index.ts';
import type { TaskRule } from './rule.ts';

export const solvedExample: TaskRule = {
  id: 'leak/solved-example',
  says: 'A solved example in the prompt is this very task',
  mend: 'Use another example.',
  find: (subject) => {
    const [first] = subject.mentions;
    if (!first || !subject.text.folded.includes('\n', first.end) || first.end > subject.ownStart()) return undefined;
    const span = findSolvedCopy(subject, indexWords(subject.text), subject.ownStart());
    return span && { severity: 'error', span };
  },
};
