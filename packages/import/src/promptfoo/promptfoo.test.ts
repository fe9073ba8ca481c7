import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scoreReply } from '@swarph/engine';
import { describe, expect, test } from 'vitest';
import { folder } from '../../../../tooling/src/folder.ts';
import { importPack } from '../import-pack.ts';
import { render } from './nunjucks.ts';

const HELLO = [{ type: 'contains', value: 'hello' }];
const load = (config, files = {}, options = {}) => {
  const text = typeof config === 'string' ? config : JSON.stringify({ prompts: ['Say {{word}}'], ...config });
  const root = folder({ 'promptfooconfig.yaml': text, ...files });
  return importPack(join(root, 'promptfooconfig.yaml'), { theme: 'quiz', ...options });
};
const withTest = (fields, files, options) => load({ tests: [{ vars: { word: 'hi' }, ...fields }] }, files, options);
const promptsOf = ({ pack }) => pack.tasks.map(({ prompt }) => prompt);
const verdicts = ({ pack }, replies) => replies.map((reply) => scoreReply(pack.tasks[0], reply).correct);

describe('an assertion keeps its meaning', () => {
  const CASES = [
    ['contains', '500 mg', 'Take 1500 mg', 'Take 500 MG'],
    ['contains', 42, '142', 'forty-two'],
    ['contains', '{{word | upper}}', 'HI', 'hi'],
    ['icontains', 'Sorry', 'SORRY', 'No'],
    ['contains-all', ['a', 'b'], 'ba', 'a'],
    ['icontains-all', 'a, "b, c"', 'B, C A', 'a b c'],
    ['contains-any', 'x,y', 'y', 'Y'],
    ['icontains-any', ['x', 'y'], 'Y', 'z'],
    ['equals', 'Yes', 'Yes', 'Yes\n'],
    ['equals', { a: [1, 2], b: null }, '{"b": null, "a": [1, 2]}', '{"a": [2, 1], "b": null}'],
    ['regex', '^\\d+$', '12', 'It is\n12'],
    ['starts-with', '(a)', '(a) yes', 'No\n(a)'],
    ['is-json', undefined, '[1]', '```json\n[1]\n```'],
    ['is-json', 'required: [id]', '{"id": 1}', '{}'],
    ['is-json', { properties: { id: { type: 'string', nullable: true } } }, '{"id": null}', '{"id": 1}'],
    ['javascript', 'output.length < 3', 'ab', 'abc'],
    ['javascript', 'output.length <= 3', 'a\nc', 'abcd'],
    ['javascript', 'output.length >= 2 && !output.includes("x")', 'ab', 'ax'],
    ['javascript', "output.length > 2 || output.toLowerCase().includes('x')", 'X', 'ab'],
    ['word-count', 3, 'a - b', 'a b'],
    ['word-count', { max: 2 }, '', 'a b c'],
  ];

  test.each(CASES)('%s %j, and its negation', async (type, value, good, bad) => {
    expect(verdicts(await withTest({ assert: [{ type, value }] }), [good, bad])).toEqual([true, false]);
    expect(verdicts(await withTest({ assert: [{ type: `not-${type as string}`, value }] }), [good, bad])).toEqual([
      false,
      true,
    ]);
  });

  test('a rubric waits for a judge', async () => {
    const result = await withTest({ assert: [{ type: 'llm-rubric', value: 'Greets with {{word}}', metric: 'tone' }] });
    expect(result.pack.tasks[0].expected).toEqual([{ rubric: 'Greets with hi', name: 'tone' }]);
    expect(verdicts(result, ['hi'])).toEqual([null]);
  });

  test('a threshold passes the replies whose weighted score reaches it', async () => {
    const assert = [
      { type: 'contains-all', value: ['a', 'A'], weight: 2 },
      { type: 'contains', value: 'b' },
      { type: 'not-contains', value: 'c' },
      { type: 'contains', value: 'z', weight: 0 },
    ];
    const replies = ['aAc', 'b', 'abc', 'a', 'aAb'];
    expect(verdicts(await withTest({ assert, threshold: 0.5 }), replies)).toEqual([true, true, false, false, true]);
    const inSet = await withTest({ assert: [{ type: 'assert-set', assert, threshold: 0.75 }] });
    expect(verdicts(inSet, replies)).toEqual([false, false, false, false, true]);
    // A set earns part of its weight even where it fails.
    const overSet = await withTest({ assert: [{ type: 'assert-set', assert }], threshold: 0.5 });
    expect(overSet.warnings.join()).toContain('cannot express the threshold 0.5');
  });
});

describe('what cannot come over', () => {
  test.each([
    [{ type: 'javascript', value: 'output.split(" ").length < 9' }, '"javascript"'],
    [{ type: 'contains', value: 'a', transform: 'output.trim()' }, '"contains" with a transform'],
    [{ type: 'llm-rubric', value: 'Is kind', threshold: 0.9 }, 'the threshold of "llm-rubric"'],
  ])('%j is named, and no reply passes without it', async (assertion, name) => {
    const { pack, warnings } = await withTest({ assert: [...HELLO, assertion] });
    expect(warnings.join()).toContain(`test 1: a pack cannot express ${name}, so a reply is at best unsure`);
    expect(pack.tasks[0].meta.not_imported).toEqual([name]);
    const criteria = new Map([['Is kind', true]]);
    expect(verdicts({ pack }, [{ text: 'hello', criteria }, 'bye'])).toEqual([null, false]);
  });

  test('a lost assertion is unchecked in a set and under a threshold too', async () => {
    const assert = [...HELLO, { type: 'python', value: 'len(output) < 9', metric: 'short' }];
    for (const fields of [{ assert: [{ type: 'assert-set', assert }] }, { assert, threshold: 0.9 }]) {
      const { pack } = await withTest(fields);
      expect(pack.tasks[0].expected).toEqual([{ contains: 'hello' }, { unchecked: 'python assertion' }]);
    }
  });

  test.each(['latency', 'cost'])('%s is only named, as it says nothing of the reply', async (type) => {
    const result = await withTest({ assert: [...HELLO, { type, threshold: 1 }] });
    expect(result.warnings.join()).toContain(`a pack cannot express "${type}"`);
    expect(verdicts(result, ['hello', 'bye'])).toEqual([true, false]);
  });

  test.each([
    [{ assert: [{ type: 'similar', value: 'hi' }] }, /"similar", and nothing else checks/],
    [{}, /no assertion that can fail/],
    [{ assert: HELLO, threshold: 0 }, /no assertion that can fail/],
    [{ assert: HELLO, options: { transform: 'output.trim()' } }, /"transform" is code/],
    [{ assert: [...HELLO, { type: 'regex', value: '(?i)a' }] }, /not a JavaScript pattern/],
    [{ assert: HELLO, vars: { word: 'file://word.py' } }, /"word.py" is code/],
    [{ assert: HELLO, vars: { word: '{{env.HOME}}' } }, /environment variable/],
    [{ assert: HELLO, vars: { word: 'file://../word.txt' } }, /outside/],
    [{ assert: HELLO, vars: { word: 'file://.env' } }, /hidden file/],
  ])('the test %j stops the import', async (fields, message) => {
    await expect(withTest(fields, { '.env': 'KEY=1' })).rejects.toThrow(message);
  });

  test('a link out of the folder is not followed', async () => {
    const root = folder({ 'promptfooconfig.yaml': 'prompts: [file://p.txt]\ntests: [{}]' });
    symlinkSync(join(folder({ 'p.txt': 'private' }), 'p.txt'), join(root, 'p.txt'));
    await expect(importPack(join(root, 'promptfooconfig.yaml'), { theme: 'quiz' })).rejects.toThrow(/link out/);
  });

  test("a provider's settings are named, and their values are not shown", async () => {
    const providers = [{ id: 'openai:m', config: { apiKey: 'secret', tools: [] } }];
    const result = await load({ providers, tests: [{ vars: { word: 'hi' }, assert: HELLO }] });
    expect(result.warnings.join()).toContain('"apiKey", "tools"');
    expect(JSON.stringify(result)).not.toContain('secret');
  });
});

describe('prompts and tests', () => {
  test('defaults, lists, files, references and scenarios', async () => {
    const result = await load(
      `
prompts: [file://prompt.txt]
assertionTemplates: { polite: { type: not-contains, value: rude } }
defaultTest: { vars: { tongue: French }, options: { suffix: '!' }, assert: [{ $ref: '#/assertionTemplates/polite' }] }
tests:
  - vars: { word: [cat, dog] }
  - file://more/*.yaml
scenarios:
  - config: [{ vars: { tongue: Dutch } }]
    tests: [{ vars: { word: owl }, assert: [{ type: equals, value: uil }] }]`,
      { 'prompt.txt': '{{ word }} in {{tongue}}\n', 'more/a.yaml': '- vars: { word: file://w.txt }', 'w.txt': 'hen\n' },
    );
    expect(promptsOf(result)).toEqual(['cat in French!', 'dog in French!', 'hen in French!', 'owl in Dutch!']);
    expect(result.pack.tasks[3].expected).toEqual([{ contains: 'rude', not: true }, { equals: 'uil' }]);
    expect(result.pack.system).toBeUndefined();
  });

  test('a chat keeps its system text, and a variable may hold quotes', async () => {
    const chat = [
      { role: 'system', content: 'file://system.md' },
      { role: 'user', content: 'Say {{word}}' },
    ];
    const { pack } = await load(
      { prompts: ['file://chat.json'], tests: [{ vars: { word: '"hi"\nnow' }, assert: HELLO }] },
      { 'chat.json': JSON.stringify(chat), 'system.md': 'Be kind.' },
    );
    expect(pack).toMatchObject({ system: 'Be kind.', tasks: [{ prompt: 'Say "hi"\nnow' }] });
  });

  test('several prompts are classes, and one can be chosen', async () => {
    const config = { prompts: ['file://p.txt'], tests: [{ vars: { word: 'hi' }, assert: HELLO }] };
    const files = { 'p.txt': 'Say {{word}}\n---\nSing {{word}}' };
    expect((await load(config, files)).pack.tasks).toMatchObject([
      { prompt: 'Say hi', meta: { class: 'prompt 1', group: 'test 1.1' } },
      { prompt: 'Sing hi', meta: { class: 'prompt 2', group: 'test 1.1' } },
    ]);
    expect(promptsOf(await load(config, files, { prompt: 2 }))).toEqual(['Sing hi']);
  });

  test('__EXPECTED is read in any letter case', async () => {
    const files = { 't.csv': 'word,__EXPECTED,__Expected2\nhi,contains: Hola,contains: !\n' };
    const named = await load({ tests: 'file://t.csv' }, files);
    const alone = await importPack(join(folder(files), 't.csv'), { theme: 'quiz' });
    for (const { pack } of [named, alone]) {
      expect(pack.tasks[0].expected).toEqual([{ contains: 'Hola' }, { contains: '!' }]);
    }
  });

  test('tests in CSV, named by a config or alone', async () => {
    const csv =
      'the word,word,__prefix,__expected1,__expected2\nA,hi,Now: ,icontains: hola,Hola\nB,yo,,"grade: Is kind",\n';
    const named = await load({ tests: 'file://t.csv' }, { 't.csv': csv });
    expect(named.pack.tasks).toMatchObject([
      { prompt: 'Now: Say hi', expected: [{ contains: 'hola', ignore_case: true }, { equals: 'Hola' }] },
      { prompt: 'Say yo', expected: [{ rubric: 'Is kind' }] },
    ]);
    const file = join(folder({ 't.csv': csv }), 't.csv');
    await expect(importPack(file, { theme: 'quiz' })).rejects.toThrow('--template');
    expect(promptsOf(await importPack(file, { theme: 'quiz', template: '{{the word}}?' }))).toEqual(['Now: A?', 'B?']);
  });
});

describe('a template', () => {
  const variables = { pets: [{ name: 'Rex' }, { name: 'Tom' }], count: 0 };

  test.each([
    [
      '{% for pet in pets %}{{loop.index}}. {{pet.name}}{% if not loop.last %}, {% endif %}{% endfor %}',
      '1. Rex, 2. Tom',
    ],
    ['{{ pets | join("/", "name") }} {{ pets[0] | dump }}', 'Rex/Tom {"name":"Rex"}'],
    ['a {%- if count > 0 %}b{% else %}c{% endif %}{# note #}{{ none_such | default("d") }}', 'acd'],
    ['{% raw %}{{count}}{% endraw %}', '{{count}}'],
    ['[{{ pets.constructor }}{{ count.__proto__ }}]', '[]'],
  ])('%s', (template, text) => {
    expect(render(template, variables)).toBe(text);
  });

  test('cannot call a function, read a file or grow without end', () => {
    expect(() => render('{{ range.constructor("return 1")() }}', {})).toThrow('a call of a function');
    expect(() => render('{% include "a.txt" %}', {})).toThrow('does not support');
    const loops = `${'{% for a in text %}'.repeat(3)}${'{% endfor %}'.repeat(3)}`;
    expect(() => render(loops, { text: 'x'.repeat(1000) })).toThrow('loops too often');
  });
});
