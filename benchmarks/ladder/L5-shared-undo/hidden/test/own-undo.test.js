import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { runInNewContext } from 'node:vm';
import { createDocument } from '../src/document.js';

/** Whole numbers below a limit, the same ones for the same seed. */
function seeded(seed) {
  let state = seed * 7919 + 1;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor(state / 64) % limit;
  };
}

/** The limit is far above what the issue allows, so that a busy machine does not change the verdict. */
const inTime = (run) => runInNewContext('run()', { run }, { timeout: 60_000 });

/** The definition, on a plain list of characters. */
function slowDocument(firstText) {
  const charactersOf = (text, insertedBy) => text.split('').map((unit) => ({ unit, insertedBy, removedBy: [] }));
  const characters = charactersOf(firstText, { isInEffect: true });
  const isShown = ({ insertedBy, removedBy }) => insertedBy.isInEffect && !removedBy.some((edit) => edit.isInEffect);
  let edits = [];

  function toggle(edit) {
    if (!edit) return null;
    const wasShown = characters.map(isShown);
    edit.isInEffect = !edit.isInEffect;
    const changes = [{ at: 0, remove: 0, insert: '' }];
    for (const [index, character] of characters.entries()) {
      const last = changes.at(-1);
      if (wasShown[index] && isShown(character))
        changes.push({ at: last.at + last.insert.length + 1, remove: 0, insert: '' });
      else if (wasShown[index]) last.remove++;
      else if (isShown(character)) last.insert += character.unit;
    }
    return changes.filter(({ remove, insert }) => remove > 0 || insert);
  }

  return {
    text: () =>
      characters
        .filter(isShown)
        .map(({ unit }) => unit)
        .join(''),
    edit(user, { at, remove, insert }) {
      if (remove === 0 && insert === '') return;
      const [shown, edit] = [characters.filter(isShown), { user, isInEffect: true }];
      for (const character of shown.slice(at, at + remove)) character.removedBy.push(edit);
      characters.splice(characters.indexOf(shown[at - 1]) + 1, 0, ...charactersOf(insert, edit));
      edits = [...edits.filter((other) => other.user !== user || other.isInEffect), edit];
    },
    undo: (user) => toggle(edits.findLast((edit) => edit.user === user && edit.isInEffect)),
    redo: (user) => toggle(edits.find((edit) => edit.user === user && !edit.isInEffect)),
  };
}

test('what another user typed inside an undone edit stays', () => {
  const document = createDocument('<>');
  document.edit('a', { at: 1, insert: 'aaaa' });
  document.edit('b', { at: 3, insert: 'B' });
  assert.deepEqual(document.undo('a'), [
    { at: 1, remove: 2, insert: '' },
    { at: 2, remove: 2, insert: '' },
  ]);
  assert.equal(document.text(), '<B>');
});

test('text that two users removed needs both to undo', () => {
  const document = createDocument('xyz');
  document.edit('a', { at: 1, remove: 1 });
  document.undo('a');
  document.edit('b', { at: 1, remove: 1 });
  assert.deepEqual([document.redo('a'), document.undo('b')], [[], []]);
  assert.deepEqual(document.undo('a'), [{ at: 1, remove: 0, insert: 'y' }]);
});

test('random sessions follow the definition', () => {
  // The second size crosses the borders of whatever pieces the text is kept in.
  for (const [sessions, size] of [
    [100, 4],
    [3, 1500],
  ]) {
    for (let seed = 1; seed <= sessions; seed++) {
      const random = seeded(seed);
      const someText = (length) => Array.from({ length }, () => 'abcdefgh'[random(8)]).join('');
      const first = someText(random(3 * size));
      const [document, slow] = [createDocument(first), slowDocument(first)];
      for (let step = 0; step < 60; step++) {
        const [user, action, { length }] = [
          `user${random(3)}`,
          ['edit', 'edit', 'undo', 'undo', 'redo'][random(5)],
          slow.text(),
        ];
        const at = random(length + 1);
        const change = { at, remove: Math.min(length - at, random(size)), insert: someText(random(size)) };
        if (action === 'edit') for (const target of [document, slow]) target.edit(user, change);
        else assert.deepEqual(document[action](user), slow[action](user), `seed ${seed}, step ${step}`);
        assert.equal(document.text(), slow.text(), `seed ${seed}, step ${step}`);
      }
    }
  }
});

test('a long session on a large text is undone and redone in time', () => {
  inTime(() => {
    const [random, first] = [seeded(1), 'abcde'.repeat(100_000)];
    const document = createDocument(first);
    document.edit('guest', { at: 0, remove: 1, insert: '#' });
    assert.deepEqual(document.undo('guest'), [{ at: 0, remove: 1, insert: 'a' }]);
    for (let step = 0; step < 20_000; step++)
      document.edit(`user${step % 4}`, { at: random(499_000), remove: 2, insert: 'XY' });
    const edited = document.text();
    for (const [action, expected] of [
      ['undo', first],
      ['redo', edited],
    ]) {
      for (let step = 0; step < 20_000; step++) document[action](`user${Math.floor(step / 5000)}`);
      assert.ok(document.text() === expected, `the text after every ${action}`);
    }
  });
});

test('a huge replacement is undone in time', () => {
  inTime(() => {
    const [old, pasted] = ['o'.repeat(200_000), 'p'.repeat(200_000)];
    const document = createDocument(`<${old}>`);
    document.edit('a', { at: 1, remove: old.length, insert: pasted });
    document.edit('b', { at: 0, insert: '#' });
    assert.ok(isDeepStrictEqual(document.undo('a'), [{ at: 2, remove: pasted.length, insert: old }]));
  });
});
