import { grid } from '../text/grid.ts';
import { type Colour, type Paint, plain, plainLines } from '../text/terminal.ts';
import {
  type Block,
  type Blocks,
  type Gate,
  type PlacedNote,
  SEVERITY_TONES,
  STATUS_TONES,
  type Span,
  type Text,
  type Tone,
  faint,
  flatten,
  spansOf,
  toned,
  wordsOf,
} from './blocks.ts';
import { limited, linesOf } from './layout.ts';

const TONE_COLOURS: Record<Tone, Colour | undefined> = {
  good: 'green',
  bad: 'red',
  warn: 'yellow',
  neutral: undefined,
  busy: undefined,
};
const STYLE_COLOURS = { strong: 'bold', faint: 'dim', code: undefined } as const;

/** An empty line parts the outermost blocks. Within a section there is none. */
export function toTerminal(blocks: Blocks, paint: Paint): string {
  return flatten(blocks)
    .map((block) => blockLines(block, paint).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

function blockLines(block: Block, paint: Paint): string[] {
  const line = (...text: Text[]): string => lineOf(text, paint);
  const noteLines = (note: string): string[] => (note ? [line(faint(note))] : []);
  switch (block.kind) {
    case 'title': {
      const badges = (block.badges ?? []).map((badge) => line(badge)).filter(Boolean);
      return [headingLine(block.text, block.lead, paint), ...(badges.length > 0 ? [badges.join(', ')] : [])];
    }
    case 'section': {
      const body = innerLines(block.blocks, paint);
      // A title over blocks that only a page shows would stand over nothing.
      if (body.length === 0 && !block.lead) return [];
      const heading = headingLine(block.title, block.lead, paint);
      return [...(heading ? [heading] : []), ...(block.isIndented ? indented(body, 2) : body)];
    }
    case 'paragraph':
      return [line(block.text)];
    case 'list': {
      const { shown, note } = limited(block.items, block.limit);
      return [...shown.map((item) => line(item)), ...noteLines(note)];
    }
    case 'notice':
      return block.lines.length === 1
        ? [line(toned(block.tone, block.title), ': ', block.lines)]
        : [line(toned(block.tone, block.title), ':'), ...block.lines.map((text) => line('  ', text))];
    case 'verdict':
      return [line(block.title, ': ', toned(block.tone, block.text), block.remark && [' (', block.remark, ')'])];
    case 'facts':
      return block.entries.map(([name, value]) => line(name, ': ', value));
    case 'table': {
      const { shown, note } = limited(block.rows, block.limit);
      const cellOf = (cell: Text): string => wordsOf(spansOf(cell).map(({ text, short = text }) => short));
      const cells = [block.header, ...shown].map((row) => row.map(cellOf));
      return [
        ...(shown.length > 0 ? grid(cells, block.align, paint, block.widestCell).split('\n') : []),
        ...noteLines(note),
      ];
    }
    case 'findings': {
      const { shown, note } = limited(block.findings, block.limit);
      return [...shown.flatMap((finding) => findingLines(finding, paint)), ...noteLines(note)];
    }
    case 'gates':
      return gateLines(block.gates, paint);
    case 'preformatted':
      // The bar keeps others' lines from passing for ours.
      return linesOf(block.text).map((text) => `  | ${plain(text.replaceAll('\t', '    '))}`);
    case 'side-by-side':
      return innerLines(block.blocks, paint);
    case 'page-only':
    case 'chart':
    case 'markup':
      return [];
  }
}

function innerLines(blocks: Blocks, paint: Paint): string[] {
  return flatten(blocks).flatMap((block) => blockLines(block, paint));
}

function lineOf(text: Text, paint: Paint): string {
  const painted = ({ text: words, tone, style }: Span): string => {
    const colour = tone ? TONE_COLOURS[tone] : style && STYLE_COLOURS[style];
    return colour ? paint(colour, plain(words)) : plain(words);
  };
  return spansOf(text).map(painted).join('');
}

function headingLine(title: Text, lead: Text, paint: Paint): string {
  const name = typeof title === 'string' && title ? paint('bold', plain(title)) : lineOf(title, paint);
  return [name, lineOf(lead, paint)].filter(Boolean).join(': ');
}

function findingLines({ severity, rule, place, message }: PlacedNote, paint: Paint): string[] {
  const start = lineOf([toned(SEVERITY_TONES[severity], rule), '  ', place && [place, '  ']], paint);
  return `${start}${plainLines(message)}`.split('\n');
}

function gateLines(gates: readonly Gate[], paint: Paint): string[] {
  const width = Math.max(...gates.map(({ name }) => name.length)) + 2;
  return gates.flatMap(({ name, status, note, blocks }) => {
    const remark = wordsOf(note) !== '' && ['  ', faint(wordsOf(note))];
    return [
      lineOf(['  ', name.padEnd(width), toned(STATUS_TONES[status], status), remark], paint),
      ...indented(innerLines(blocks, paint), 4),
    ];
  });
}

function indented(lines: readonly string[], spaces: number): string[] {
  return lines.map((line) => ' '.repeat(spaces) + line);
}
