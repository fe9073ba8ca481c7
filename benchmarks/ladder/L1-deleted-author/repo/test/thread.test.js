import assert from 'node:assert/strict';
import { test } from 'node:test';
import { renderThread } from '../src/thread.js';

const users = [
  { id: 1, name: 'user1', role: 'member' },
  { id: 2, name: 'user2', role: 'moderator' },
];

test('replies are indented, and staff get a badge', () => {
  const comments = [
    { id: 10, parentId: null, authorId: 1, text: 'Hello' },
    { id: 11, parentId: 10, authorId: 2, text: 'Welcome' },
  ];
  assert.equal(renderThread(comments, users), 'user1: Hello\n  user2 [mod]: Welcome');
});

test('an empty thread is empty text', () => {
  assert.equal(renderThread([], users), '');
});
