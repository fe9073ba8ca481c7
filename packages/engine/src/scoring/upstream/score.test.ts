import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreReply as score } from '../score-reply.ts';

const scoreReply = (task, reply) => {
  const { distance, parse_ok } = score({ ...task, scoring: { strict_json: true, partial_credit: true } }, reply);
  return { distance, parse_ok };
};

test.each([
  ['numeric', 40, '50', 0.25],
  ['numeric', -40, '400', 1],
  ['numeric', 0, '-0.0', 0],
  ['numeric', 0, '1e-9', 1],
  ['numeric', 4200, '" +4_200. "', 0],
  ['numeric', 42, '"٤𝟚"', 0],
  ['numeric', 4200, '"4,200"', 1],
  ['numeric', 42, '"4__2"', 1],
  ['numeric', 42, '"42\\u001c"', 1],
  ['numeric', 0, '""', 1],
  ['numeric', 1, 'true', 1],
  ['numeric', 42, 'NaN', 1],
  ['numeric', 42, '[42]', 1],
  ['categorical', 'Fuß', '"\\u0085fuss "', 0],
  ['categorical', 'kelp', '"\\ufeffkelp"', 1],
  ['categorical', 'false', 'false', 0],
  ['categorical', '4', '4.0', 1],
  ['categorical', "['x', 1]", '["x",1]', 0],
  ['categorical', '[{}]', '[{}]', 1],
  ['ranking', [4, 'x', 0.5], '["4", "x", 0.50]', 0],
  ['ranking', [4, 'x'], '[4.0, "x"]', 1],
  ['ranking', ['x', 'y', 'z'], '["y", "x", "z"]', 0.3333],
  ['ranking', ['x', 'y', 'x'], '["x", "x", "y"]', 0.3333],
  ['ranking', ['x', 'y'], '["x", "x"]', 1],
  ['ranking', ['x'], '"x"', 1],
])('%s key %j against the answer %s is %d', (type, expected, answer, distance) => {
  expect(scoreReply({ type, expected }, `{"answer": ${answer}}`)).toEqual({ distance, parse_ok: true });
});

test('a reply with no answer is a parse failure', () => {
  expect(scoreReply({ type: 'numeric', expected: 3 }, '3')).toEqual({ distance: 1, parse_ok: false });
});

test.each([
  ['Tide is out', 'out\x1fIS tide tide', 0],
  ['tide is out', 'tide is out.', 0.5],
  ['tide', '', 1],
  [' ', '', 0],
])('text key %j against %j is %d', (expected, reply, distance) => {
  expect(scoreReply({ type: 'text', expected }, reply)).toEqual({ distance, parse_ok: true });
});

test('a ranking is as far off as its share of swapped pairs', () => {
  const expected = Array.from({ length: 12 }, (_, index) => index);
  const countsPairs = (answer) => {
    const swapped = answer.flatMap((item, place) => answer.slice(place).filter((later) => later < item)).length;
    const { distance } = scoreReply({ type: 'ranking', expected }, JSON.stringify({ answer }));
    expect(distance).toBeCloseTo(swapped / 66, 4);
  };
  fc.assert(fc.property(fc.shuffledSubarray(expected, { minLength: 12 }), countsPairs), { seed: 2 });
});

test('any answer to any key has a distance from 0 to 1', () => {
  const keys = fc.oneof(
    fc.record({ type: fc.constant('numeric'), expected: fc.double({ noNaN: true, noDefaultInfinity: true }) }),
    fc.record({ type: fc.constantFrom('categorical', 'text'), expected: fc.string() }),
    fc.record({ type: fc.constant('ranking'), expected: fc.array(fc.string()) }),
  );
  const inRange = (key, answer) => {
    const { distance } = scoreReply(key, `{"answer": ${answer}}`);
    return distance >= 0 && distance <= 1;
  };
  fc.assert(fc.property(keys, fc.json(), inRange), { seed: 3, numRuns: 500 });
});
