import assert from 'node:assert/strict';
import { test } from 'node:test';
import { renderThread } from '../src/thread.js';

const users = [{ id: 1, name: 'user1', role: 'admin' }];

test('a comment outlives its author, with its replies', () => {
  const comments = [
    { id: 10, parentId: null, authorId: 7, text: 'Question' },
    { id: 11, parentId: 10, authorId: 1, text: 'Answer' },
  ];
  assert.equal(renderThread(comments, users), '[deleted]: Question\n  user1 [admin]: Answer');
});

test('a reply outlives its author', () => {
  const comments = [
    { id: 10, parentId: null, authorId: 1, text: 'Question' },
    { id: 11, parentId: 10, authorId: 7, text: 'Answer' },
  ];
  assert.equal(renderThread(comments, users), 'user1 [admin]: Question\n  [deleted]: Answer');
});
