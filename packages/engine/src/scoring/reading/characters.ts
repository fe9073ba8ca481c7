const DIGIT = /\p{Nd}/u;
const OTHER_FORM = /(?![0-9])\p{Nd}|[！-～\u00a0\u2007\u2009\u202f−‐‑٫٬٪،]/gu;
const ASCII_FORMS: Record<string, string> = { '−': '-', '‐': '-', '‑': '-', '٫': '.', '٬': ',', '٪': '%', '،': ',' };

/** The text with ASCII digits, signs and spaces for those of other scripts. Its length stays, so positions hold. */
export function withAsciiForms(text: string): string {
  return text.replace(OTHER_FORM, (character) => {
    if (character.length > 1) return character;
    return ASCII_FORMS[character] ?? (DIGIT.test(character) ? digitOf(character) : character.normalize('NFKC'));
  });
}

/** Unicode lays out decimal digits in runs from 0 to 9, and some runs are adjacent. */
export function digitOf(digit: string): string {
  const code = digit.codePointAt(0)!;
  let first = code;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  return String((code - first) % 10);
}

/** Lower case, without the accents of Latin, Greek and Cyrillic letters. */
export function foldedWord(word: string): string {
  return word
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
}
