import assert from 'node:assert/strict';
import { test } from 'node:test';
import { applyChanges } from '../src/changes.js';
import { createDocument } from '../src/document.js';

test('an edit replaces a range', () => {
  const document = createDocument('one two');
  document.edit('a', { at: 4, remove: 3, insert: 'three' });
  assert.equal(document.text(), 'one three');
});

test('an edit outside the text is refused', () => {
  assert.throws(() => createDocument('one').edit('a', { at: 2, remove: 2 }), RangeError);
});

test('one user can undo and redo', () => {
  const document = createDocument('one');
  document.edit('a', { at: 3, insert: '!' });
  assert.equal(applyChanges('one!', document.undo('a')), 'one');
  assert.equal(document.undo('a'), null);
  assert.equal(applyChanges('one', document.redo('a')), 'one!');
});
