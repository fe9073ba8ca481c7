import { type Excerpt, cutText } from './browser/task-data.ts';
import { type Content, type Html, html } from './markup.ts';

export function textBlock(text: Excerpt, render: (part: string) => Content = (part) => part): Html {
  if (typeof text === 'string') return html`<pre>${render(text)}</pre>`;
  const cut = html`<span class="cut">${cutText(text.omitted)}</span>`;
  return html`<pre>${[render(text.start), cut, render(text.end)]}</pre>`;
}

/** Keeps both ends of a long text: a command's verdict is usually in its last lines. */
export function cutTo(limit: number, text: string): Excerpt {
  if (text.length <= limit) return text;
  const half = Math.ceil(limit / 2);
  return { start: text.slice(0, half), omitted: text.length - 2 * half, end: text.slice(-half) };
}
