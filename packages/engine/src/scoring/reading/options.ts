import { withAsciiForms } from './characters.ts';
import { type Span, matchesIn } from './sentences.ts';

/** One entry of a list. Its span runs from any mark before its label to the end of its text. */
export interface Option extends Span {
  /** A letter in upper case, or a number. A bullet has none. */
  label: string;
  /** What stands before the label or the bullet, such as a tick. */
  prefix: string;
  /** Where the label and its punctuation end. */
  labelEnd: number;
  /** What follows the label, without its outer spaces. */
  text: string;
}

export interface OptionsToRead {
  /** Letters by default. A list with numbers or bullets may be data or steps, which only the caller can tell. */
  labels?: 'letters' | 'numbers' | 'bullets';
  /** Where in the text to start. */
  from?: number;
}

type Label = Omit<Option, 'end' | 'text'> & { style: string };

/** The letters that label lists, in their order. */
const ALPHABETS = [
  'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  'АБВГДЕЖЗИК',
  'ΑΒΓΔΕ',
  'أبجده',
  'אבגדה',
  'कखगघङ',
  'কখগঘঙ',
  'กขคงจ',
  'アイウエオ',
  '가나다라마',
  '甲乙丙丁戊',
];
const LETTER = `[${ALPHABETS.join('')}${ALPHABETS.join('').toLowerCase()}]`;

/** Symbols or a tick box, which an author may have put before an option. */
const PREFIX = String.raw`(?<prefix>(?:\[[xX ]\]|[ \t*>=+#~•→\u2600-\u27bf\u2b50-]){0,8}?)`;
/** Japanese exams put only a wide space after a label. */
const LABEL_END = String.raw`(?<style>[)\]】、\u3000\t]|[.:](?![A-Za-z]\.)| -(?= ))(?:\*\*(?= ))?`;
const LETTER_ON_LINE = new RegExp(String.raw`^${PREFIX}(?:Option )?[([【]?(?<label>${LETTER})${LABEL_END}`, 'gm');
const LETTER_IN_LINE = /(?<![\w\\^{/'°(-])\(?(?<label>[A-Z]|[a-z](?=\)))(?<style>[)、]|\.(?![A-Za-z]\.))(?= *[^\s,;])/g;
const NUMBER_ON_LINE = new RegExp(String.raw`^${PREFIX}[([]?(?<label>\d\d?|[①-⑳])(?:${LABEL_END}(?!\d)|(?<!\d))`, 'gm');
const BULLET = new RegExp(String.raw`^${PREFIX}(?:[-*•]|(?<=\]))(?= )`, 'gm');
const MAX_BULLETS = 200;
/** After this many options on a line each, the next would have its own line too. */
const FEWEST_TO_SET_LAYOUT = 4;

/**
 * The last list of options in a text, since earlier lists belong to worked examples.
 * A lettered list may be broken: one option long, or with a letter left out.
 */
export function readOptions(text: string, { labels = 'letters', from = 0 }: OptionsToRead = {}): Option[] {
  const plain = withAsciiForms(text);
  const found = { letters: letteredLabels, numbers: numberedLabels, bullets: bulletLabels }[labels](plain, from);
  const bodies = found.slice(1).map(({ start }, place) => plain.slice(found[place]!.labelEnd, start));
  return found.map(({ label, prefix, start, labelEnd }, place) => {
    const body = bodies[place] ?? lastBody(plain.slice(labelEnd), bodies);
    const end = labelEnd + (/\n/.test(body.slice(body.trimEnd().length)) ? body.trimEnd() : body).length;
    return { label, prefix, start, labelEnd, end, text: text.slice(labelEnd, end).trim() };
  });
}

function letteredLabels(text: string, from: number): Label[] {
  const onLines = lastRun(labelsIn(text, LETTER_ON_LINE, from), 2);
  const inLines = withoutInitial(lastRun(labelsIn(text, LETTER_IN_LINE, from), 1), onLines, text);
  // The first option may stand on the line of its heading, as in "Choices: A. tin", and the rest on their own.
  const completesList =
    onLines.length > 0 && inLines.at(-1)?.label === onLines.at(-1)!.label && onLines[0]!.label !== 'A';
  const isLater = (inLines[0]?.labelEnd ?? 0) >= (onLines[0]?.start ?? 0);
  const isInline = inLines.length > Math.max(1, onLines.length) && (isLater || completesList);
  return isInline ? inLines : onLines;
}

/** The last label of a list may be an initial in the text of the option before it, as in "D. E. coli". */
function withoutInitial(labels: Label[], onLines: readonly Label[], text: string): Label[] {
  const [before, last] = labels.slice(-2);
  if (!before || last?.style !== '.') return labels;
  const between = text.slice(before.labelEnd, last.start);
  const isInOwnLineList =
    onLines.length >= FEWEST_TO_SET_LAYOUT &&
    onLines.length === labels.length - 1 &&
    onLines.at(-1)!.labelEnd === before.labelEnd;
  const isInitial = between === ' ' || (isInOwnLineList && /^[^\n]*\S $/.test(between));
  return isInitial ? labels.slice(0, -1) : labels;
}

function numberedLabels(text: string, from: number): Label[] {
  return lastRun(labelsIn(text, NUMBER_ON_LINE, from), 1);
}

/** The last bullets that stand on lines right below each other. */
function bulletLabels(text: string, from: number): Label[] {
  const bullets = labelsIn(text, BULLET, from).slice(-MAX_BULLETS);
  const first = bullets.findLastIndex(
    ({ start }, place) => place === 0 || text.indexOf('\n', bullets[place - 1]!.start) + 1 < start,
  );
  return bullets.slice(first);
}

function labelsIn(text: string, pattern: RegExp, from: number): Label[] {
  return matchesIn(text.slice(from), pattern).map(({ index, 0: found, groups }) => {
    const { label = '', prefix = '', style = '' } = groups!;
    return {
      label: label.normalize('NFKC').toUpperCase(),
      prefix: prefix.trim(),
      style: label === label.toUpperCase() ? style : `lower ${style}`,
      start: from + index,
      labelEnd: from + index + found.length,
    };
  });
}

/** The last labels that count up, each by at most `widestStep`. A lone first label is a list only if there is no other. */
function lastRun(labels: readonly Label[], widestStep: number): Label[] {
  const runs = new Map<string, Label[]>();
  let last: Label[] = [];
  for (const label of labels) {
    // Labels in lower case or before a colon may be parts of an option, so they count by themselves.
    const kind = label.style.replace(/[.)\]】、]/, '');
    let run = runs.get(kind) ?? [];
    const step = placeOf(label) - (run.length > 0 ? placeOf(run.at(-1)!) : 0);
    if (placeOf(label) === 1) run = [];
    else if (step < 1 || step > widestStep) continue;
    run.push(label);
    runs.set(kind, run);
    // "A:" alone is an answer's slot, and with "B:" a dialogue.
    const fewest = kind.endsWith(':') ? 3 : last.length > 0 || placeOf(label) > 1 ? 2 : 1;
    if (run.length >= fewest) last = run;
  }
  return last;
}

function placeOf({ label }: Label): number {
  return Number(label) || 1 + Math.max(...ALPHABETS.map((alphabet) => alphabet.indexOf(label)));
}

/** No label ends the last option, so it ends as the others do: with its paragraph, its line or its sentence. */
function lastBody(rest: string, others: readonly string[]): string {
  if (others.some((body) => body.trim().includes('\n'))) return rest.split(/(?<=\S[ \t]?)\r?\n\r?\n/, 1)[0]!;
  const [line = ''] = rest.split(/\r?\n/, 1);
  // Its text may start a line further down, unless that line is for the reply.
  const below = line.trim() ? undefined : /^\s+.+/.exec(rest)?.[0];
  if (below && !/:\s*$|answer|reply|respond/i.test(below)) return below;
  return others.at(-1)?.includes('\n') === false ? line.split(/(?<=[.?]) (?=[A-Z[(])/, 1)[0]! : line;
}
