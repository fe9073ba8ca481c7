/** A tag in backticks, or at the end of a quoted string, is being talked about or is the answer itself. */
const TAG = /(?<!`)<(\/?)(?:think|thinking|thought)>(?!\\?["']\s*[,.}\]]|`[^`])/gi;

/**
 * Separates reasoning in think tags from the reply. A block that is never closed was cut off, and is all reasoning.
 * A closing tag alone ends reasoning whose opening tag was in the chat template.
 */
export function splitThinking(content: string): { text: string; thoughts: string[] } {
  const thoughts: string[] = [];
  let text = '';
  let position = 0;
  let opening: { start: number; end: number } | undefined;
  for (const { 0: tag, 1: slash, index } of content.matchAll(TAG)) {
    if (!slash) {
      opening ??= { start: index, end: index + tag.length };
      continue;
    }
    if (opening || position === 0) thoughts.push(content.slice(opening?.end ?? 0, index));
    else text += content.slice(position, index);
    if (opening) text += content.slice(position, opening.start);
    position = index + tag.length;
    opening = undefined;
  }
  // An opening tag in the middle of a line, and never closed, is only a mention.
  if (opening && isBlank(lastLine(content.slice(position, opening.start)))) {
    thoughts.push(content.slice(opening.end));
    return { text: (text + content.slice(position, opening.start)).trim(), thoughts };
  }
  return { text: position === 0 ? content : (text + content.slice(position)).trim(), thoughts };
}

const lastLine = (text: string): string => text.slice(text.lastIndexOf('\n') + 1);
const isBlank = (text: string): boolean => text.trim() === '';
