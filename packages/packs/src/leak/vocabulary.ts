// The words that the scan knows, as parts of patterns. They are written as `fold` leaves them.
// None is needed to find a mention. They only tell how sure a finding is.
import { LETTER, wordsOf } from '../structure/text.ts';

/** A word that ends in `~` may have any ending. */
function wordOf(list: string): string {
  const words = list.trim().replace(/\s+/g, '|').replaceAll('~', `[${LETTER}]{0,4}`);
  return `(?<![${LETTER}])(?:${words})(?![${LETTER}])`;
}

/** Nouns that can only mean the answer to a question. */
export const ANSWER = `(?:${wordOf(`answer ans boxed antwort losung respuesta reponse resposta risposta antwoord cevap
  jibu odpowiedz svar jawaban ответ відповідь उत्तर উত্তর సమాధానం`)}|答案|答え|正解|故选|정답|คําตอบ|جواب|[اإ]جابة|dap an|đap an)`;

export const CORRECT = `(?:${wordOf(`correct(?:[aoe]s?)? richtig~ korrekt~ corret~ juist~ dogru poprawn~ верн~ правильн~
  सही`)}|正确|正確|正しい|صحيح)`;

/** Words that point at the answer wherever they name a field. */
export const CUE = wordOf('expected correct solution gold truth gt spoiler hint label verdict');

/** Words with which authors and reviewers address each other, or the reader, rather than state a task's data. */
export const NOTE = `(?:${ANSWER}|${CORRECT}|${CUE}|${wordOf(`reviewers? annotators? graders? todo fixme clue psst hinweis
  pista подсказка`)}|提示|解析|ヒント|note to self)`;

/** Words that open such a note only as the name of a field. */
export const NOTE_FIELD = `(?:${NOTE}|${wordOf('ideal reasoning working~ rationale explanation marking')})`;

/** Words that name the list of a task's labels. */
export const LABEL_LIST = wordOf('categor~ labels? class~ intents? allowed valid options choices enum');

/** Words that point at the answer only after the question. Within it they may name its data. */
export const CONCLUSION = wordOf(`result~ output target key get got say reply respond pick choose select example
  therefore thus so hence should ergebnis donc итого`);

/** What may appear between one of those and its value. `s` is what is left of "it's". */
export const LINK = `(?:${wordOf(`is are was be s it would should will must to of as with at the here just exactly
  clearly definitely probably about option choice letter ist lautet es est e la el ni будет هو هي`)}|[是为為は은]|คือ)`;

export const OR = `(?:${wordOf('or oder ou o или या أو veya')}|或者?|还是|または|또는)`;

export const DENIAL = wordOf('not t never except than wrong incorrect nicht не');

/** Words that make a number a limit. */
export const BOUND = wordOf('most least under within between nearest');

/** Nouns whose number is a name, and counts nothing. */
export const SERIAL = wordOf('page p question item chapter section exercise version ticket row line week sprint no');

export const CONDITION = wordOf('if when unless otherwise else assume suppose wenn si если');

/** Compiles a pattern when it is first used, since most prompts never spell their answer. */
export function lazyPattern(source: string): (text: string) => RegExpExecArray | null {
  let compiled: RegExp | undefined;
  return (text) => (compiled ??= new RegExp(source)).exec(text);
}

const FUNCTION_WORDS = new Set(
  `the this that these those its are was were been will would should can could may might does did has have had for from
  with and but then than there here you your they them their his her she what which who when where why how many much all
  any some into about because`.split(/\s+/),
);
const STEM_LENGTH = 5;

/** The words that carry meaning, cut so that "melts" meets "melting". */
export function stemsOf(folded: string): Set<string> {
  const words = wordsOf(folded).filter((word) => !FUNCTION_WORDS.has(word) && !/^[a-z]{1,2}$|^\d+$/.test(word));
  return new Set(words.map((word) => word.replace(/(?<=...)(?:ing|ed|es|e|s)$/, '').slice(0, STEM_LENGTH)));
}

export function countShared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return [...a].filter((stem) => b.has(stem)).length;
}
