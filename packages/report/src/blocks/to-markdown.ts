import { shorten } from '@swarph/base';
import { markdownList, markdownTable, markdownText } from '../ci/markdown.ts';
import { plain } from '../text/terminal.ts';
import { type Block, type Blocks, type Span, type Text, flatten, spansOf } from './blocks.ts';
import { capitalised, limited, linesOf } from './layout.ts';

const WIDEST_CELL = 80;
/** The report's title is a second-level heading, as it goes into a comment or a job's summary. */
const SECTION_LEVEL = 3;

export function toMarkdown(blocks: Blocks): string {
  return partsOf(blocks, SECTION_LEVEL).join('\n\n');
}

function partsOf(blocks: Blocks, level: number): string[] {
  return flatten(blocks)
    .flatMap((block) => blockParts(block, level))
    .filter(Boolean);
}

function blockParts(block: Block, level: number): string[] {
  switch (block.kind) {
    case 'title':
      return [
        `## ${lineOf(block.text)}`,
        lineOf(block.lead),
        (block.badges ?? []).map(lineOf).filter(Boolean).join(', '),
      ];
    case 'section': {
      const body = [lineOf(block.lead), ...partsOf(block.blocks, block.title ? level + 1 : level)].filter(Boolean);
      if (!block.title || body.length === 0) return body;
      if (block.display === 'closed')
        return ['<details><summary>', lineOf(block.title), '</summary>', ...body, '</details>'];
      return [`${'#'.repeat(Math.min(level, 6))} ${lineOf(block.title)}`, ...body];
    }
    case 'paragraph':
      return [lineOf(block.text)];
    case 'list': {
      const { shown, note } = limited(block.items, block.limit);
      return [markdownList(shown.map(lineOf)), lineOf(note)];
    }
    case 'notice':
      return [`**${lineOf(block.title)}**`, markdownList(block.lines.map(lineOf))];
    case 'verdict':
      return [`${lineOf(block.title)}: **${lineOf(block.text)}**${block.remark ? ` (${lineOf(block.remark)})` : ''}`];
    case 'facts':
      return [markdownList(block.entries.map(([name, value]) => lineOf([name, ': ', value])))];
    case 'table': {
      const { shown, note } = limited(block.rows, block.limit);
      const cellOf = (cell: Text): string =>
        lineOf(spansOf(cell).map((span) => ({ ...span, text: shorten(span.text, block.widestCell ?? WIDEST_CELL) })));
      const cells = [block.header.map(capitalised), ...shown].map((row) => row.map(cellOf));
      return [shown.length > 0 ? markdownTable(cells, block.align) : '', lineOf(note)];
    }
    case 'findings': {
      const { shown, note } = limited(block.findings, block.limit);
      const parts = shown.flatMap(({ severity, rule, place, message }) => {
        const [first, ...output] = linesOf(message);
        return [`- **${severity}** ${lineOf([rule, place && [' ', place], ': ', first])}`, fenced(output)];
      });
      return [...parts, lineOf(note)];
    }
    case 'gates':
      return block.gates.flatMap(({ name, status, note, blocks }) => [
        `**${lineOf(name)}**: ${lineOf([status, note && ['; ', note]])}`,
        ...partsOf(blocks, level),
      ]);
    case 'preformatted':
      return [fenced(linesOf(block.text), block.language)];
    case 'side-by-side':
      return partsOf(block.blocks, level);
    case 'page-only':
    case 'chart':
    case 'markup':
      return [];
  }
}

function lineOf(text: Text): string {
  // Plain spans are escaped together, as markup may begin in one and end in the next.
  const runs: Span[] = [];
  for (const span of spansOf(text)) {
    const last = runs.at(-1);
    if (last && isPlain(last) && isPlain(span)) last.text += span.text;
    else runs.push({ ...span });
  }
  return runs.map(markedUp).join('').trim();
}

/** A link within a page or the viewer leads nowhere from Markdown. */
const isToWeb = ({ href = '' }: Span): boolean => /^https?:\/\//.test(href);

const isPlain = (span: Span): boolean => span.style !== 'strong' && !isToWeb(span);

function markedUp(span: Span): string {
  const escaped = markdownText(span.text);
  if (isToWeb(span)) return `[${escaped}](<${span.href}>)`;
  if (span.style === 'strong') return `**${escaped}**`;
  return `${span.text.startsWith(' ') ? ' ' : ''}${escaped}${escaped && span.text.endsWith(' ') ? ' ' : ''}`;
}

/** The fence is longer than any run of backticks in the text, so the text cannot close it. */
function fenced(lines: readonly string[], language: string = ''): string {
  if (lines.length === 0) return '';
  const text = lines.map((line) => line.split('\t').map(plain).join('\t')).join('\n');
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
