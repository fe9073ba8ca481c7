import { plain } from '../text/terminal.ts';

/** An underscore between letters or digits is no emphasis, and is left so that file names stay readable. */
const INLINE_MARKUP = /[\\`*[\]<>&|~$#]|(?<![a-z\d])_|_(?![a-z\d])/gi;
const BARE_LINK_MARK = /:(?=\/\/)|(?<=www)\./gi;
const LIST_OR_RULE_MARK = /^[-+=:]|(?<=^\d+)[.)](?= |$)/;
/** GitHub links `@name`, `#1` and mail addresses after it has read the escapes, so only a character between stops it. */
const REFERENCE_MARK = /[@#](?=[\w-])/g;
const WORD_JOINER = '\u2060';

/** Others' text as one line of Markdown that shows just that text, in a paragraph, a list or a table's cell. */
export function markdownText(text: string): string {
  return plain(text)
    .trim()
    .replace(REFERENCE_MARK, `$&${WORD_JOINER}`)
    .replace(INLINE_MARKUP, '\\$&')
    .replace(BARE_LINK_MARK, '\\$&')
    .replace(LIST_OR_RULE_MARK, '\\$&');
}

/**
 * The first row is the header. Cells are Markdown already: pass others' text through `markdownText`.
 * `align` has an `l` or an `r` for each column; the last one repeats.
 */
export function markdownTable(rows: readonly (readonly string[])[], align: string = 'l'): string {
  const [header = [], ...body] = rows;
  const rule = header.map((_, index) => ((align[index] ?? align.at(-1)) === 'r' ? '---:' : '---'));
  return [header, rule, ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function markdownList(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}
