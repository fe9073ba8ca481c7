import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractAnswer } from './extract-answer.ts';
import { numberTextForm } from './numbers.ts';

test.each([
  ['So: ```json\n{"answer": "kelp"}\n```', 'kelp'],
  ['{"answer": 1} no, {"answer": 2} {"note": 3}', '2'],
  ['{"answer": 1, "answer": 2}', '2'],
  ['{"out": [{"answer": 41}]}', '41'],
  ['{"answer": 41, "first try": {"answer": 40}}', '41'],
  ['{"cut off": {"answer": 41}, "and', '41'],
  ['{"why": "{"answer": 41}"}', '41'],
  ['{"answ\\u0065r": "a}b"}', 'a}b'],
  ['{"answer": [true,null, "x" ,[1E2,-Infinity],[]]}', "[True, None, 'x', [100.0, -inf], []]"],
])('%s has the answer %s', (reply, text) => {
  expect(extractAnswer(reply)).toMatchObject({ text });
});

test.each([
  '',
  '{"Answer": 1}',
  "{'answer': 1}",
  '{"answer": 1,}',
  '{"answer": [1,]}',
  '{"answer": 01}',
  '{"answer": "a\nb"}',
  '{"answer": "\\q"}',
  '{"answer": 1} {"answer": null}',
])('%j has no answer', (reply) => {
  expect(extractAnswer(reply)).toBeNull();
});

test.each([
  ['-0', '0'],
  ['-0.0', '-0.0'],
  ['31415926535897932384626', '31415926535897932384626'],
  ['2.50', '2.5'],
  ['3E3', '3000.0'],
  ['0.0001', '0.0001'],
  ['0.00002', '2e-05'],
  ['2e15', '2000000000000000.0'],
  ['2e16', '2e+16'],
  ['1e999', 'inf'],
  ['NaN', 'nan'],
])('the number %s has the text form %s', (written, text) => {
  expect(numberTextForm(written)).toBe(text);
});

/** The rule as stated, in cubic time, with JSON.parse as the judge of the grammar. */
function slowAnswer(reply) {
  let answer = null;
  for (let start = 0; start < reply.length; start++) {
    for (let end = start + 2; reply[start] === '{' && end <= reply.length; end++) {
      const object = reply[end - 1] === '}' && parsed(reply.slice(start, end));
      if (!object || !Object.hasOwn(object, 'answer')) continue;
      answer = object.answer;
      start = end - 1;
    }
  }
  return answer;
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

test('agrees with trying JSON.parse at every brace', () => {
  const pieces = [
    '{"answer":',
    '{"k":',
    ',"answer":',
    '{"answer":3}',
    '1}',
    '"s"}',
    'null}',
    ...'{}[]",:\\ 2'.split(''),
  ];
  const replies = fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }).map((some) => some.join(''));
  const agrees = (reply) => {
    const wanted = slowAnswer(reply);
    const got = extractAnswer(reply);
    if (wanted === null) expect(got).toBeNull();
    else if (typeof wanted === 'object') expect(['list', 'object']).toContain(got.kind);
    else expect(got).toEqual({ kind: 'scalar', text: String(wanted) });
  };
  fc.assert(fc.property(replies, agrees), { seed: 1, numRuns: 4000 });
});

// A quadratic search would not finish these, and a recursive one would overflow the stack.
test.each(['{', '{"k":', '{"k":[', ':{":{"', '{"k":"{'])('finds an answer after half a megabyte of %s', (piece) => {
  const reply = `${piece.repeat(500_000 / piece.length)}\n{"answer": 8}`;
  expect(extractAnswer(reply)).toEqual({ kind: 'scalar', text: '8' });
});

test('reads a list of any depth', () => {
  const list = '['.repeat(100_000) + ']'.repeat(100_000);
  expect(extractAnswer(`{"answer": ${list}}`)).toEqual({ kind: 'list', text: list, members: [list.slice(1, -1)] });
});
