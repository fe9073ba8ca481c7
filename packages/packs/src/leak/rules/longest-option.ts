import { judgeShortcut } from '../evidence/chance.ts';
import { firstOfItsKind, offerOf } from '../evidence/offered.ts';
import type { PackRule } from './rule.ts';

export const longestOption: PackRule = {
  id: 'leak/longest-option',
  mend: 'Write the wrong options at the length of the right one.',
  start: () => {
    const seen = new Set<string>();
    let [tasks, hits, chances] = [0, 0, 0];
    return {
      add: (view) => {
        const offer = offerOf(view);
        if (!offer) return;
        const [longest = '', runnerUp = ''] = offer.texts.toSorted((a, b) => b.length - a.length);
        if (longest.length === runnerUp.length) return;
        const isHit = offer.texts[offer.keyIndex] === longest;
        if (!firstOfItsKind(seen, { texts: offer.texts.toSorted(), keyIndex: Number(isHit) })) return;
        tasks++;
        chances += 1 / offer.texts.length;
        hits += Number(isHit);
      },
      judge: () => {
        const severity = judgeShortcut(hits, tasks, chances / tasks);
        const message = `The key is the longest option in ${hits} of ${tasks} tasks; chance gives about ${Math.round(chances)}.`;
        return severity && { severity, message };
      },
    };
  },
};
