import { applyChanges, checkRange } from './changes.js';

export function createDocument(firstText = '') {
  let text = firstText;
  const past = [];
  const future = [];

  function travel(from, to) {
    if (from.length === 0) return null;
    const change = { at: 0, remove: text.length, insert: from.pop() };
    to.push(text);
    text = change.insert;
    return [change];
  }

  return {
    text: () => text,
    edit(_user, { at, remove = 0, insert = '' }) {
      checkRange({ at, remove }, text.length);
      past.push(text);
      future.length = 0;
      text = applyChanges(text, [{ at, remove, insert }]);
    },
    undo: (_user) => travel(past, future),
    redo: (_user) => travel(future, past),
  };
}
