import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scoreReply, withPackDefaults } from '@swarph/engine';
import { afterAll, describe, expect, test } from 'vitest';
import { importPack } from '../import-pack.ts';

const folder = mkdtempSync(join(tmpdir(), 'swarph-benchmarks-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

describe('BFCL', () => {
  const properties = {
    size: { type: 'float' },
    note: { type: 'string' },
    oven: { type: 'dict', properties: { heat: { type: 'any' } } },
  };
  const bake = {
    name: 'oven.bake',
    description: 'Bakes.',
    parameters: { type: 'dict', properties, required: ['size'] },
  };
  const question = (id) => ({ id, question: [[{ role: 'user', content: 'Bake a loaf of 2 kg.' }]], function: [bake] });

  test('accepted values become matchers, and types become those of JSON', async () => {
    const wanted = { size: [2, ''], note: ['', 'rye loaf', 'loaf'], oven: [{ heat: [200, ''] }] };
    const keys = saved('keys.json', JSON.stringify({ id: 'simple_python_1', ground_truth: [{ 'oven.bake': wanted }] }));
    const { pack, ok } = await importPack([question('simple_python_1')], { theme: 't', keys });
    const [task] = withPackDefaults(pack).tasks;
    expect(ok).toBe(true);
    expect(task.tools[0].parameters).toMatchObject({ type: 'object', properties: { size: { type: 'number' } } });
    expect(task.expected[0].arguments).toEqual({
      size: 2,
      note: { $optional: { $any_of: ['rye loaf', 'loaf'] } },
      oven: { heat: { $optional: 200 } },
    });
    const toolCalls = [{ name: 'oven.bake', arguments: { size: 2, note: 'Rye-Loaf', oven: {} } }];
    expect(scoreReply(task, { text: '', toolCalls }).correct).toBe(true);
  });

  test('only irrelevance needs no keys', async () => {
    expect((await importPack([question('live_irrelevance_3-1-0')], { theme: 't' })).pack.tasks[0].expected).toEqual([]);
    await expect(importPack([question('parallel_3')], { theme: 't' })).rejects.toThrow('--keys FILE');
  });

  test.each(['simple_java', 'multi_turn_base', 'live_relevance'])('%s is refused by name', async (category) => {
    await expect(importPack([question(`${category}_3`)], { theme: 't' })).rejects.toThrow(
      `${category} cannot come over`,
    );
  });
});

describe('IFEval', () => {
  const rowWith = (name, settings) => [{ key: 1, prompt: 'Write.', instruction_id_list: [name], kwargs: [settings] }];
  const lessThan = (name, count) => ({ relation: 'less than', [name]: count });

  test.each([
    ['keywords:forbidden_words', { forbidden_words: ['caf'] }, 'A café.', 'A CAF.'],
    ['keywords:frequency', { keyword: 'c++', ...lessThan('frequency', 2) }, 'C++ or c', 'C++ or c++'],
    ['length_constraints:number_words', lessThan('num_words', 3), 'Très bien', "It's fine"],
    ['length_constraints:number_sentences', lessThan('num_sentences', 3), 'Dr. Li left. Why?', 'Go. Now! Run'],
    ['length_constraints:number_paragraphs', { num_paragraphs: 2 }, '***\na\n***\nb\n***', 'a *** *** b'],
    [
      'length_constraints:nth_paragraph_first_word',
      { num_paragraphs: 2, nth_paragraph: 2, first_word: 'so' },
      'a\n\n"So, b',
      'a\n\nSome',
    ],
    ['detectable_format:number_bullet_lists', { num_bullets: 2 }, '**Hi**\n* a\n - b', '* a'],
    ['detectable_format:number_highlighted_sections', { num_highlights: 2 }, '*a* **b**', '**a** and * *'],
    ['detectable_format:json_format', {}, '```JSON\n{}\n```', 'Here: {}'],
    ['detectable_format:title', {}, '<<A>>', '<< >>'],
    ['combination:two_responses', {}, 'a\n******\nb', 'a\n******\na'],
    ['startend:end_checker', { end_phrase: 'Any more?' }, '"any more?" ', 'Any more?\nBye'],
    ['change_case:english_capital', {}, 'OK 1', '1'],
    ['punctuation:no_comma', {}, 'Yes', ' '],
  ])('%s', async (name, settings, good, bad) => {
    const { pack } = await importPack(rowWith(name, settings), { theme: 't' });
    expect([good, bad].map((reply) => scoreReply(pack.tasks[0], reply).correct)).toEqual([true, false]);
  });

  test.each([
    ['language:response_language', 'cannot come over'],
    ['ja:letters:no_katakana', "is not one of IFEval's"],
    ['keywords:existence', 'needs a list as "keywords"'],
  ])('%s is refused', (name, why) => expect(importPack(rowWith(name, {}), { theme: 't' })).rejects.toThrow(why));
});

test('--keys joins any two files by id, and names a question that has no key', async () => {
  const questions = saved(
    'questions.csv',
    'ID,question\nb,What is 3 plus 80?\na,What is 2 plus 70?\nc,What is 9 plus 9?\n',
  );
  const keys = saved('keys.csv', '\uFEFFid;answer\na;72\nb;83\n');
  await expect(importPack(questions, { theme: 't', keys })).rejects.toThrow('no key for the id "c"');
  const { pack } = await importPack(questions, { theme: 't', keys, skipBadRows: true });
  expect(pack.tasks.map(({ id, expected }) => [id, expected])).toEqual([
    ['b', 83],
    ['a', 72],
  ]);
});
