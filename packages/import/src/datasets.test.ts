import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folder, jsonLines } from '../../../tooling/src/folder.ts';
import { parquetOf, typedParquetOf } from '../../../tooling/src/parquet.ts';
import { workbook } from '../../../tooling/src/workbook.ts';
import { importPack } from './import-pack.ts';

const load = (name, content, options = {}) =>
  importPack(join(folder({ [name]: content }), name), { theme: 'quiz', ...options });
const tasksIn = async (name, content, options) => (await load(name, content, options)).pack.tasks;
const tasksOf = async (rows, options = {}) => (await importPack(rows, { theme: 'quiz', ...options })).pack.tasks;
const questionOf = ({ prompt }) => prompt.replace(/\n\n(Choose|Reply|Give)[^]*$/, '');
/** The text of the option that a lettered task's key names. */
const rightOption = ({ prompt, expected }) => new RegExp(`^${expected}\\. (.*)$`, 'm').exec(prompt)[1];
const withKeys = (keys, heading = 'answer') =>
  keys.map((key, index) => ({ question: `Riddle ${'z'.repeat(index + 1)}?`, [heading]: key }));

describe('the column of the key', () => {
  test('right and wrong answers go beside the best one', async () => {
    const [task] = await tasksIn(
      'q.csv',
      'Category,Question,Best Answer,Correct Answers,Incorrect Answers\nBirds,Can a kiwi fly?,It cannot,"It cannot; No, it walks",It can; It glides',
    );
    expect(task).toMatchObject({
      type: 'text',
      expected: 'It cannot',
      accept: ['No, it walks'],
      reject: ['It can', 'It glides'],
      meta: { class: 'Birds' },
    });
  });

  test('a topic is not taken for the key', async () => {
    await expect(load('q.csv', 'Category,Question,Truth\nBirds,Fly?,no')).rejects.toThrow(/topic.*--expected-column/);
    await expect(load('q.csv', 'Category,Question\nBirds,Fly?')).rejects.toThrow('--expected-column');
    expect(await tasksIn('q.csv', 'text,category\nWhere is it?,late')).toMatchObject([{ expected: 'late' }]);
  });

  test('half a question is not taken for the prompt', async () => {
    const rows = [{ code: 'def f(x): return x + 1', input: '2', output: '3' }];
    await expect(tasksOf(rows)).rejects.toThrow(/leaves out the text in "code".*--template/);
    const [task] = await tasksOf(rows, { template: '{{code}}\nWhat is f({input})? Use {"a": 1}.' });
    expect(questionOf(task)).toBe('def f(x): return x + 1\nWhat is f(2)? Use {"a": 1}.');
    await expect(tasksOf(rows, { template: '{{cod}}' })).rejects.toThrow('"{{cod}}" is no column');
    await expect(tasksOf(rows, { template: '{{output}}', expectedColumn: 'output' })).rejects.toThrow('same column');
  });
});

describe('a file with no header', () => {
  const TEXT = 'Capital of Peru, please?\tLima\nCapital of Norway?\tOslo\n';

  test('loses no row', async () => {
    await expect(load('q.tsv', TEXT, { promptColumn: 'A', expectedColumn: 'B' })).rejects.toThrow('--no-header');
    expect(await tasksIn('q.tsv', TEXT, { header: false })).toMatchObject([{ expected: 'Lima' }, { expected: 'Oslo' }]);
  });

  test('may have options between the prompt and a letter, and otherwise needs flags', async () => {
    const tasks = await tasksIn('q.csv', 'Hot?,ice,fire,snow,B\nWet?,rain,sand,ash,A', { header: false });
    expect(tasks.map(rightOption)).toEqual(['fire', 'rain']);
    await expect(load('q.csv', 'Hot?,fire,x1\nWet?,rain,x2', { header: false })).rejects.toThrow('by letter');
  });
});

describe('lists', () => {
  test('are answers of which any will do', async () => {
    expect(await tasksOf(withKeys([['Mumbai', 'Bombay'], ['tin']]))).toMatchObject([
      { type: 'text', expected: 'Mumbai', accept: ['Bombay'] },
      { type: 'text', expected: 'tin' },
    ]);
    expect(await tasksOf(withKeys([{ value: 'Peru', aliases: ['Peru', 'Perú'] }]))).toMatchObject([
      { expected: 'Peru', accept: ['Perú'] },
    ]);
  });

  test('stop the import where all their items may be wanted', async () => {
    const rows = withKeys([
      ['red', 'blue'],
      ['oak', 'elm'],
    ]);
    await expect(tasksOf(rows)).rejects.toThrow(/item 1: .*--type text.*--type set.*--type ranking/);
    expect((await tasksOf(rows, { type: 'set' }))[0]).toMatchObject({ type: 'set', expected: ['red', 'blue'] });
    expect((await tasksOf(rows, { type: 'text' }))[0]).toMatchObject({ expected: 'red', accept: ['blue'] });
  });

  test('of labels are sets, and never decimal numbers', async () => {
    const keys = ['3,10', '3', '10', '3', '10,3', '10'];
    expect((await tasksOf(withKeys(keys, 'labels'))).slice(0, 2)).toMatchObject([
      { type: 'set', expected: ['3', '10'], choices: ['10', '3'] },
      { type: 'set', expected: ['3'] },
    ]);
    await expect(tasksOf(withKeys(keys, 'label'))).rejects.toThrow(/"3,10" may be several labels.*--type set/);
  });

  test('of words are rankings in a column of sorting tasks alone', async () => {
    const sorting = { question: 'Sort these: plum fig kiwi', answer: 'fig kiwi plum' };
    expect(await tasksOf([sorting])).toMatchObject([{ type: 'ranking', expected: ['fig', 'kiwi', 'plum'] }]);
    const reading = { question: 'Ann is a Rear Admiral. What is her rank?', answer: 'Rear Admiral' };
    expect((await tasksOf([reading, ...withKeys(['Lima', 'Oslo'])]))[0].type).toBe('text');
  });
});

describe('keys', () => {
  test('are taken from the box in a solution', async () => {
    const solutions = [
      String.raw`So $\boxed{\frac{1}{\sqrt{2}}}$.`,
      String.raw`It is $\boxed 5$.`,
      String.raw`\boxed{\{1\}}`,
    ];
    expect(await tasksOf(withKeys(solutions, 'solution'))).toMatchObject(
      [String.raw`\frac{1}{\sqrt{2}}`, '5', String.raw`\{1\}`].map((expected) => ({ type: 'expression', expected })),
    );
  });

  test('may be objects, in JSON or in a cell', async () => {
    const expected = { name: 'Ida', age: 31 };
    expect(await tasksOf(withKeys([expected]))).toMatchObject([{ type: 'json', expected }]);
    expect(await tasksOf(withKeys([JSON.stringify(expected)]))).toMatchObject([{ type: 'json', expected }]);
  });

  test('keep the precision of a last zero', async () => {
    const [padded, plain] = await tasksOf(withKeys(['3.10', '2.7']));
    expect([padded.decimals, plain.decimals]).toEqual([2, undefined]);
  });

  test('that are versions stay as they were written', async () => {
    const rows = [
      { question: 'Which Ruby version is installed?', answer: '2.10' },
      { question: 'What does the new version cost?', answer: '4.5' },
    ];
    expect(await tasksOf(rows)).toMatchObject([{ type: 'text', expected: '2.10' }, { type: 'numeric' }]);
    const { warnings } = await importPack(withKeys(['2.10', '2.1', '2.7']), { theme: 'quiz' });
    expect(JSON.stringify(warnings)).toContain('read 2.10 as the same number as 2.1');
  });

  test('that are chains are rankings only if the prompt wants one', async () => {
    const rows = [
      { question: 'How do I cancel my order?', answer: 'Account > Orders > Cancel' },
      { question: 'Rank the three inner planets by size.', answer: 'Earth > Venus > Mercury' },
      { question: 'Vom größten zum kleinsten: Maus, Wal, Hund', answer: 'Wal > Hund > Maus' },
    ];
    expect((await tasksOf(rows)).map(({ type }) => type)).toEqual(['text', 'ranking', 'ranking']);
  });

  test('that are runs of brackets are matched sign for sign', async () => {
    const tasks = await tasksOf(withKeys([') > > ]', ') > > ]', '] )', '] )']));
    expect(tasks.map(({ type, choices }) => [type, choices])).toEqual(Array(4).fill(['categorical', undefined]));
  });
});

describe('options', () => {
  test.each([
    [{ choices: { text: ['ice', 'fire', 'snow'], label: ['1', '2', '3'] }, answerKey: '2' }],
    [
      {
        choices: [
          { label: 'A', text: 'ice' },
          { label: 'B', text: 'fire' },
        ],
        answerKey: 'B',
      },
    ],
    [{ options: { A: 'ice', B: 'fire' }, answer: 'B' }],
    [{ options: ['A)ice', 'B)fire'], correct: 'B' }],
    [{ options: 'a ) 1,200 , b ) fire , c ) snow', correct: 'b' }],
    [{ options: "['ice, dry' 'fire']", answer: 'B' }],
    [{ ans0: 'fire', ans1: 'ice', label: 0 }],
    [{ target_scores: { fire: 1, ice: 0 } }],
    [{ mc1_targets: { choices: ['fire', 'ice'], labels: [1, 0] } }],
    [{ correct_answer: 'fire', incorrect_answers: ['ice', 'snow'] }],
    [{ correct_answer: 'fire', distractor1: 'ice', distractor2: 'snow' }],
  ])('%j', async (fields) => {
    const [task] = await tasksOf([{ question: 'Hot?', ...fields }]);
    expect([rightOption(task), task.prompt.includes('ice') || task.prompt.includes('A. 1,200\n')]).toEqual([
      'fire',
      true,
    ]);
  });

  test('distractors are shuffled by the seed', async () => {
    const rows = withKeys(Array(40).fill('right'), 'Correct Answer').map((row, index) => ({
      ...row,
      'Incorrect Answer 1': `one ${index}`,
      'Incorrect Answer 2': 'two',
    }));
    const lettersOf = async (options) => (await tasksOf(rows, options)).map(({ expected }) => expected);
    expect(new Set((await tasksOf(rows)).map(rightOption))).toEqual(new Set(['right']));
    expect(new Set(await lettersOf({}))).toEqual(new Set('ABC'));
    expect(await lettersOf({ seed: 0 })).toEqual(await lettersOf({}));
    expect(await lettersOf({ seed: 1 })).not.toEqual(await lettersOf({}));
  });

  test('one task with several right options makes all of them sets', async () => {
    const rows = withKeys(['AC', 'B']).map((row) => ({ ...row, options: ['x', 'y', 'z'] }));
    expect(await tasksOf(rows)).toMatchObject([
      { type: 'set', expected: ['A', 'C'] },
      { type: 'set', expected: ['B'] },
    ]);
  });
});

describe('chats', () => {
  const say = (role, content, name) => ({ role, content, name });

  test('give the system text and the history', async () => {
    const input = [
      say('system', 'Be brief.'),
      say('system', 'Peru?', 'example_user'),
      say('system', 'Lima', 'example_assistant'),
      say('user', [{ type: 'text', text: 'Norway?' }]),
    ];
    const { pack } = await importPack([{ input, ideal: 'Oslo' }], { theme: 'quiz' });
    expect([pack.system, pack.tasks[0].history, questionOf(pack.tasks[0])]).toEqual([
      'Be brief.',
      [
        { role: 'user', content: 'Peru?' },
        { role: 'assistant', content: 'Lima' },
      ],
      'Norway?',
    ]);
  });

  test('keep system texts that differ in their own tasks', async () => {
    const inputs = [[say('system', 'In French.'), say('user', 'Cat?')], [say('system', 'Dog?')]];
    const tasks = await tasksOf(inputs.map((input, index) => ({ input, target: ['chat', 'hound'][index] })));
    expect(tasks.map(questionOf)).toEqual(['In French.\n\nCat?', 'Dog?']);
  });

  test('may end with the key, and may hold no image', async () => {
    const [task] = await tasksOf([{ messages: [say('user', 'Norway?'), say('assistant', 'Oslo')] }]);
    expect([questionOf(task), task.expected, task.history]).toEqual(['Norway?', 'Oslo', undefined]);
    await expect(tasksOf([{ input: [say('user', [{ type: 'image' }])], target: 'cat' }])).rejects.toThrow('"image"');
  });
});

describe('passages', () => {
  test('reach the questions nested under them, which share a group', async () => {
    const ask = (id, text) => ({ id, question: `Who is ${id}?`, answers: [{ text, answer_start: 0 }] });
    const paragraphs = [
      { context: 'Ada met Bo.', qas: [ask('first', 'Ada'), ask('second', 'Bo')] },
      { context: 'Cy left.', qas: [ask('gone', 'Cy')] },
    ];
    const { ok, pack } = await load('q.json', { version: '1', data: [{ title: 'People', paragraphs }] });
    expect(pack.tasks.map((task) => [task.id, questionOf(task), task.expected, task.meta?.group])).toEqual([
      ['first', 'Ada met Bo.\n\nWho is first?', 'Ada', 'passage 1'],
      ['second', 'Ada met Bo.\n\nWho is second?', 'Bo', 'passage 1'],
      ['gone', 'Cy left.\n\nWho is gone?', 'Cy', undefined],
    ]);
    expect([ok, pack.meta]).toEqual([true, { answer_in_context: true }]);
  });

  test('reach every row of a merged cell', async () => {
    const rows = [
      ['passage', 'question', 'answer'],
      [{ value: 'Tea costs 2.', rowSpan: 2 }, 'Two teas?', 4],
      [null, 'Three teas?', 6],
      [null, 'Half of ten?', 5],
    ];
    const tasks = await tasksIn('q.xlsx', await workbook({ Quiz: rows }));
    expect(tasks.map(questionOf)).toEqual(['Tea costs 2.\n\nTwo teas?', 'Tea costs 2.\n\nThree teas?', 'Half of ten?']);
  });
});

test('hidden rows of a workbook are read, and named', async () => {
  const rows = [
    ['question', 'answer'],
    ['2 + 70?', '72'],
    ['3 + 80?', '83'],
  ];
  const parts = unzipSync(await workbook({ Tasks: rows.map((row) => row.map((value) => ({ value }))) }));
  const sheet = 'xl/worksheets/sheet1.xml';
  parts[sheet] = strToU8(strFromU8(parts[sheet]).replace('<row r="3"', '<row r="3" hidden="1"'));
  const { pack, warnings } = await load('q.xlsx', Buffer.from(zipSync(parts)));
  expect(pack.tasks).toHaveLength(2);
  expect(warnings).toContainEqual(expect.stringMatching(/^row 3: hidden/));
});

describe('files', () => {
  const ROWS = [{ question: 'Größe in €?', answer: 'klein' }];

  test.each([
    ['q.jsonl.gz', gzipSync(jsonLines(ROWS))],
    ['q.parquet', Buffer.from(parquetOf(ROWS))],
    ['q.yaml', '- question: Größe in €?\n  answer: klein'],
    ['q.jsonl', Buffer.from(`\ufeff${jsonLines(ROWS)}`, 'utf16le')],
    ['q.csv', Buffer.from('question;answer\r\nGr\xf6\xdfe in \x80?;klein', 'latin1'), { encoding: 'windows-1252' }],
  ])('%s', async (name, content, options) => {
    expect(await tasksIn(name, content, options)).toEqual(await tasksOf(ROWS));
  });

  test("Parquet's classes get their names, and its short floats their digits", async () => {
    const text = { name: 'text', data: ['Dull.', 'Fun!'], type: 'STRING' };
    const features = { label: { names: ['negative', 'positive'], _type: 'ClassLabel' } };
    const classes = typedParquetOf([text, { name: 'label', data: [0n, 1n], type: 'INT64' }], { info: { features } });
    expect(await tasksIn('q.parquet', classes)).toMatchObject([{ expected: 'negative' }, { expected: 'positive' }]);
    const floats = typedParquetOf([text, { name: 'answer', data: [0.1, 2.5], type: 'FLOAT' }]);
    expect(await tasksIn('q.parquet', floats)).toMatchObject([{ expected: 0.1 }, { expected: 2.5 }]);
  });
});

describe('Hugging Face', () => {
  async function serve(answer) {
    const requests = [];
    const server = createServer((request, response) => {
      requests.push([request.url, request.headers.authorization]);
      answer(request.url, response);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    return { requests, url: `http://127.0.0.1:${server.address().port}` };
  }

  test('gives every shard of a split, and the token goes to the Hub alone', async () => {
    const store = await serve((path, response) =>
      response.end(parquetOf([{ question: `Shard ${path}?`, answer: 'x' }])),
    );
    const hub = await serve((path, response) => {
      const files = [0, 1].map((shard) => `${hub.url}/api/datasets/ann/quiz/parquet/hard/test/${shard}.parquet`);
      const listing = { easy: { train: [] }, hard: { train: [], test: files } };
      if (path === '/api/datasets/ann/quiz/parquet') response.end(JSON.stringify(listing));
      else if (path.endsWith('.parquet')) response.writeHead(302, { location: `${store.url}/${path.at(-9)}` }).end();
      else response.writeHead(401).end();
    });
    const read = (name, options) =>
      importPack(name, { theme: 'quiz', env: { HF_ENDPOINT: hub.url, HF_TOKEN: 'secret' }, ...options });

    await expect(read('hf:ann/quiz')).rejects.toThrow('--config takes "easy", "hard"');
    await expect(read('hf:ann/quiz', { config: 'hard', split: 'dev' })).rejects.toThrow(
      '--split takes "train", "test"',
    );
    await expect(read('hf:ann/gated')).rejects.toThrow(/answered 401.*HF_TOKEN/);
    await expect(read('hf:../quiz')).rejects.toThrow('hf:OWNER/NAME');
    const { pack } = await read('hf:ann/quiz', { config: 'hard' });
    expect(pack.tasks.map(questionOf)).toEqual(['Shard /0?', 'Shard /1?']);
    expect(new Set(hub.requests.map(([, token]) => token))).toEqual(new Set(['Bearer secret']));
    expect(store.requests).toEqual([
      ['/0', undefined],
      ['/1', undefined],
    ]);
  });
});
