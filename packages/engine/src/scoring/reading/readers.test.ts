import { expect, test } from 'vitest';
import { findNumbers } from './numbers.ts';
import { readOptions } from './options.ts';
import { splitSentences } from './sentences.ts';

test.each([
  ['It costs $1,520.50 or -3.', { '1,520.50': [1520.5], '-3': [-3] }],
  ['1.520 und 1.520,5 und 12,5', { '1.520': [1.52, 1520], '1.520,5': [1520.5], '12,5': [12.5] }],
  ['15 600 and 1,20,000', { '15 600': [15600], '1,20,000': [120000] }],
  ['50% of 2 million', { '50%': [50, 0.5], '2 million': [2, 2e6] }],
  ['rund 1,2 Millionen', { '1,2 Millionen': [1.2, 1.2e6] }],
  ['3 тысячи', { '3 тысячи': [3, 3000] }],
  ['共3万5千元，35万人，4千米', { '3万5千': [35000], '35万': [35, 350000], 4: [4] }],
  ['٤٢ or ４３', { '٤٢': [42], '４３': [43] }],
  ['-\\dfrac{3}{4}, 1½, 70{,}000.5', { '-\\dfrac{3}{4}': [-0.75], '1½': [1.5], '70{,}000.5': [70000.5] }],
  ['2.5 × 10^-3', { '2.5 × 10^-3': [0.0025] }],
  ['thirty-six, not 5-3', { 'thirty-six': [36], 5: [5], 3: [3] }],
  ['EUR350 for B12 on 2031-06-30 at 9:30, v1.2.3, x^2', { 350: [350] }],
])('the numbers in %j', (text, wanted) => {
  const found = findNumbers(text).map(({ start, end, values }) => [text.slice(start, end), values]);
  expect(Object.fromEntries(found)).toEqual(wanted);
});

test.each([
  'Which?\nA. neon\nB. tin\nAnswer:',
  'Which?\r\n[A] neon\r\n[B] tin\r\n',
  'Which?\n**A)** neon\n**B)** tin',
  'Which? (A) neon (B) tin',
  'Which?\na\u3000neon\nb\u3000tin',
  'Which?\nＡ．neon\nＢ．tin',
  'Example?\nA. one\nB. two\n\nWhich?\nOption A: neon\nOption B: tin\nOption C: air',
])('the options in %j', (text) => {
  const options = readOptions(text).slice(0, 2);
  expect(options.map(({ label, text: written }) => `${label} ${written}`)).toEqual(['A neon', 'B tin']);
  expect(options.map(({ labelEnd, end }) => text.slice(labelEnd, end).trim())).toEqual(['neon', 'tin']);
});

test('options may have other letters, numbers or bullets', () => {
  const labelsOf = (text, labels) => readOptions(text, { labels }).map(({ label }) => label);
  expect(labelsOf('а) неон\nб) олово')).toEqual(['А', 'Б']);
  expect(labelsOf('① neon\n② tin', 'numbers')).toEqual(['1', '2']);
  expect(labelsOf('1. neon\n2. tin')).toEqual([]);
  expect(labelsOf('- air\n\n- neon\n- tin', 'bullets')).toEqual(['', '']);
});

test.each([
  [['It is not A.', 'It is B.']],
  [['B. tin is a metal.', 'why?', 'see p. 7, e.g. the top.']],
  [['Ask John F. Kennedy or Dr. Lee.', '**Done.**', 'It is 2.5 m.']],
  [['是的。', 'यह सही है।', 'لماذا؟', 'Ja!']],
])('the sentences %j', (wanted) => {
  const text = wanted.join(' ');
  expect(splitSentences(text).map(({ start, end }) => text.slice(start, end))).toEqual(wanted);
});

test.each([
  ['A. yeast\nB. mould\nC. algae\nD. E. coli', 'E. coli'],
  ['A) yeast\nB) mould\nC) algae\nD) E. coli', 'E. coli'],
  ['A. yeast B. mould C. algae D. E. coli', 'E. coli'],
  ['A. Grant\nB. Meade\nC. Sherman\nD. Robert E. Lee', 'Robert E. Lee'],
  ['A. tin\nB. zinc\nC. iron D. lead', 'lead'],
])('an initial is no label in %j', (text, last) => {
  const options = readOptions(text);
  expect([options.length, options.at(-1).text]).toEqual([4, last]);
});
