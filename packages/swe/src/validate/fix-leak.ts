import { quote } from '@swarph/base';
import { parsePatchFiles } from '@swarph/workspace';

/** Tokens in a phrase. Fewer match by chance, and more miss a fix that was reformatted. */
const PHRASE_LENGTH = 4;
/** Of the fix's phrases, for a warning. An issue that only quotes a call or a message stays under it. */
const LEAST_SHARE = 0.4;
/** Characters of code, below which a line is too plain to prove anything. */
const LEAST_LINE_LENGTH = 12;

const TOKEN = /\w+|[^\w\s"'`,;]/g;
const COMMENT = /(^|\s)(#|\/\/)\s.*/;
const IMPORT_OR_DOCTEST = /^\s*(import |from \S+ import |>>> )/;
const DOCSTRING_FENCE = /"""|'''/g;
const FILE_HEADER = /^(\+\+\+|---) /;
const DIFF_SIGN = /^[ \t]*[+-](?![+-])/gm;
const ADDED_LINE = /^[ \t]*\+(?!\+)/m;
const REMOVED_LINES = /^[ \t]*-(?!-)(.*)/gm;

/** The code in a patch's hunks, line by line. */
interface Sides {
  before: string[];
  after: string[];
}

/**
 * How an issue gives its gold fix away, if it does. Code is compared as tokens, so layout and quotation marks do not
 * matter, and only what the fix brings in counts, so neither does quoting the faulty code.
 */
export function findFixLeak(issue: string, goldPatch: string): string | undefined {
  const diff = parsePatchFiles(goldPatch).flatMap(({ text }) => text.split('\n'));
  const hunkLines = diff.filter((line) => !FILE_HEADER.test(line));
  const sides = { before: codeOf(hunkLines, '-'), after: codeOf(hunkLines, '+') };
  const text = issue.replace(DIFF_SIGN, '');
  return wholeLines(text, sides) ?? sharedPhrases(text, sides) ?? diffOfSamePlace(issue, sides);
}

function wholeLines(issue: string, { before, after }: Sides): string | undefined {
  const [oldLines, old, text] = [new Set(before), spelled(before.join('\n')), spelled(issue)];
  const changed = after.filter((line) => !oldLines.has(line) && tokensOf(line).length > 0);
  // A line that was only wrapped anew is not new.
  const isOld = (line: string): boolean => old.includes(spelled(line));
  if (!changed.every((line) => text.includes(spelled(line)) || isOld(line))) return undefined;
  const example = changed.find((line) => line.length >= LEAST_LINE_LENGTH && !isOld(line));
  if (!example) return undefined;
  return `the issue holds every new line of the gold fix, such as ${quote(example, 80)}.`;
}

function sharedPhrases(issue: string, { before, after }: Sides): string | undefined {
  const [old, inIssue] = [phrasesOf(before.join('\n')), phrasesOf(issue)];
  const brought = [...phrasesOf(after.join('\n'))].filter((phrase) => !old.has(phrase));
  const leaked = new Set(brought.filter((phrase) => inIssue.has(phrase)));
  const share = leaked.size / brought.length;
  if (leaked.size === 0 || share < LEAST_SHARE) return undefined;
  const example = after.find((line) => [...phrasesOf(line)].some((phrase) => leaked.has(phrase)));
  return `the issue holds ${Math.round(share * 100)}% of the gold fix's new code, as in ${quote(example ?? [...leaked][0], 80)}.`;
}

/** It may fix the bug with other code than gold's, and is still a solution. */
function diffOfSamePlace(issue: string, { before }: Sides): string | undefined {
  if (!ADDED_LINE.test(issue)) return undefined;
  const old = new Set(before);
  const removed = Array.from(issue.matchAll(REMOVED_LINES), ([, line]) => line!.trim());
  const shared = removed.find((line) => line.length >= LEAST_LINE_LENGTH && old.has(line));
  return shared && `the issue holds a diff of the place that the gold fix changes, at ${quote(shared, 80)}.`;
}

/** One side of a diff, without the comments, docstrings and imports that it adds: an issue's version seldom has those. */
export function codeOf(hunkLines: readonly string[], sign: '+' | '-'): string[] {
  const code: string[] = [];
  let isInDocstring = false;
  for (const line of hunkLines) {
    const isAdded = line.startsWith('+');
    const fences = line.match(DOCSTRING_FENCE)?.length ?? 0;
    const isProse = isAdded && (isInDocstring || fences > 0 || IMPORT_OR_DOCTEST.test(line.slice(1)));
    isInDocstring = isAdded && (fences % 2 === 1 ? !isInDocstring : isInDocstring);
    const isOnSide = line.startsWith(sign) || line.startsWith(' ');
    if (isOnSide && !isProse) code.push(line.slice(1).replace(COMMENT, '').trim());
  }
  return code;
}

const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

/** With a space at each end, so that one such text is found in another only as whole tokens. */
const spelled = (text: string): string => ` ${tokensOf(text).join(' ')} `;

function phrasesOf(text: string): Set<string> {
  const tokens = tokensOf(text);
  const starts = tokens.slice(PHRASE_LENGTH - 1).keys();
  return new Set(Array.from(starts, (start) => tokens.slice(start, start + PHRASE_LENGTH).join(' ')));
}
