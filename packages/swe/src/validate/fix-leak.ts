import { parsePatchFiles } from '@swarph/workspace';

/** Tokens in a phrase. Fewer match by chance, and more miss a fix that was reformatted. */
const PHRASE_LENGTH = 4;
/** Of the fix's phrases, for a warning. An issue that only quotes a call or a message stays under it. */
const LEAST_SHARE = 0.4;

const TOKEN = /\w+|[^\w\s"'`,;]/g;
const COMMENT = /(^|\s)(#|\/\/)\s.*/;
const IMPORT = /^\s*(import |from \S+ import )/;
const DOCSTRING_FENCE = /"""|'''/g;
const DIFF_SIGN = /^[ \t]*[+-](?![+-])/gm;

export interface FixLeak {
  /** How much of what the fix writes is in the issue, from 0 to 1. */
  share: number;
  /** The added line that the issue holds most of. */
  line: string;
}

/**
 * Whether an issue spells out its gold fix. Code is compared as short runs of tokens, so layout and quotation marks
 * do not matter, and only runs that the fix brings in count, so neither does quoting the faulty code.
 */
export function findFixLeak(issue: string, goldPatch: string): FixLeak | undefined {
  const files = parsePatchFiles(goldPatch);
  const diffLines = files.flatMap(({ text }) => text.split('\n').filter((line) => !/^(\+\+\+|---) /.test(line)));
  const before = phrasesOf(codeOf(diffLines, '-'));
  const brought = [...phrasesOf(codeOf(diffLines, '+'))].filter((phrase) => !before.has(phrase));
  const inIssue = phrasesOf(issue.replace(DIFF_SIGN, ''));
  const leaked = new Set(brought.filter((phrase) => inIssue.has(phrase)));
  const share = leaked.size / brought.length;
  if (leaked.size === 0 || share < LEAST_SHARE) return undefined;

  const added = files.flatMap((file) => file.added.map(({ text }) => text.trim()));
  const leakedIn = (line: string): number => [...phrasesOf(line)].filter((phrase) => leaked.has(phrase)).length;
  const [{ line } = { line: '' }] = added
    .map((text) => ({ line: text, count: leakedIn(text) }))
    .sort((a, b) => b.count - a.count);
  return { share, line };
}

/** One side of a diff, without the comments, docstrings and imports that it adds: an issue's version seldom has those. */
function codeOf(diffLines: readonly string[], sign: '+' | '-'): string {
  const code: string[] = [];
  let isInDocstring = false;
  for (const line of diffLines) {
    const isAdded = line.startsWith('+');
    const fences = isAdded ? (line.match(DOCSTRING_FENCE)?.length ?? 0) : 0;
    const isProse = isAdded && (isInDocstring || fences > 0 || IMPORT.test(line.slice(1)));
    isInDocstring = isAdded && isInDocstring !== (fences % 2 === 1);
    if (!isProse && (line.startsWith(sign) || line.startsWith(' '))) code.push(line.slice(1).replace(COMMENT, ''));
  }
  return code.join('\n');
}

function phrasesOf(text: string): Set<string> {
  const tokens = text.match(TOKEN) ?? [];
  const starts = tokens.slice(PHRASE_LENGTH - 1).keys();
  return new Set(Array.from(starts, (start) => tokens.slice(start, start + PHRASE_LENGTH).join(' ')));
}
