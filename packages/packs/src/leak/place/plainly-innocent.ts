import type { TaskView } from '../task-view.ts';

const OR_BEFORE = /[\w"] or "?$/;
const OR_AFTER = /^"? or ["\w]/;
const UNMARKED = /^"?(?:[.,?}]|$| [a-z])/;

/** The prompt spells the answer nowhere, or only as in `"BUY" or "SKIP"`. This spares most tasks every other test. */
export function isPlainlyInnocent({ text: { folded }, mentions }: TaskView): boolean {
  return mentions.every(({ start, end }) => {
    const after = folded.slice(end, end + 8);
    if (OR_AFTER.test(after)) return !after.includes('or so');
    return OR_BEFORE.test(folded.slice(Math.max(0, start - 6), start)) && UNMARKED.test(after);
  });
}
