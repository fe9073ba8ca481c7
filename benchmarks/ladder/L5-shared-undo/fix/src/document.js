import { checkRange } from './changes.js';
import { createSequence } from './sequence.js';

export function createDocument(firstText = '') {
  const sequence = createSequence();
  const histories = new Map();
  sequence.insert(0, firstText);

  function historyOf(user) {
    if (!histories.has(user)) histories.set(user, { past: [], future: [] });
    return histories.get(user);
  }

  /** Reverses the last step of one list, and puts the reversal on the other. */
  function travel(from, to) {
    if (from.length === 0) return null;
    const { shown, hidden } = from.pop();
    to.push({ shown: hidden, hidden: shown });
    return sequence.flip(shown, hidden);
  }

  return {
    text: () => sequence.text(),
    edit(user, { at, remove = 0, insert = '' }) {
      checkRange({ at, remove }, sequence.length());
      if (remove === 0 && insert === '') return;
      const hidden = sequence.shownRange(at, remove);
      sequence.flip(hidden, []);
      const history = historyOf(user);
      history.past.push({ shown: sequence.insert(at, insert), hidden });
      history.future = [];
    },
    undo: (user) => travel(historyOf(user).past, historyOf(user).future),
    redo: (user) => travel(historyOf(user).future, historyOf(user).past),
  };
}
