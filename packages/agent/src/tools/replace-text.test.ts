import { expect, test } from 'vitest';
import { replaceText } from './replace-text.ts';

const SOURCE = 'def f(x):\n    if x:\n        return "a"\n    return "b"\n';

test.each([
  ['as it stands', 'return "a"', 'return "$&"', SOURCE.replace('"a"', () => '"$&"')],
  [
    'at another indentation',
    'if x:\n  return "a"',
    'if not x:\n  return "c"',
    SOURCE.replace('if x', 'if not x').replace('"a"', '"c"'),
  ],
  ['with typographic quotes', '    return “b”  ', '    return "c"', SOURCE.replace('"b"', '"c"')],
])('text is found %s, in either line ending', (_, before, after, expected) => {
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  expect(replaceText(SOURCE, before, after).content).toBe(expected);
  expect(replaceText(crlf(SOURCE), before, after).content).toBe(crlf(expected));
});

test('several places, or none, change nothing and say where to look', () => {
  expect(replaceText(SOURCE, 'return', '')).toEqual({ fault: 'ambiguous', lines: [3, 4] });
  expect(replaceText(SOURCE, 'def g(x):', '')).toEqual({ fault: 'absent', nearestLine: 1 });
});
