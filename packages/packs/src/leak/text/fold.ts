import { remembered } from '../lazy.ts';

/** Text in one plain spelling: lower case, no accents, ASCII digits and punctuation, nothing invisible. */
export interface Folded {
  folded: string;
  /** Turns an index into `folded` into one into the original. */
  originOf: (index: number) => number;
}

const NOT_PLAIN = /[^\t\n -~]/;
const INVISIBLE = /[\r\u00ad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff]|[\ufe00-\ufe0f]/;
const ACCENTS = /[\u0300-\u036f]/g;

/** Unicode normalisation leaves these alone. A full-width stop gains the space that other scripts put after it. */
const PLAIN_FORMS: [characters: string, plain: string][] = [
  ['“”„«»「」『』', '"'],
  ['‘’‚', "'"],
  ['−–‐‑‒', '-'],
  ['。।', '. '],
  ['？؟', '? '],
  ['！', '! '],
  ['、،٬', ','],
  ['٫', '.'],
  ['【', '['],
  ['】', ']'],
  ['ßẞ', 'ss'],
  ['ς', 'σ'],
];

/** The zeros of Arabic, Persian, the Indic scripts, Thai, Lao, Tibetan, Myanmar and Khmer. */
const ZEROS = [
  0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0, 0xf20, 0x1040, 0x17e0,
];

/** Cyrillic and Greek letters that pass for Latin ones, and those Latin letters. */
const LOOKALIKES = 'авекмнорстухіѕјοαερικν';
const LATIN_TWINS = 'abekmhopctyxisjoaepikv';
const ALPHABETIC_WORD = /[a-z\u03b1-\u045f]+/g;
const GREEK_OR_CYRILLIC = /[\u03b1-\u045f]/g;

export function fold(original: string): Folded {
  if (!NOT_PLAIN.test(original)) return { folded: original.toLowerCase(), originOf: (index) => index };
  const forms = new Map<string, string>();
  const origins: number[] = [];
  let folded = '';
  let index = 0;
  for (const character of original) {
    const plain = remembered(forms, character, () => foldCharacter(character));
    for (let unit = 0; unit < plain.length; unit++) origins.push(index);
    folded += plain;
    index += character.length;
  }
  return { folded: folded.replace(ALPHABETIC_WORD, unmask), originOf: (at) => origins[at] ?? original.length };
}

function foldCharacter(character: string): string {
  if (!NOT_PLAIN.test(character)) return character.toLowerCase();
  if (INVISIBLE.test(character)) return '';
  const plain = PLAIN_FORMS.find(([characters]) => characters.includes(character));
  if (plain) return plain[1];
  const code = character.charCodeAt(0);
  const zero = ZEROS.find((first) => code >= first && code <= first + 9);
  if (zero) return String(code - zero);
  const normal = character.normalize('NFKD').replace(ACCENTS, '').normalize('NFC').toLowerCase();
  // Neither 5² nor 5½ may run into the digit before it.
  if ('⁰¹²³⁴⁵⁶⁷⁸⁹'.includes(character)) return `^${normal}`;
  return normal.includes('⁄') ? `${normal.length > 1 ? ' ' : ''}${normal.replace('⁄', '/')}` : normal;
}

/** In a word that has Latin letters, a lookalike stands for its Latin twin. The length does not change. */
function unmask(word: string): string {
  if (!/[a-z]/.test(word)) return word;
  return word.replace(GREEK_OR_CYRILLIC, (letter) => LATIN_TWINS[LOOKALIKES.indexOf(letter)] ?? letter);
}
