import { distance } from 'fastest-levenshtein';

export type Replacement =
  | { content: string; firstLine: number; lastLine: number }
  | { fault: 'ambiguous'; lines: number[] }
  | { fault: 'absent'; nearestLine: number | undefined };

/**
 * Replaces the one place that `before` means: an exact match, or else one whose lines differ only in
 * whitespace and typographic quotes. The file keeps its line endings, and the new lines take its indentation.
 */
export function replaceText(content: string, before: string, after: string): Replacement {
  const newline = content.includes('\r\n') ? '\r\n' : '\n';
  const inFileStyle = (text: string): string => text.split(/\r?\n/).join(newline);
  const [wanted, replacement] = [inFileStyle(before), inFileStyle(after)];

  const places = offsetsOf(content, wanted);
  const [place] = places;
  if (places.length > 1) return { fault: 'ambiguous', lines: places.map((offset) => lineAt(content, offset)) };
  if (place === undefined) return replaceLines(content, linesOf(before), linesOf(after), newline);
  const firstLine = lineAt(content, place);
  return {
    content: content.slice(0, place) + replacement + content.slice(place + wanted.length),
    firstLine,
    lastLine: firstLine + replacement.split('\n').length - 1,
  };
}

function replaceLines(content: string, before: string[], after: string[], newline: string): Replacement {
  const lines = content.split(/(?<=\n)/);
  const [have, want] = [lines.map(loosely), before.map(loosely)];
  const starts = want.some(Boolean)
    ? [...have.keys()].filter((start) => want.every((line, index) => have[start + index] === line))
    : [];
  const [start] = starts;
  if (start === undefined) return { fault: 'absent', nearestLine: nearestLine(have, want) };
  if (starts.length > 1) return { fault: 'ambiguous', lines: starts.map((index) => index + 1) };

  const matched = lines.slice(start, start + want.length);
  const ending = matched.at(-1)?.endsWith('\n') && after.length > 0 ? newline : '';
  const written = reindent(after, before, matched).join(newline) + ending;
  return {
    content: lines.slice(0, start).join('') + written + lines.slice(start + want.length).join(''),
    firstLine: start + 1,
    lastLine: start + after.length,
  };
}

/** Each indentation that the model used for the old lines maps to the one that the file has there. */
function reindent(after: readonly string[], before: readonly string[], matched: readonly string[]): string[] {
  const indents = before
    .map((line, index) => ({ line, typed: indentOf(line), real: indentOf(matched[index] ?? '') }))
    .filter(({ line }) => line.trim())
    .sort((a, b) => b.typed.length - a.typed.length);
  return after.map((line) => {
    const known = line.trim() ? indents.find(({ typed }) => line.startsWith(typed)) : undefined;
    return known ? known.real + line.slice(known.typed.length) : line;
  });
}

function nearestLine(have: readonly string[], want: readonly string[]): number | undefined {
  const longest = want.reduce((best, line) => (line.length > best.length ? line : best), '');
  const anchor = longest.slice(0, 200);
  let best = { edits: anchor.length / 2, index: -1 };
  have.forEach((line, index) => {
    const edits = distance(line.slice(0, 200), anchor);
    if (edits < best.edits) best = { edits, index };
  });
  return best.index < 0 ? undefined : Math.max(1, best.index + 1 - want.indexOf(longest));
}

/** A few are enough to say that the text is ambiguous. */
function offsetsOf(content: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = content.indexOf(text); at >= 0 && offsets.length < 10; at = content.indexOf(text, at + 1))
    offsets.push(at);
  return offsets;
}

const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));

const lineAt = (content: string, offset: number): number => content.slice(0, offset).split('\n').length;

const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? '';

const loosely = (line: string): string => line.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ').trim();
