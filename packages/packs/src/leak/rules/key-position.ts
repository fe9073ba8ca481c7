import { judgeShortcut } from '../evidence/chance.ts';
import { firstOfItsKind, offerOf } from '../evidence/offered.ts';
import type { PackRule } from './rule.ts';

export const keyPosition: PackRule = {
  id: 'leak/key-position',
  mend: "Shuffle each task's options.",
  start: () => {
    const seen = new Set<string>();
    const tallies = new Map<string, number>();
    const count = (position: string): void => void tallies.set(position, (tallies.get(position) ?? 0) + 1);
    let [tasks, chances] = [0, 0];
    return {
      add: (view) => {
        const { task, mentions } = view;
        const isPair = task.type === 'ranking' && task.expected.length === 2 && mentions.length > 0;
        const offer = isPair
          ? { texts: task.expected.map(String), keyIndex: Number(mentions[0]?.form !== 'order') }
          : offerOf(view);
        if (!offer || !firstOfItsKind(seen, offer)) return;
        tasks++;
        chances += 1 / offer.texts.length;
        count(offer.keyIndex === 0 ? 'the first option' : `option ${offer.keyIndex + 1}`);
        if (offer.keyIndex === offer.texts.length - 1) count('the last option');
      },
      judge: () => {
        const [position, hits = 0] = [...tallies].sort(([, a], [, b]) => b - a)[0] ?? [];
        const severity = judgeShortcut(hits, tasks, chances / tasks);
        const message = `The key is ${position} in ${hits} of ${tasks} tasks; chance gives about ${Math.round(chances)}.`;
        return severity && { severity, message };
      },
    };
  },
};
