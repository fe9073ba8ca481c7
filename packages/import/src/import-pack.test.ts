import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder, jsonLines } from '../../../tooling/src/folder.ts';
import { workbook } from '../../../tooling/src/workbook.ts';
import { importPack } from './import-pack.ts';

const run = (content, options = {}, name = 'q.csv') =>
  importPack(join(folder({ [name]: content }), name), { theme: 'quiz', ...options });
const keysIn = ({ pack }) => pack.tasks.map(({ expected }) => expected);
const typesIn = ({ pack }) => pack.tasks.map(({ type }) => type);
/** A sheet with these keys, in rows 2 and on. */
const sheetOf = (keys, separator = ',', heading = 'answer') =>
  [
    `question${separator}${heading}`,
    ...keys.map((key, index) => `Riddle ${'z'.repeat(index + 1)}?${separator}"${key}"`),
  ].join('\n');

const ROWS = [
  { question: 'Half of nine, at the café?', answer: 4.5, weight: 1.5 },
  { question: 'A 5" nail;\nhow long are three?', answer: 15, weight: 1 },
  { question: 'Two thousand and a quarter?', answer: 2000.25, weight: 2 },
];
const CLEAN = `question,answer,weight
"Half of nine, at the café?",4.5,1.5
"A 5"" nail;
how long are three?",15,1
Two thousand and a quarter?,2000.25,2
`;
const GERMAN = `Question;Answer;Weight
Half of nine, at the café?;4,5;1,5
"A 5"" nail;
how long are three?";15;1
Two thousand and a quarter?;2.000,25;2
`;
const TABS = GERMAN.replace(/;(?!\n)/g, '\t');
const GRID = [Object.keys(ROWS[0]), ...ROWS.map(Object.values)];

describe('a table gives the same pack however it was saved', () => {
  test('the clean one', async () => {
    const { pack, warnings } = await run(CLEAN);
    expect(warnings).toEqual([]);
    expect(pack.tasks[1]).toEqual({
      id: 't002',
      type: 'numeric',
      prompt: 'A 5" nail;\nhow long are three?\n\nReply ONLY with JSON: {"answer": <number>}',
      expected: 15,
      weight: 1,
    });
  });

  test.each([
    ['semicolons and decimal commas', GERMAN],
    ['a BOM, CRLF and a sep= line', `\ufeffsep=;\n${GERMAN}`.replaceAll('\n', '\r\n')],
    ['Unicode text', Buffer.from(`\ufeff${TABS}`, 'utf16le'), 'q.txt'],
    ['a title and notes', `Quiz, first draft\nBy;the maths team\n;;\n${GERMAN}`],
    ['names for groups of columns', `Input,Output,\n${CLEAN}`],
    ['padded headings', CLEAN.replace('question,answer', ' QUESTION , Correct_Answer (cm):')],
    ['spaces after commas', CLEAN.replace('?",4.5,', '?", "4.5", ')],
    ['empty rows and columns', `\n\n${CLEAN.replace(/^(?!how)/gm, ',').replace(',Two', ',,,\n\n,Two')}`],
    ['separate accents', CLEAN.normalize('NFD')],
    ['a total and a footnote', `${CLEAN}Total,2019.75,\n\nSource: the textbook`],
    ['a repeated header', CLEAN.replace('Two', 'Question,Answer,Weight\nTwo')],
    ['a JSON array', ROWS, 'q.json'],
    ['a JSON object holding one', { tags: ['a'], data: { rows: ROWS.map((row) => ({ row })) } }, 'q.json'],
    ['JSON with a row on each line', `{"rows": [${jsonLines(ROWS).replace(/\n(?=.)/g, ',\n')}]}`, 'q.json'],
    ['a JSON grid', GRID, 'q.json'],
    ['JSON lines in a .json file', `${jsonLines(ROWS)}\n`, 'q.json'],
    ['a workbook with notes', workbook({ Notes: [['Read me']], Quiz: [['Quiz'], [], ...GRID] }), 'Q.XLSX'],
  ])('%s', async (_, content, name) => {
    expect((await run(await content, {}, name)).pack).toEqual((await run(CLEAN)).pack);
  });
});

describe('keys', () => {
  test('fractions are mathematics, and no labels', async () => {
    const { pack } = await run('question,answer\nHalf of one?,1/2\nThree quarters?,3/4\nTwo and two?,4');
    expect(pack.tasks.map(({ type }) => type)).toEqual(['expression', 'expression', 'numeric']);
  });

  test.each([
    [['1,234', '2.5'], ',', [1234, 2.5]],
    [['1,234', '2,5', '1.234'], ';', [1.234, 2.5, 1234]],
    [['3.142', '0,125', '1 234'], ';', [3142, 0.125, 1234]],
    [['3.142', '1e3', '−4', '１２'], ',', [3.142, 1000, -4, 12]],
    [['$1,200.50', '7 €', '15%'], ',', [1200.5, 7, 15]],
    [['02134', '11354', '12', '12345678901234567890'], ',', ['02134', '11354', 12, '12345678901234567890']],
    [['035', '120', '007'], ',', [35, 120, 7]],
    [[...'1234567890'.split(''), '2,125'], ',', [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 2125]],
    [['Paris', 'Rome', '1,234'], ',', ['Paris', 'Rome', '1,234']],
    [['9 (apples)', '4 (pears)', 'Ann'], ',', [9, 4, 'Ann']],
    [['Yes', 'no', 'yes ', 'Yes'], ',', ['Yes', 'no', 'Yes', 'Yes']],
    [['0', '1', '1', '0'], ',', ['0', '1', '1', '0']],
    [['b > c > a', "['x, y', 'z']", 'Paris, France', '2²'], ',', ['b > c > a', 'x, y', 'Paris, France', '2²']],
    [['So 2 + 2.\n#### 4', 'A lot.\n#### 2,125'], ',', [4, 2125]],
  ])('%j with %s', async (keys, separator, expected) => {
    expect(keysIn(await run(sheetOf(keys, separator)))).toEqual(expected);
  });

  test('a doubtful number is settled by --decimal, or named', async () => {
    await expect(run(sheetOf(['7', '1,234']))).rejects.toThrow(/row 3: the key "1,234" could be 1234 .* or 1.234/);
    await expect(run(sheetOf(['1.234'], ';'))).rejects.toThrow(/row 2: the key "1.234" could be/);
    await expect(run(sheetOf(['1.5', '2,5', '1,234']))).rejects.toThrow(/row 4/);
    expect(keysIn(await run(sheetOf(['1,234']), { decimal: 'comma' }))).toEqual([1.234]);
    expect((await run(sheetOf(['2.5', '1,234']))).warnings).toEqual([
      expect.stringMatching(/^row 3: read numbers like 1,234 as 1234,/),
    ]);
    expect((await run(sheetOf(['2,5', '1,234', '5.678'], ';'))).warnings).toEqual([
      expect.stringMatching(/^row 3: read numbers like 1,234 as 1.234,/),
      expect.stringMatching(/^row 4: read numbers like 1.234 as 1234,/),
    ]);
  });

  test('a word among numbers is named', async () => {
    await expect(run(sheetOf(['1', '2', 'n/a']))).rejects.toThrow('row 4: the key is "n/a"');
    expect((await run(sheetOf(['1', '2', 'about 5']))).warnings).toEqual([expect.stringMatching(/^row 4: /)]);
  });

  test('labels that repeat become choices, and open answers are not given away', async () => {
    const { pack } = await run(sheetOf(['no', 'yes', 'Paris', 'Rome', 'It rains in the plain']));
    expect(pack.tasks.map(({ choices }) => choices)).toEqual([
      ['no', 'yes'],
      ['no', 'yes'],
      undefined,
      undefined,
      undefined,
    ]);
    expect(pack.tasks[0].prompt).toContain('"no", "yes"');
    expect(pack.tasks[4].type).toBe('text');
    expect((await run(sheetOf(['ham', 'spam', 'eggs'], ',', 'label'))).pack.tasks[0].choices).toEqual([
      'eggs',
      'ham',
      'spam',
    ]);
    await expect(run(sheetOf(['ham', 'span']), { choices: ['ham', 'spam'] })).rejects.toThrow('row 3: the key "span"');
  });

  test('small numbers under "label" are labels', async () => {
    expect(keysIn(await run(sheetOf(['2', '5', '2', 'other'], ',', 'label')))).toEqual(['2', '5', '2', 'other']);
  });

  test('a list is a ranking where the prompt asks to order its items', async () => {
    const result = await run('question;answer\nSort 300, 100 and 200.;100,200,300\nOrder 3 rolls for 5 euros;3,5');
    expect(keysIn(result)).toEqual([['100', '200', '300'], 3.5]);
  });

  test('a type column decides, unless it holds topics', async () => {
    const declared = await run('question,answer,type\nYear?,1999,Categorical\nOrder?,"b, a",ranking\nSum?,4,');
    expect(keysIn(declared)).toEqual(['1999', ['b', 'a'], 4]);
    expect((await run('problem,answer,type\nSum?,4,Algebra')).pack.tasks[0].meta).toEqual({ class: 'Algebra' });
    expect(typesIn(await run(sheetOf(['4', 'no']), { type: 'text' }))).toEqual(['text', 'text']);
  });

  test('a pattern takes its last match', async () => {
    const options = { expectedPattern: 'is (\\d+)' };
    expect(keysIn(await run(sheetOf(['It is 3, no, it is 4.']), options))).toEqual([4]);
    await expect(run(sheetOf(['is 3', 'three']), options)).rejects.toThrow('row 3: --expected-pattern finds no key');
    await expect(run(CLEAN, { expectedPattern: '(' })).rejects.toThrow('--expected-pattern: ');
  });

  test('a workbook is read as it shows', async () => {
    const cells = [
      { value: 0.07, format: '0%' },
      { value: 7, format: '00000' },
      { value: 1.5, format: '[h]:mm' },
      { value: 330 / 86_400, format: 'mm:ss' },
      { value: 0.1 + 0.2 },
      { value: new Date('2024-02-01'), format: 'dd/mm/yyyy' },
      { value: true },
      { value: 10 / 3, format: '$0.00' },
    ];
    const rows = cells.map((cell, index) => [`Riddle ${'z'.repeat(index + 1)}?`, cell]);
    const result = await run(await workbook({ Notes: [['x']], Quiz: [['question', 'answer'], ...rows] }), {}, 'q.xlsx');
    expect(keysIn(result)).toEqual([7, '00007', '36:00', '05:30', 0.3, '2024-02-01', 'TRUE', 3.33]);
    expect(result.pack.tasks[0].prompt).toContain('percentage');
    expect(result.pack.tasks[5].prompt).toContain('YYYY-MM-DD');
  });
});

describe('multiple choice', () => {
  const quiz = (first, second) =>
    `question,Option A,Option B,Option C,answer\nBiggest?,cat,whale,dog,${first}\nSmallest?,ant,cow,,${second}`;

  test.each([
    ['b', '(A)'],
    ['Whale', 'ant'],
    ['B. whale', 'Option A'],
    ['1', '0'],
  ])('keys %s and %s', async (first, second) => {
    const { pack } = await run(quiz(first, second));
    expect(pack.tasks).toMatchObject([
      { expected: 'B', choices: ['A', 'B', 'C'], prompt: expect.stringContaining('A. cat\nB. whale\nC. dog') },
      { expected: 'A', choices: ['A', 'B'] },
    ]);
  });

  test('a key that could name two options, or none, is refused', async () => {
    await expect(run(quiz(2, 1))).rejects.toThrow(/rows 2, 3: .*from-0.*from-1/);
    expect(keysIn(await run(quiz(2, 1), { optionKey: 'from-1' }))).toEqual(['B', 'A']);
    await expect(run(quiz('A', 'C'))).rejects.toThrow('row 3: the key "C"');
  });

  test('options in one field', async () => {
    const [labelled] = (await run('question,choices,answer\nHot?,ice|fire,Fire')).pack.tasks;
    expect(labelled).toMatchObject({ expected: 'fire', choices: ['ice', 'fire'] });
    const row = { question: 'Hot?', choices: { text: ['A) ice', 'B) fire'] }, answerKey: 'B' };
    expect((await run([row], {}, 'q.json')).pack.tasks[0].prompt).toMatch(/^Hot\?\n\nA. ice\nB. fire\n/);
  });
});

describe('messages name the row that a spreadsheet shows', () => {
  const TOP = 'sep=,\nMy quiz\n\nid,question,answer\na,"Two\nlines?",1\n\n';

  test.each([
    ['b,No key?', 'row 6: "answer" has no value'],
    ['b,,4', 'row 6: "question" has no value'],
    ['b,Many?,1,234', 'row 6: it has 4 cells'],
    ['b,Broken?,#DIV/0!', 'row 6: "answer" holds the spreadsheet error'],
    ['a,Again?,2', 'row 6: the id "a" is also that of row 4'],
    ['b,"Open?,2\nc,Next?,3', "row 6: a cell's opening quote"],
    ['b,"Open?,2\nc,"Next, please?",3', "row 6: a cell's opening quote"],
    ['b,Caf\xe9?,2', 'row 6: not UTF-8'],
  ])('%j', async (row, message) => {
    await expect(run(Buffer.from(`${TOP}z,Fine?,9\n${row}`.replace('\n\nz', '\nz'), 'latin1'))).rejects.toThrow(
      message,
    );
  });

  test('--skip-bad-rows names each row that it leaves out', async () => {
    const result = await run(`${jsonLines(ROWS)}\n{"question": "No key?"}\n{oops\n`, { skipBadRows: true }, 'q.jsonl');
    expect(result.pack.tasks).toHaveLength(3);
    expect(result.warnings).toEqual([
      expect.stringMatching(/^line 5: left out/),
      expect.stringMatching(/^line 6: left out/),
    ]);
  });

  test('so do the gates', async () => {
    const { ok, errors } = await run('Title\nquestion,answer\nSame?,1\n\nSame?,2');
    expect([ok, errors]).toEqual([false, [expect.stringMatching(/^row 5: The prompt is that of row 3/)]]);
  });
});

describe('columns and sheets', () => {
  test('stray quotes and empty cells keep their places', async () => {
    const { pack } = await run('id\tquestion\tclass\tanswer\n\t"Hi" she said, 5" tall\t\t4', {}, 'q.tsv');
    expect(pack.tasks).toMatchObject([{ prompt: expect.stringMatching(/^"Hi" she said, 5" tall\n/), expected: 4 }]);
  });

  test('unusual headings are listed, and can be named', async () => {
    const content = 'Sums, week one\nStory;Ask;Sum\nAnn has 2.;Twice that?;4,5\nBo has 3.;Twice that?;6';
    await expect(run(content)).rejects.toThrow('The columns are "Story", "Ask", "Sum". Pass --prompt-column');
    const { pack } = await run(content, { promptColumn: 'ask', expectedColumn: 'C', contextColumn: 'Story' });
    expect(pack.tasks[0]).toMatchObject({ prompt: expect.stringMatching(/^Ann has 2.\n\nTwice/), expected: 4.5 });
  });

  test('a repeated or rival heading is never settled in silence', async () => {
    await expect(run('question,answer,Answer\nSum?,1,2')).rejects.toThrow('columns B ("answer"), C ("Answer")');
    expect(keysIn(await run('question,answer,answer\nSum?,1,2', { expectedColumn: 'c' }))).toEqual([2]);
    await expect(run('question,answer,label\nSum?,1,2')).rejects.toThrow(/"answer" or in "label".*--expected-column/);
    expect(keysIn(await run('question,answer,label,solution\nSum?,1,,2'))).toEqual([1]);
  });

  test('a stray cell far from the table is refused before it fills the memory', async () => {
    const rows = [[...Array(5000).fill(null), 'stray'], ...GRID, ...Array.from({ length: 5000 }, () => []), ['end']];
    await expect(run(await workbook({ Quiz: rows }), {}, 'q.xlsx')).rejects.toThrow('by A5006 it spans more');
  });

  test('of two sheets with questions, the user chooses', async () => {
    const book = await workbook({ Easy: GRID.slice(0, 2), Hard: GRID });
    await expect(run(book, {}, 'q.xlsx')).rejects.toThrow('"Easy", "Hard". Choose one with --sheet');
    expect(keysIn(await run(book, { sheet: 'hard' }, 'q.xlsx'))).toHaveLength(3);
  });

  test.each([
    ['q.csv', '', 'no rows'],
    ['q.csv', 'question,answer\n', 'no questions'],
    ['q.xlsx', CLEAN, 'not a workbook'],
    ['q.xls', CLEAN, 'Save it as .xlsx'],
    ['q.json', '[{"question": "a",\n "answer": 1, "answer": 2}]', 'q.json:2:15: the field "answer" appears twice'],
    ['q.json', '[{"question": "a", "answer": 12345678901234567891}]', 'item 1: "answer" holds more digits'],
    ['q.json', '{"question": {"0": "a"}}', 'no list of rows'],
  ])('%s holding %j is refused', async (name, content, message) => {
    await expect(run(content, {}, name)).rejects.toThrow(message);
  });
});

test('--out replaces a file only with --force, and never a link or the input', async () => {
  const cwd = folder({ 'q.csv': CLEAN, 'p.json': 'mine' });
  symlinkSync('p.json', join(cwd, 'link.json'));
  const save = (out, force) => importPack(join(cwd, 'q.csv'), { theme: 'quiz', out: join(cwd, out), force });
  await expect(save('p.json')).rejects.toMatchObject({
    isRejection: true,
    message: expect.stringContaining('--force'),
  });
  await expect(save('link.json', true)).rejects.toThrow('is a link');
  await expect(save('q.csv', true)).rejects.toThrow('being imported');
  expect(readFileSync(join(cwd, 'p.json'), 'utf8')).toBe('mine');
  const { pack } = await save('p.json', true);
  expect(JSON.parse(readFileSync(join(cwd, 'p.json'), 'utf8'))).toEqual(pack);
});
