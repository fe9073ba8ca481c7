import { hasNegation, sentencesIn } from '../reading/prose.ts';
import type { Statement } from '../reading/statements.ts';

const DELIMITED = /\$\$?([^$]+)\$\$?|\\\((.+?)\\\)|\\\[(.+?)\\\]/gs;
const PROSE = /(?<![\\\p{L}])(?!sqrt|frac|infinity|(?:arc)?(?:sin|cos|tan))\p{L}{3,}|\p{Lo}/u;
const DOUBT = /\b(?:not|never|cannot|maybe|perhaps|either|unless|than|least|most)\b|n['’]t\b|\?/i;
/** The word after which a sentence gives its value. */
const VERB = /^.*\b(?:is|are|be|equals?(?: to)?|gets?|gives|obtain)\b:? /s;
const MAX_SENTENCE = 1000;
/** Comparing formulas is slow, so only this many at the end of a reply are tried against the key. */
const MAX_FORMULAS = 6;
/** A run of digits and signs outside LaTeX, such as `3/4` or `2√3`. */
const PLAIN_FORMULA = /[-(√π]*\d(?:[\d^/+*()√π-]|\.\d)*/g;

/** The mathematics in a statement: all of it, or what its closing sentence gives as the result. */
export function expressionIn({ source, text }: Statement): string | null {
  const whole = text.trim();
  const isProse = source === 'whole' || source === 'announced';
  const sentence = isProse
    ? sentencesOf(whole, source)
        .trim()
        .replace(/[。।]$/, '')
    : whole;
  if (sentence.length > MAX_SENTENCE) return sentence;
  if (!hasProse(sentence) || DOUBT.test(wordsOf(sentence)) || hasNegation(wordsOf(sentence))) return sentence || null;

  const result = sentence.replace(VERB, '');
  const formulas = [...result.matchAll(DELIMITED)];
  const isOnlyValue = formulas.length === 1 && !/\d/.test(result.replace(DELIMITED, ''));
  return (isOnlyValue ? formulas[0]![0] : result) || null;
}

export function hasProse(text: string): boolean {
  return PROSE.test(wordsOf(text));
}

function wordsOf(text: string): string {
  return text.replace(DELIMITED, ' ').replace(/\\[a-z]+\s*\{[^{}]*\}/gi, ' ');
}

/** The values that a text ends on, each as what follows the last "=" of a formula. */
export function closingFormulasIn(text: string): string[] {
  const end = text.slice(-2 * MAX_SENTENCE);
  const delimited = [...end.matchAll(DELIMITED)].map(
    ({ 1: dollars, 2: inline, 3: display }) => (dollars ?? inline ?? display)!,
  );
  const plain = sentencesIn(wordsOf(end)).at(-1)?.match(PLAIN_FORMULA) ?? [];
  const formulas = [...delimited.slice(-MAX_FORMULAS), ...plain.slice(-MAX_FORMULAS)];
  return formulas.map((formula) => formula.slice(formula.lastIndexOf('=') + 1));
}

/** An announcement gives its result at once, and a worked solution at its end. */
function sentencesOf(text: string, source: Statement['source']): string {
  const end = /(?<=\.)\s+(?=\p{Lu})|\n\s*\n/u;
  return source === 'announced'
    ? text.split(end, 1)[0]!
    : text
        .slice(-2 * MAX_SENTENCE)
        .split(end)
        .at(-1)!;
}
