// A report is described once, as blocks. `toTerminal`, `toMarkdown` and `toHtml` print them, and escape all text.
import type { Finding, GateStatus, Severity } from '@swarph/base';
import type { Excerpt } from '../html/browser/task-data.ts';
import type { ChartData } from '../html/charts/charts.ts';
import type { Content } from '../html/markup.ts';

/** Only what is shown to be good is `good`. What is not shown either way is `neutral`. */
export type Tone = 'good' | 'bad' | 'neutral' | 'warn' | 'busy';

export interface Span {
  text: string;
  tone?: Tone;
  style?: 'strong' | 'faint' | 'code';
  /** A page has every link, and Markdown those to the web. */
  href?: string;
  /** What a terminal's table has in place of the text, to save room. */
  short?: string;
  /** On a page, how red its table cell is, from 0 to 1. */
  heat?: number;
}

/** What a condition leaves behind. Every renderer skips it. */
type Nothing = false | null | undefined;

/** One line. The parts of a list are joined with nothing between them. */
export type Text = string | Span | Nothing | readonly Text[];

export type Blocks = Block | Nothing | readonly Blocks[];

/** How much of a long list is printed. The terminal and Markdown count the rest; a page folds it away. */
export interface Limit {
  most: number;
  /** Where a reader without the page finds the rest. The default is "--json has them all". */
  hint?: string;
}

export interface Title {
  kind: 'title';
  text: Text;
  lead?: Text;
  badges?: readonly Text[];
}

export interface Section {
  kind: 'section';
  /** Without one, the section only keeps its blocks together. */
  title?: Text;
  /** The terminal prints it after the title and a colon. */
  lead?: Text;
  /** For links. The default comes from the title. */
  id?: string;
  /** On a page: folded, foldable but open, or shown only while the address points at its `id`. */
  display?: 'closed' | 'open' | 'when-linked';
  /** In the terminal, its blocks stand further in than its title. */
  isIndented?: boolean;
  blocks: Blocks;
}

/** The answer to a question that a reader has first. On a page, verdicts that follow each other are a row of tiles. */
export interface Verdict {
  kind: 'verdict';
  title: string;
  text: string;
  tone: Tone;
  remark?: Text;
}

export interface Table {
  kind: 'table';
  /** For screen readers. */
  name: string;
  /** Plain strings get a capital outside the terminal. Give a name, such as a model's, as a span. */
  header: readonly Text[];
  rows: readonly (readonly Text[])[];
  /** An `l` or an `r` for each column; the last one repeats. */
  align: string;
  limit?: Limit;
  /** Where the terminal and Markdown cut a cell. */
  widestCell?: number;
}

export interface PlacedNote {
  severity: Severity;
  rule: string;
  place: Text;
  /** A message of several lines is preformatted. */
  message: string;
}

export interface Gate {
  name: string;
  status: GateStatus;
  note?: Text;
  blocks?: Blocks;
}

export type Block =
  | Title
  | Section
  | Verdict
  | Table
  | { kind: 'paragraph'; text: Text }
  | { kind: 'list'; items: readonly Text[]; limit?: Limit }
  | { kind: 'notice'; tone: Tone; title: string; lines: readonly Text[] }
  | { kind: 'facts'; entries: readonly (readonly [name: string, value: Text])[] }
  | { kind: 'findings'; findings: readonly PlacedNote[]; limit: Limit }
  | { kind: 'gates'; gates: readonly Gate[] }
  | { kind: 'preformatted'; text: Excerpt; language?: 'diff' }
  | { kind: 'side-by-side'; blocks: Blocks }
  // These three are on pages only. No block is for the terminal only, so a page has every fact.
  | { kind: 'page-only'; blocks: Blocks }
  | { kind: 'chart'; chart: ChartData }
  | { kind: 'markup'; content: Content };

export const toned = (tone: Tone, text: string): Span => ({ text, tone });
export const strong = (text: string): Span => ({ text, style: 'strong' });
export const faint = (text: string): Span => ({ text, style: 'faint' });
export const code = (text: string): Span => ({ text, style: 'code' });
export const link = (href: string, text: string): Span => ({ text, href });

export function title(text: Text, lead?: Text, badges?: readonly Text[]): Block {
  return { kind: 'title', text, lead, badges };
}

/** A section with nothing in it is left out. */
export function section(heading: Text | Omit<Section, 'kind' | 'blocks'>, ...blocks: Blocks[]): Blocks {
  const options = isText(heading) ? { title: heading } : heading;
  return (flatten(blocks).length > 0 || spansOf(options.lead).length > 0) && { kind: 'section', ...options, blocks };
}

/** Blocks that the terminal prints with no empty line between them, and a page in one card. */
export const group = (...blocks: Blocks[]): Blocks => section({}, blocks);

export const paragraph = (...text: Text[]): Blocks => spansOf(text).length > 0 && { kind: 'paragraph', text };

export const paragraphs = (lines: readonly Text[]): Blocks => lines.map((line) => paragraph(line));

export function list(items: readonly Text[], limit?: Limit): Blocks {
  const given = items.filter((item) => spansOf(item).length > 0);
  return given.length > 0 && { kind: 'list', items: given, limit };
}

export function notice(tone: Tone, heading: string, lines: readonly Text[]): Blocks {
  return lines.length > 0 && { kind: 'notice', tone, title: heading, lines };
}

export function verdict(tone: Tone, question: string, answer: string, remark?: Text): Block {
  return { kind: 'verdict', tone, title: question, text: answer, remark };
}

/** A fact with no value is left out. */
export function facts(entries: readonly (readonly [name: string, value: Text])[]): Blocks {
  const known = entries.filter(([, value]) => spansOf(value).length > 0);
  return known.length > 0 && { kind: 'facts', entries: known };
}

/** A table with no rows is left out. */
export function table(options: Omit<Table, 'kind'>): Blocks {
  return options.rows.length > 0 && { kind: 'table', ...options };
}

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];
export const SEVERITY_TONES: Record<Severity, Tone> = { error: 'bad', warning: 'warn', info: 'neutral' };
export const STATUS_TONES: Record<GateStatus, Tone> = {
  pass: 'good',
  warn: 'warn',
  fail: 'bad',
  skipped: 'neutral',
  'not-run': 'bad',
};

type ShownFinding = Pick<Finding, 'severity' | 'rule' | 'message' | 'file' | 'line'>;

/** The worst come first, so that a limit cuts the mildest. */
export function findings<Found extends ShownFinding>(
  found: readonly Found[],
  { placeOf = fileAndLine, most = 20, hint }: Partial<Limit> & { placeOf?: (finding: Found) => Text } = {},
): Blocks {
  const notes = SEVERITIES.flatMap((wanted) => found.filter(({ severity }) => severity === wanted)).map((finding) => {
    const { severity, rule, message } = finding;
    return { severity, rule, message, place: placeOf(finding) };
  });
  return notes.length > 0 && { kind: 'findings', findings: notes, limit: { most, hint } };
}

function fileAndLine({ file, line }: ShownFinding): Text {
  return file !== undefined && code(line ? `${file}:${line}` : file);
}

export const gates = (all: readonly Gate[]): Block => ({ kind: 'gates', gates: all });

export const preformatted = (text: Excerpt, language?: 'diff'): Block => ({ kind: 'preformatted', text, language });

/** On a wide page, each of these blocks gets a column. */
export const sideBySide = (...blocks: Blocks[]): Blocks =>
  flatten(blocks).length > 0 && { kind: 'side-by-side', blocks };

/** Detail that a terminal has no room for. */
export const pageOnly = (...blocks: Blocks[]): Blocks => flatten(blocks).length > 0 && { kind: 'page-only', blocks };

/** A chart is data until a page draws it, so that printing a report does not load the chart library. */
export const chart = (data: ChartData): Block => ({ kind: 'chart', chart: data });

/** A part that only a page can have, such as a form. */
export const markup = (content: Content): Block => ({ kind: 'markup', content });

export function flatten(blocks: Blocks): Block[] {
  if (!blocks) return [];
  return 'kind' in blocks ? [blocks] : blocks.flatMap(flatten);
}

export function spansOf(text: Text): Span[] {
  if (!text) return [];
  if (typeof text === 'string') return [{ text }];
  return 'text' in text ? [text] : text.flatMap(spansOf);
}

export function wordsOf(text: Text): string {
  return spansOf(text)
    .map((span) => span.text)
    .join('');
}

function isText(value: Text | object): value is Text {
  return !value || typeof value === 'string' || Array.isArray(value) || 'text' in value;
}
