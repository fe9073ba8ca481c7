// Not JavaScript's `\s`: this set has U+001C-001F and U+0085, and lacks U+FEFF.
// oxlint-disable-next-line no-control-regex
const WHITESPACE = /[\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/;

export function trimWhitespace(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && WHITESPACE.test(text.charAt(start))) start++;
  while (end > start && WHITESPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

/** The form in which categorical answers and keys are compared. */
export function labelOf(text: string): string {
  return trimWhitespace(text).toUpperCase();
}

/** The form in which text replies and keys are compared. */
export function wordsOf(text: string): Set<string> {
  const words = new Set(text.toLowerCase().split(WHITESPACE));
  words.delete('');
  return words;
}
