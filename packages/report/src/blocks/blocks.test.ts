import { factsMissingFromPage } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { painter } from '../text/terminal.ts';
import * as b from './blocks.ts';
import { toHtml } from './to-html.ts';
import { toMarkdown } from './to-markdown.ts';
import { toTerminal } from './to-terminal.ts';

const terminalOf = (blocks: b.Blocks) => toTerminal(blocks, painter(false));

const todos = Array.from({ length: 25 }, (_, index) => ({
  severity: 'warning' as const,
  rule: 'static/todo',
  message: `note ${index}`,
  file: 'a.ts',
  line: index + 1,
}));
const secret = { severity: 'error' as const, rule: 'static/secret', message: 'a credential\n  in the last file' };

const report = [
  b.title('capitals', '12 tasks'),
  b.verdict('neutral', 'Worse?', 'not shown', 'p 0.31'),
  b.section(
    { title: 'Scores', lead: 'by model' },
    b.table({
      name: 'Scores',
      header: ['model', 'accuracy'],
      rows: [
        [b.link('#model=a', 'a'), '61.5%'],
        ['b', '7.0%'],
      ],
      align: 'lr',
      limit: { most: 1 },
    }),
    b.facts([
      ['Cost', '$0.12'],
      ['Judge', null],
    ]),
  ),
  b.gates([{ name: 'static', status: 'fail', blocks: b.findings([...todos, secret], { most: 2 }) }]),
  b.section({ title: 'Diff', display: 'closed' }, b.pageOnly(b.preformatted('+new\n-old', 'diff'))),
  b.section('Empty', b.list([])),
];

test('the terminal has the worst findings first, and counts what it cuts', () => {
  expect(terminalOf(report)).toBe(
    [
      'capitals: 12 tasks',
      '',
      'Worse?: not shown (p 0.31)',
      '',
      'Scores: by model',
      'model  accuracy',
      'a         61.5%',
      'and 1 more; --json has them all',
      'Cost: $0.12',
      '',
      '  static  fail',
      '    static/secret  a credential',
      '      | in the last file',
      '    static/todo  a.ts:1  note 0',
      '    and 24 more; --json has them all',
    ].join('\n'),
  );
});

test('a page has every fact of the terminal, and what the terminal cuts', () => {
  const page = toHtml(report).markup;
  expect(factsMissingFromPage(terminalOf(report), page)).toEqual([]);
  for (const part of ['note 24', '7.0%', '<a href="#model=a">', '<span class="added">+new'])
    expect(page).toContain(part);
  expect(factsMissingFromPage(terminalOf(report), page.replace('61.5%', '61.6%'))).toEqual(['61.5%']);
});

test("others' text stays text in every format", () => {
  const text = '<b>x</b> | \u001b[2J\n```\n# y';
  const blocks = [b.paragraph(text), b.list([b.code(text)]), b.preformatted(text)];
  expect(terminalOf(blocks)).not.toContain('\u001b');
  expect(toHtml(blocks).markup).not.toContain('<b>');
  expect(toMarkdown(b.paragraph(text))).toMatch(/^\\<b\\>[^\n]*$/);
  expect(toMarkdown(b.preformatted(text))).toMatch(/^````\n[^]*\n````$/);
});
