import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readCsv } from '../src/read.js';
import { writeCsv } from '../src/write.js';

test('either line ending ends a row', () => {
  assert.deepEqual(readCsv('a,b\r\nc\n"d"\r\ne'), [['a', 'b'], ['c'], ['d'], ['e']]);
});

test('empty text, lines and fields', () => {
  assert.deepEqual(readCsv(''), []);
  assert.deepEqual(readCsv('""'), [['']]);
  assert.deepEqual(readCsv('a\n\n,b,'), [['a'], [''], ['', 'b', '']]);
});

test('spaces and inner quotes are ordinary', () => {
  assert.deepEqual(readCsv(' a ,5" nail, "b"'), [[' a ', '5" nail', ' "b"']]);
});

test('written rows read back', () => {
  const rows = [
    ['a,b', '"', ''],
    ['one\r\ntwo', 'three\n', '""x'],
  ];
  assert.deepEqual(readCsv(writeCsv(rows)), rows);
});

test('broken quoting is a syntax error', () => {
  for (const text of ['"a', 'x,"a""', '"a"b', '"a" ,b']) assert.throws(() => readCsv(text), SyntaxError, text);
});
