import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writeCsv } from '../src/write.js';

test('writes plain fields', () => {
  assert.equal(
    writeCsv([
      ['a', 'b'],
      ['1', '2'],
    ]),
    'a,b\r\n1,2\r\n',
  );
});

test('writes quotes where they are needed', () => {
  assert.equal(writeCsv([['a,b', 'say "hi"']]), '"a,b","say ""hi"""\r\n');
});
