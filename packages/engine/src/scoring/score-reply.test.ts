import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scoreReply } from './score-reply.ts';
import { TASK_TYPES, needsJudge, rightReply } from './task-types.ts';

const read = (task, reply) => scoreReply(task, reply).answer;
const isRight = (task, reply) => scoreReply(task, reply).correct;

describe('a number', () => {
  const task = { type: 'numeric', prompt: 'A crate holds 9 melons. How many are in 4 crates?', expected: 36 };
  test.each([
    ['{"steps": "one\ntwo", "answer": "36 melons"}', '36'],
    ["{'Answer': 36,}", '36'],
    ['{"answer": "9 * 4 = 36"}', '36'],
    ['{"answer": 36, "draft": {"answer": 35}}', '36'],
    ['{"answer": 35} Sorry: {"answer": 36}', '36'],
    ['{"answer": 36, "why": "First 35. Wait, the answer is 35 plus one."}', '36'],
    ['{"answer": 36}\n\n## Question:\nAnd 5 crates?\n{"answer": 45}', '36'],
    ['<think>The answer is 35.</think>36', '36'],
    ['<answer>36</answer> That is 3 dozen.', '36'],
    ['9 x 4\n#### 36', '36'],
    ['There are 36 melons in 4 crates.', '36'],
    ['36\n\nEach of 4 crates has 9.', '36'],
    ['The answer is 36, since 40 - 4 = 36. Hope that helps!', '36'],
    ['If the answer is 30, some are missing. So they total thirty-six.', '36'],
    ['**Final answer:**\n\n$1,234.50', '1234.5'],
    ['Antwort: 1.234,5', '1234.5'],
    ['\\boxed{70{,}000}', '70000'],
    ['\\boxed{-\\dfrac{3}{4}}', '-0.75'],
    ['1½ cups', '1.5'],
    ['2.5 × 10^-3', '0.0025'],
    ['about 1.2 million', '1200000'],
    ['two hundred and five', '205'],
    ['٤٢', '42'],
    ['The answer is 36 or 45.', null],
    ['\\boxed{36} or \\boxed{45}', null],
    ['35, 36, 37', null],
    ['35\n36\n37', null],
    ['{"answer": "30-36"}', null],
    ['It is not 36.', null],
    ['More than 36.', null],
    ['\\boxed{36\\pi}', null],
    ['{"answer": "unknown", "why": "maybe 36"}', null],
    ['{"reasoning": "9 * 4 = 36', null],
    ['<think>So far 36', null],
    [task.prompt, null],
  ])('%j reads as %s', (reply, answer) => expect(read(task, reply)).toBe(answer));

  test.each([
    [{ expected: 2.72 }, '2.71828', true],
    [{ expected: 2.72 }, '2.7', false],
    [{ expected: 0.5 }, '0.55', false],
    [{ expected: 1999 }, '1998', false],
    [{ expected: 7 }, '7.01', false],
    [{ expected: 0.07 }, '7%', true],
    [{ expected: 7 }, '7%', true],
    [{ expected: 2 }, '2 million', false],
    [{ expected: 2, prompt: 'How many, in millions?' }, '2 million', true],
    [{ expected: 1, tolerance: { absolute: 0.1 } }, '1.1', true],
    [{ expected: 100, tolerance: { absolute: 1, relative: 0.1 } }, '109', true],
    [{ expected: 3, accept: [-3] }, '-3', true],
    [{ expected: 3, scoring: { strict_json: true } }, "{'answer': 3}", false],
  ])('the key %j and the reply %s: %s', (key, reply, right) =>
    expect(isRight({ type: 'numeric', ...key }, reply)).toBe(right),
  );
});

describe('a label', () => {
  const lettered = {
    type: 'categorical',
    prompt: 'Which is a metal?\nA. neon\nB. tin\nC. sulfur\nD. argon',
    expected: 'B',
    choices: ['A', 'B', 'C', 'D'],
  };
  test.each([
    ['b', 'B'],
    ['**(B)**', 'B'],
    ['B. tin\n\nNeon (A) and argon (D) are gases.', 'B'],
    ['Tin.', 'B'],
    ['The metal here is tin.', 'B'],
    ['A metal conducts, so I pick option B.', 'B'],
    ['A. neon is a gas\nB. tin conducts\nC. sulfur does not\nSo B fits.', 'B'],
    ['It is not A. It is B.', 'B'],
    ['The correct answer is B, because C is brittle.', 'B'],
    ['\\boxed{\\text{B}}', 'B'],
    ['The answer is (B) and (C).', null],
    ['B\nA\nD\nC', null],
    [lettered.prompt, null],
  ])('%j reads as %s', (reply, answer) => {
    const score = scoreReply(lettered, reply);
    expect(score.correct).toBe(answer === 'B');
    if (answer) expect(score.answer).toBe(answer);
  });

  test.each([
    [{ expected: 'spam', choices: ['spam', 'not spam'] }, 'This is not spam.', false],
    [{ expected: 'not spam', choices: ['spam', 'not spam'] }, 'This is not spam.', true],
    [{ expected: 'yes', choices: ['yes', 'no'] }, 'There is no doubt about it, so yes.', true],
    [{ expected: 'No' }, 'No, it does not return.', true],
    [{ expected: 'keep', prompt: 'Reply: {"answer": "keep" or "drop"}' }, 'I would keep it.', true],
    [{ expected: '(B)', prompt: 'Options:\n(A) Monday\n(B) Friday' }, 'Friday', true],
    [{ expected: 'Friday', choices: ['Monday', 'Friday'], prompt: 'A) Monday\nB) Friday' }, 'B', true],
    [{ expected: 'a_b', choices: ['a_b', 'a b'] }, '{"answer": "a b"}', false],
    [{ expected: "['x', True]", scoring: { case_sensitive: true } }, '{"answer": ["x",true]}', true],
    [{ expected: "' x'", scoring: { case_sensitive: true } }, '{"answer": " x"}', true],
    [{ expected: "'x'", scoring: { case_sensitive: true } }, '{"answer": " x"}', false],
    [{ expected: '7', scoring: { case_sensitive: true } }, '{"answer": "\'7\'"}', false],
  ])('the key %j and the reply %j: %s', (key, reply, right) =>
    expect(isRight({ type: 'categorical', ...key }, reply)).toBe(right),
  );
});

test.each([
  ['ranking', ['elm', 'oak', 'yew'], 'From first to last: Elm, oak and then yew.', true],
  ['ranking', ['elm', 'oak', 'yew'], 'Sorted:\n1. **elm** (short)\n2. oak - taller\n3. yew\n\nDone.', true],
  ['ranking', ['elm', 'oak', 'yew'], 'elm oak yew', true],
  ['ranking', ['elm', 'oak', 'yew'], "{'answer': ['elm', 'oak', 'yew',]}", true],
  ['ranking', [3, 1, 2], 'The answer is 3 → 1 → 2.', true],
  ['ranking', ['elm', 'oak', 'yew'], 'elm, oak', false],
  ['ranking', ['elm', 'oak', 'yew'], 'oak > elm > yew', false],
  ['set', ['elm', 'oak'], 'The answer is oak and elm.', true],
  ['set', ['elm', 'oak'], 'oak or elm', false],
  ['set', ['elm', 'oak'], '- oak\n- elm\n- yew', false],
  ['set', [], '{"answer": []}', true],
  ['json', { tree: 'elm', rings: [1, 2] }, "Here: {tree: 'Elm', rings: [1, 2,], }", true],
  ['json', { tree: 'elm', rings: [1, 2] }, '{"tree": "elm", "rings": [2, 1]}', false],
  ['json', { tree: 'elm' }, '{"tree": "elm", "age": 4}', false],
  ['expression', '\\frac{\\pi}{2}', '{"answer": "\\frac{\\pi}{2}"}', true],
  ['expression', '2\\sqrt{3}', 'So the side is $\\sqrt{12}$.', true],
  ['text', 'Marie Curie', 'It was discovered by Curie in 1898.', null],
  ['text', 'Marie Curie', 'Pierre Curie', null],
  ['text', 'red blood cells', 'white blood cells', null],
  ['text', 'Iceland', 'Ireland', false],
  ['text', '3 May 1901', 'May 3rd, 1901', true],
  ['text', '3 May 1901', 'May 4, 1901', null],
  ['text', 'eight', 'It has 8 legs.', true],
  ['text', 'Lagos', 'It could be Lagos or Accra.', null],
  ['text', 'Lagos', "It isn't Lagos.", false],
])('the %s key %j and the reply %j: %s', (type, expected, reply, right) => {
  expect(isRight({ type, expected, prompt: 'Which?' }, reply)).toBe(right);
});

test('a set takes its letters in any form', () => {
  const task = { type: 'set', prompt: 'A. x1\nB. x2\nC. x3', choices: ['A', 'B', 'C'], expected: ['A', 'C'] };
  expect(['CA', 'The answer is (A) and (C).', 'A, B, C'].map((reply) => isRight(task, reply))).toEqual([
    true,
    true,
    false,
  ]);
});

test('rules decide a sentence only where the reply is a listed answer', () => {
  const task = { type: 'text', expected: 'Bulls are angered by movement', reject: ['Bulls are angered by red'] };
  const replies = ['Bulls are angered by movement.', 'bulls are angered by red', 'The waving provokes them.', ''];
  expect(needsJudge(task)).toBe(true);
  expect(replies.map((reply) => isRight(task, reply))).toEqual([true, false, null, false]);
  expect(needsJudge({ type: 'text', expected: 'The Lion, the Witch and the Wardrobe' })).toBe(false);
});

test('partial credit gives a wrong answer its distance', () => {
  const distance = (task, reply) => scoreReply({ ...task, scoring: { partial_credit: true } }, reply).distance;
  expect(distance({ type: 'numeric', expected: 40 }, 'About 50.')).toBe(0.25);
  expect(distance({ type: 'ranking', expected: ['x', 'y', 'z'] }, 'y > x > z')).toBe(0.3333);
  expect(distance({ type: 'set', expected: ['x', 'y'] }, 'x')).toBe(0.5);
  expect(distance({ type: 'json', expected: { a: 1, b: 2 } }, '{"a": 1, "b": 3}')).toBe(0.5);
});

const KEYS = {
  numeric: fc.double({ noNaN: true, noDefaultInfinity: true }),
  categorical: fc.string({ minLength: 1 }).filter((key) => /\w/.test(key)),
  ranking: fc.uniqueArray(fc.stringMatching(/^\w[\w ,.]{0,8}\w$/), { minLength: 2 }),
  text: fc.stringMatching(/^\w[\w ,.']{0,30}\w$/),
  expression: fc.constantFrom('x^2', '\\frac{1}{3}', '(1, 2]'),
  set: fc.uniqueArray(fc.stringMatching(/^\w{1,8}$/)),
  json: fc.dictionary(fc.stringMatching(/^\w{1,5}$/), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 }),
};
KEYS.tool_call = fc.array(fc.record({ name: fc.constantFrom('a', 'b'), arguments: KEYS.json }), { maxLength: 3 });
const typesWithReply = Object.keys(TASK_TYPES).filter((type) => TASK_TYPES[type].replyWith);
const anyTask = fc.oneof(...typesWithReply.map((type) => fc.record({ type: fc.constant(type), expected: KEYS[type] })));

test('the key itself is right, and keeps the format', () => {
  const passes = (task) => {
    expect(scoreReply(task, rightReply(task))).toMatchObject({ correct: true, format_kept: true });
  };
  fc.assert(fc.property(anyTask, passes), { seed: 1, numRuns: 1500 });
});

test('what is read does not depend on the key', () => {
  const pieces = fc.constantFrom(
    '{"answer": ',
    '"',
    '}',
    'The answer is ',
    '\\boxed{',
    '12',
    ' or ',
    'x',
    ', ',
    '\n',
    '. ',
    '[',
    ']',
  );
  const readsAlike = (task, parts) => {
    const other = { type: task.type, expected: fc.sample(KEYS[task.type], { seed: 5, numRuns: 1 })[0] };
    expect(read(task, parts.join(''))).toBe(read(other, parts.join('')));
  };
  fc.assert(fc.property(anyTask, fc.array(pieces), readsAlike), { seed: 2, numRuns: 500 });
});
