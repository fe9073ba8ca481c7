/** A tag in quotes or backticks is being talked about, or is the answer itself. */
const TAG = /(?<!`)<(\/?)(?:think|thinking|thought)>(?!\\?["']\s*[,.}\]]|`[^`])/gi;

/**
 * Separates reasoning in think tags from the reply. A block that is never closed was cut off, and is all reasoning.
 * A closing tag alone ends reasoning whose opening tag was in the chat template.
 */
export function splitThinking(content: string): { text: string; thoughts: string[] } {
  const thoughts: string[] = [];
  let text = '';
  let position = 0;
  let isOpen = false;
  for (const { 0: tag, 1: slash, index } of content.matchAll(TAG)) {
    const opens = slash === '';
    if (opens && isOpen) continue;
    const before = content.slice(position, index);
    if (!opens && (isOpen || position === 0)) thoughts.push(before);
    else text += before;
    isOpen = opens;
    position = index + tag.length;
  }
  if (position === 0) return { text: content, thoughts };
  const rest = content.slice(position);
  if (!isOpen) return { text: (text + rest).trim(), thoughts };
  // An opening tag in the middle of a line, and never closed, is only a mention.
  if (/\S[ \t]*$/.test(text.slice(-80)) && thoughts.length === 0) return { text: content, thoughts };
  return { text: text.trim(), thoughts: [...thoughts, rest] };
}
