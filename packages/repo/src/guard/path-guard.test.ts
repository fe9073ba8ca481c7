import { expect, test } from 'vitest';
import { allowing, pathViolations } from './path-guard.ts';

test.each([
  [['./src/'], ['src/a.ts', 'src/deep/.b'], ['srcs/a.ts', 'lib/src/a.ts']],
  [['src/*'], ['src/a.ts'], ['src/deep/a.ts']],
  [['src/**', '!src/keys'], ['src/a.ts'], ['src/keys/a.pem', 'notes.txt']],
  [['app/[id]/page.tsx'], ['app/[id]/page.tsx'], ['app/x/page.tsx']],
  [['!src'], [], ['notes.txt']],
])('--allow %j', (patterns, allowed, refused) => {
  expect([...allowed, ...refused].filter(allowing(patterns))).toEqual(allowed);
});

test('what cannot be read is a violation even where edits are allowed, and an ignored file may not be a link', () => {
  const changes = [
    { path: 'src/secret', after: { kind: 'unreadable', mode: 0 } },
    { path: '__pycache__/a.pyc', after: { kind: 'link', mode: 0o777 } },
    { path: '__pycache__/b.pyc', after: { kind: 'file', mode: 0o644 } },
    { path: '__pycache__/c.py', after: { kind: 'file', mode: 0o644 } },
    { path: 'src/new.sh', after: { kind: 'file', mode: 0o755 } },
  ];
  const violations = pathViolations(changes, allowing(['src']), new Set(['__pycache__/a.pyc', '__pycache__/b.pyc']));
  expect(violations.map(({ file }) => file)).toEqual(['src/secret', '__pycache__/a.pyc', '__pycache__/c.py']);
});
