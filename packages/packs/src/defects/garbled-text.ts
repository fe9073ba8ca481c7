/** What the bytes 0x80 to 0x9f are in Windows-1252. */
const WINDOWS_FORMS = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const NEXT_BYTE = `[\\x80-\\xbf${WINDOWS_FORMS}]`;
/** Of the first bytes of two, only those of Latin, Greek, Cyrillic, Hebrew and Arabic: "É»" is valid French. */
const MISREAD_CHARACTER = `[ÂÃÄÅÎÏÐÑ×ØÙ]${NEXT_BYTE}|[à-ï]${NEXT_BYTE}{2}|ð${NEXT_BYTE}{3}`;
const MISREAD = new RegExp(`(?:${MISREAD_CHARACTER})+`, 'g');
/** What cannot be restored: a lost character, a stray byte, a quotation mark cut short, or UTF-8 read as Mac Roman. */
const LOST = /[\ufffd\x80-\x9f]|â€|‚Ä|√[©®†°±º∂≠]/;

/** Restores UTF-8 that was read as Windows-1252 or Latin-1. */
export function restoreText(text: string): string {
  return text.replace(MISREAD, restoreRun);
}

/** The index of the first garbled character, or -1. */
export function findGarbled(text: string): number {
  for (const { index, 0: run } of text.matchAll(MISREAD)) if (restoreRun(run) !== run) return index;
  return text.search(LOST);
}

function restoreRun(run: string): string {
  // A lone pair is more often real text, as in "2×½" or "„SÄ“", unless it starts as most misread pairs do.
  if (run.length === 2 && !/^[ÂÃ]|^[ÄÅÎÏ][^“”’»…\xa0]/.test(run)) return run;
  if (/^[à-ï][\xa0…][»…”]$/.test(run)) return run;
  const bytes = Array.from(run, (character) =>
    WINDOWS_FORMS.includes(character) ? 0x80 + WINDOWS_FORMS.indexOf(character) : character.charCodeAt(0),
  );
  const restored = Buffer.from(bytes).toString();
  return restored.includes('\ufffd') ? run : restored;
}
