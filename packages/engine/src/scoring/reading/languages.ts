// Which language a text is in, as far as the readers need to know.
import { FAMILIAR_WORD, lazyPattern } from './cues.ts';

/** Words that are common in English and rare in its neighbours. */
const ENGLISH_WORD = /\b(?:the|and|what|which|how|with|that|this|you|are|it|of the|is a|there|from|answer)\b/i;
const OTHER_SCRIPT = /(?![\p{Script=Latin}\p{Script=Greek}\p{Script=Common}])\p{L}{2}|\p{Script=Greek}{4}/u;

/** Whether a text shows itself to be English. Rules that rest on English words can be trusted only there. */
export function isEnglish(text: string): boolean {
  return ENGLISH_WORD.test(text) && !OTHER_SCRIPT.test(text);
}

/** A pack's format line is in English, whatever the pack's language. */
const FORMAT_LINE = /reply (?:only )?with .*/gi;
/** The scripts, other than Latin, whose main languages `cues.ts` has. */
const FAMILIAR_SCRIPT =
  /[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}\p{sc=Bengali}\p{sc=Telugu}\p{sc=Tamil}\p{sc=Thai}\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}]{2}/u;
const familiarWord = lazyPattern(FAMILIAR_WORD);

export function withoutFormatLine(prompt: string): string {
  return prompt.replace(FORMAT_LINE, '');
}

/** Too few words to show their language. */
const FEW_WORDS = 3;

/** A reply such as "Unknown." is taken to be in the language of its prompt. */
export function isEnglishReply(reply: string, prompt = ''): boolean {
  if (isEnglish(reply)) return true;
  const words = reply.match(/\p{L}+/gu) ?? [];
  const couldBeEnglish = words.length <= FEW_WORDS && words.every((word) => /^[A-Za-z]+$/.test(word));
  return couldBeEnglish && isEnglish(withoutFormatLine(prompt.slice(-2000)));
}

/** Whether a negation in this reply would be noticed. A short reply is taken to be in the language of its prompt. */
export function isFamiliarLanguage(reply: string, prompt = ''): boolean {
  const text = `${reply} ${withoutFormatLine(prompt.slice(-2000))}`;
  return isEnglish(text) || FAMILIAR_SCRIPT.test(text) || familiarWord().test(text);
}
