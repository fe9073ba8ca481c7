/** Where the terminal parts two cells, a name from its value, or two sentences. A page may lay those out apart. */
const BETWEEN_FACTS = /\n| {2,}|[:.] |, | \(/;
/** The terminal's count of what it cut. A page holds those rows instead. */
const CUT_NOTE = /^ *(and [\d,]+ more|[\d,]+ not shown); .*$/gm;
const NOT_SHOWN = /<(script|style)\b[^]*?<\/\1>/g;
const ENTITY = /&(amp|lt|gt|quot|#\d+);/g;

/**
 * The phrases and figures of a terminal's report that a page does not show. `page` is its HTML.
 * Letter case and punctuation do not count, and a cell that the terminal shortened needs only its start.
 */
export function factsMissingFromPage(terminal: string, page: string): string[] {
  const shown = ` ${wordsOf(
    page
      .replace(NOT_SHOWN, ' ')
      .replace(/<[^>]*>/g, ' ')
      .replace(ENTITY, ' '),
  )} `;
  return terminal
    .replace(CUT_NOTE, '')
    .split(BETWEEN_FACTS)
    .filter((fact) => {
      const words = wordsOf(fact);
      return words !== '' && !shown.includes(fact.endsWith('…') ? ` ${words}` : ` ${words} `);
    });
}

/** A number keeps its sign and its decimal point. */
function wordsOf(text: string): string {
  return (text.toLowerCase().match(/(?<!\w)-\d+(\.\d+)?|\d+\.\d+|[\p{L}\p{N}]+/gu) ?? []).join(' ');
}
