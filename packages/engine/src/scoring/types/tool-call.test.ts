import { describe, expect, test } from 'vitest';
import { scoreReply } from '../score-reply.ts';

const call = (name, given = {}) => ({ name, arguments: given });
const score = (expected, toolCalls, more = {}, reply = {}) =>
  scoreReply({ type: 'tool_call', expected, ...more }, { text: '', toolCalls, ...reply });
const oslo = call('weather', { city: 'Oslo' });

describe('tool calls', () => {
  test.each([
    [[oslo], [call('weather', { city: ' oslo' })], undefined, []],
    [[], [], undefined, []],
    [[oslo], [call('weather', { city: 'Lima' })], 'wrong-arguments', ['weather.city']],
    [[oslo], [call('weather', { city: 'Oslo', unit: 'F' })], 'wrong-arguments', ['weather.unit']],
    [[oslo], [call('weather', '{"city": ')], 'wrong-arguments', ['weather']],
    [[call('add', { n: 5 })], [call('add', { n: '5' })], 'wrong-arguments', ['add.n']],
    [[oslo], [call('time', { city: 'Oslo' })], 'wrong-tool', ['weather', 'time']],
    [[oslo, oslo], [oslo], 'missing-call', ['weather']],
    [[oslo], [oslo, oslo], 'needless-call', ['weather']],
  ])('%j met by %j: %s', (expected, calls, fault, paths) => {
    const { correct, call_fault, wrong_paths } = score(expected, calls);
    expect([correct, call_fault, wrong_paths]).toEqual([fault === undefined, fault, paths]);
  });

  test('a lenient call in the key does not take the only partner of a strict one', () => {
    const expected = [call('weather', { city: { $any_of: ['Oslo', 'Lima'] } }), oslo];
    expect(score(expected, [oslo, call('weather', { city: 'Lima' })]).correct).toBe(true);
  });

  test("a call that the tool's schema rejects is wrong", () => {
    const tools = [{ name: 'weather', parameters: { properties: { city: { enum: ['Oslo'] } } } }];
    expect(score([oslo], [call('weather', { city: 'oslo' })], { tools }).wrong_paths).toEqual(['weather.city']);
  });

  test('where no call is right, a malformed one is wrong and a cut-off reply is unsure', () => {
    expect(score([], [], {}, { hasMalformedCall: true }).call_fault).toBe('needless-call');
    expect(score([], [], {}, { isTruncated: true }).correct).toBe(null);
  });

  test.each([
    ['New York, NY', 'new-york NY', true],
    ['2031-04-09', '2031/04/09', true],
    ['7x^3', '7*x**3', true],
    ['-1.5', '15', false],
    ['-4', '4', false],
    ['1/2', '12', false],
  ])('under loose_arguments, %s and %s: %s', (wanted, given, correct) => {
    const scoring = { loose_arguments: true };
    expect(score([call('f', { x: wanted })], [call('f', { x: given })], { scoring }).correct).toBe(correct);
  });
});

describe('matchers in a json key', () => {
  test.each([
    [{ a: { $optional: 1 } }, {}, []],
    [{ a: { $optional: 1 } }, { a: 2 }, ['a']],
    [{ a: { $ignore: true }, b: 1 }, { a: { deep: [1] }, b: 1 }, []],
    [{ a: { $near: 0.3, absolute: 0.1 } }, { a: 0.4 }, []],
    [{ a: { $near: 100, relative: 0.05 } }, { a: 106 }, ['a']],
    [{ a: { $near: 0, absolute: 1 } }, { a: '' }, ['a']],
    [{ a: { $unordered: [1, 1, 2] } }, { a: [2, 1, 1] }, []],
    [{ a: { $unordered: [1, 1, 2] } }, { a: [2, 2, 1] }, ['a[1]']],
    [
      {
        a: {
          $unordered: [
            { id: 1, n: 5 },
            { id: 2, n: 6 },
          ],
        },
      },
      {
        a: [
          { id: 2, n: 6 },
          { id: 1, n: 0 },
        ],
      },
      ['a[0].n'],
    ],
    [{ a: [] }, { a: {} }, ['a']],
    [{ $ref: 'x', constructor: 1 }, { $ref: 'x' }, ['constructor']],
  ])('%j met by %j', (expected, given, paths) => {
    const { correct, wrong_paths } = scoreReply({ type: 'json', expected }, JSON.stringify(given));
    expect([correct, wrong_paths]).toEqual([paths.length === 0, paths]);
  });

  test('a reply with no object has every path wrong', () => {
    expect(scoreReply({ type: 'json', expected: { a: 1, b: { c: 2 } } }, 'No.').wrong_paths).toEqual(['a', 'b.c']);
  });
});
