// What the readers know of languages other than English. Most of it comes from `Intl`.
import { foldedWord } from './characters.ts';

/** English comes first, so that its "billion" wins. */
export const LOCALES =
  'en de fr es pt it nl sv da nb fi pl cs ro hu tr el ru uk ar he fa hi bn te id vi th sw zh zh-Hant ja ko'.split(' ');

/** Words that are common in English and rare in its neighbours. */
const ENGLISH_WORD = /\b(?:the|and|what|which|how|with|that|this|you|are|it|of the|is a|there|from|answer)\b/i;
const OTHER_SCRIPT = /(?![\p{Script=Latin}\p{Script=Greek}\p{Script=Common}])\p{L}{2}|\p{Script=Greek}{4}/u;

/** Whether a text shows itself to be English. Rules that rest on English words can be trusted only there. */
export function isEnglish(text: string): boolean {
  return ENGLISH_WORD.test(text) && !OTHER_SCRIPT.test(text);
}

let scaleWords: Map<string, number> | undefined;

/** The factor that a word for thousands, millions or billions stands for: "Millionen", "тысяч", "lakh". */
export function scaleOfWord(word: string): number | undefined {
  scaleWords ??= readScaleWords();
  return scaleWords.get(foldedWord(word));
}

function readScaleWords(): Map<string, number> {
  const words = new Map(Object.entries({ mio: 1e6, mrd: 1e9, млн: 1e6, млрд: 1e9, тыс: 1e3 }));
  for (const locale of LOCALES) {
    const format = new Intl.NumberFormat(locale, {
      notation: 'compact',
      compactDisplay: 'long',
      numberingSystem: 'latn',
    });
    // 1, 2 and 5 bring out the plural forms.
    for (const value of [1e3, 1e5, 1e6, 1e7, 1e9].flatMap((size) => [size, 2 * size, 5 * size])) {
      const parts = format.formatToParts(value);
      const [figure, ...names] = parts.filter(({ type }) => type === 'integer' || type === 'compact');
      const name = foldedWord(names.map((part) => part.value).join(' '));
      const isNamedScale = figure?.type === 'integer' && parts.some(({ type }) => type === 'compact');
      if (isNamedScale && !words.has(name)) words.set(name, value / Number(figure.value));
    }
  }
  return words;
}
