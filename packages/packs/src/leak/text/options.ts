import { type Piece, type Text, piecesOf } from './text.ts';

/** One entry of a list. Its span runs from any mark before its label to the end of its text. */
export interface Option extends Piece {
  /** `a` or `1`; empty for a bullet. */
  label: string;
  /** What stands before the label or the bullet, such as a tick. */
  prefix: string;
  /** What follows the label or the bullet. */
  body: string;
}

/** Symbols or a tick box, which an author may have put before one option. */
const PREFIX = /(?<prefix>(?:\[[x ]\]|\([x ]\)|[^a-z0-9\u00df-\u1fff\u3040-\ud7af(["]){0,8}?)/;
const LABEL = /(?:option )?[([]?(?<label>[a-z]|\d{1,2})(?:[)\]]|[.:](?![\da-z]\b\S)| - | \|)/;
const BULLET = /[-*•+] /;
const LABELLED_LINE = new RegExp(`^${PREFIX.source}${LABEL.source}`);
const BULLETED_LINE = new RegExp(`^${PREFIX.source}(?:${BULLET.source}|(?<=[\\])] ))`);
const INLINE_LABEL = /(?<=^|[\s,;])[*✓✔]{0,2}(?:\([a-z1-9]\)|[a-z1-9]\)|[a-h][.:](?= ))/g;

/** Every list of two or more options: one to a line, or lettered within a line. */
export function readOptionLists(text: Text, lines: Piece[]): Option[][] {
  const labelled = lines.flatMap((line) => inlineOptions(line) ?? optionOn(line, LABELLED_LINE) ?? []);
  const lists = runsOf(labelled, followsInSequence).filter(([first]) => first?.label === 'a' || first?.label === '1');
  const taken = new Set(lists.flat().map(({ start }) => start));
  const bulleted = lines.flatMap((line) => (taken.has(line.start) ? [] : (optionOn(line, BULLETED_LINE) ?? [])));
  const adjoins = (a: Option, b: Option): boolean => text.folded.slice(a.end, b.start).trim() === '';
  return [...lists, ...runsOf(bulleted, adjoins)].sort(([a], [b]) => (a?.start ?? 0) - (b?.start ?? 0));
}

function optionOn(line: Piece, pattern: RegExp): Option | undefined {
  const match = pattern.exec(line.text);
  if (!match) return undefined;
  const { label = '', prefix = '' } = match.groups ?? {};
  return { ...line, label, prefix: prefix.trim(), body: line.text.slice(match[0].length).trim() };
}

function inlineOptions(line: Piece): Option[] | undefined {
  const labels = piecesOf(line.text, INLINE_LABEL);
  if (labels.length < 2) return undefined;
  const options = labels.flatMap(({ start }, index) => {
    const stretch = line.text.slice(start, labels[index + 1]?.start);
    // The last option ends with its sentence.
    const text = (index + 1 < labels.length ? stretch : stretch.replace(/(?<=.{4}[.?]) .*/, '')).trimEnd();
    const piece = { text, start: line.start + start, end: line.start + start + text.length };
    return optionOn(piece, LABELLED_LINE) ?? [];
  });
  const list = runsOf(options, followsInSequence).find(([first]) => first?.label === 'a' || first?.label === '1');
  return list?.map((option) => ({ ...option, body: option.body.replace(/(?:,? or|[,;?])$/, '') }));
}

function followsInSequence(a: Option, b: Option): boolean {
  return b.label === String(Number(a.label) + 1) || b.label === String.fromCharCode(a.label.charCodeAt(0) + 1);
}

function runsOf(options: Option[], continues: (a: Option, b: Option) => boolean): Option[][] {
  const runs: Option[][] = [];
  for (const option of options) {
    const run = runs.at(-1);
    if (run && continues(run.at(-1) as Option, option)) run.push(option);
    else runs.push([option]);
  }
  return runs.filter((run) => run.length > 1);
}
