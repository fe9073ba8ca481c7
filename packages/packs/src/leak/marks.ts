// Leaks that are made of layout: a mark on an option, a filled blank, a header.
import { type Option, letterOf } from '../structure/options.ts';
import type { TaskStructure } from '../structure/read-tasks.ts';
import type { Hit, Rule } from '../structure/rule.ts';
import { type Text, fold, lineAfter, lineBefore, originalOf, overlaps, spansOf, wordsOf } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';
import { TAKE_IT_OUT } from './mention-rules.ts';
import { mentionsOf } from './mentions.ts';
import { findPhrase } from './spellings.ts';
import { ANSWER, CORRECT, lazyPattern } from './vocabulary.ts';

const TICK = '[✓✔✅☑★⭐]|👈|👉|👍';
const PRAISE = String.raw`(?:the )?(?:${CORRECT}|${ANSWER}|right|key|gold|expected)(?: [a-z]+)?`;
/** A tick, an arrow or a note that calls it right. */
const MARK = String.raw`${TICK}|\s(?:<-+|<=+|<<+|←)(?: ?[a-z ]+)?$|[([]${PRAISE}[)\]]`;
/** A comment, underlining, or a shape such as the circle with which Japanese marks a right answer. */
const OTHER_MARK = String.raw`\S (?:<!--|// [a-z]|[○◯●◎◀◄]$)|^(?:__.+ .+__|<(?:b|u|strong)>.+>)$`;
/** In a list of options, stars and bold type count too. */
const optionMark = lazyPattern(
  String.raw`${MARK}| [([][x+*][)\]]$|(?:[^*\s] |[^*\s]{2}|\d)\*{1,3}$|^\*{1,2} ?[^*\s]|\S - ${CORRECT}$|${OTHER_MARK}`,
);
const markAfter = lazyPattern(String.raw`^["']? ?(?:${MARK})`);
/** A note that wrong options may share: words in square brackets, a cross, or a word for wrong. */
const CLOSING_NOTE =
  /\S ?(\[[^[\]]{0,15}[a-z]{2}[^[\]]{0,15}\]|[✗✘❌]|[(|] ?(?:wrong|incorrect|distractor|false|falsch|faux)\)?)$/i;
/** A letter where a blank should be: in padded or full-width brackets, or between wide spaces or underscores. */
const FILLED_BLANK =
  /(?<=（\s{0,4}|\(\s{1,4}|[\u3000_]\s?|\S {2,8})[A-Z](?=\s{0,4}）|\s{1,4}\)|\s?[\u3000_]| {2})|(?<=\u3000)[A-Z](?=\W*$)/g;
const HEADER_LINES = 3;
const LONGEST_HEADER_WORDS = 8;

const FISH = 'Which is a fish?';

export const markedOption: Rule = {
  id: 'leak/marked-option',
  description: 'The right option has a tick, a star, bold type or a note that the others lack.',
  advice: TAKE_IT_OUT,
  find(structure) {
    const { options, keyed } = structure;
    const others = options.filter((option) => option !== keyed);
    const spans = keyed
      ? [keyed].filter(() => others.length > 0 && standsOut(keyed, others, structure.text))
      : markedInLine(structure);
    return spans.map((span) => ({ severity: 'error', message: 'Only the right option is marked', span }));
  },
  examples: {
    flagged: [
      { expected: 'B', prompt: `${FISH}\nA. owl\nB. cod ✓\nC. cat` },
      { expected: 'B', prompt: `${FISH}\nA. owl\n> B. cod\nC. cat` },
      { expected: 'B', prompt: `${FISH}\nA. owl\nB. cod (richtig)\nC. cat` },
      { expected: 'B', prompt: `${FISH}\nA. owl [0 points]\nB. cod [1 point]\nC. cat [0 points]` },
      { expected: 42, prompt: 'What is 6 times 7? Choose from 36, **42**, 48.' },
      { expected: 42, prompt: 'What is 6 times 7? Choose from 36, 42 ✔, 48.' },
    ],
    clean: [
      { expected: 'B', prompt: `${FISH}\nA. owl\nB. cod\nC. cat` },
      { expected: 'A', prompt: 'Which declares a pointer?\nA. char*\nB. int *p[]' },
      { expected: 'B', prompt: 'Which type is a pointer?\nA. int\nB. int*\nC. int[]' },
    ],
  },
};

function standsOut(keyed: Option, others: readonly Option[], { plain }: Text): boolean {
  const isOddOneOut = (partOf: (option: Option) => string | undefined): boolean =>
    others.every((other) => partOf(other) === partOf(others[0]!)) && partOf(keyed) !== partOf(others[0]!);
  // An emoji is not read as a prefix, and comes before the option on its line.
  const prefixOf = ({ start, prefix }: Option): string =>
    (/^\p{Emoji_Presentation} *$/u.exec(lineBefore(plain, start))?.[0] ?? '') + prefix;
  if (/[^\s[\]-]/.test(prefixOf(keyed)) && isOddOneOut(prefixOf)) return true;
  const noteOf = ({ text }: Option): string | undefined => CLOSING_NOTE.exec(text)?.[1];
  if (others.length > 1 && noteOf(others[0]!) && isOddOneOut(noteOf)) return true;

  const isMarked = ({ text }: Option): boolean => optionMark(fold(text)) !== null || /[a-z] CORRECT$/.test(text);
  if (!isMarked(keyed) || wordsOf(fold(keyed.text)).length === 0) return false;
  // Where options are made of symbols, or one is another with a symbol added, a symbol is no mark.
  const words = wordsOf(fold(keyed.text)).join();
  return !others.some(
    (other) => isMarked(other) || /[*<←]/.test(other.text) || wordsOf(fold(other.text)).join() === words,
  );
}

/** Options without labels are known only by the mention. */
function markedInLine(structure: TaskStructure): NonNullable<Hit['span']>[] {
  return mentionsOf(structure).filter(({ zone, lineStart, lineEnd }) => {
    // A star may be a sign, so it counts only on an item of a list.
    const star = /[,/:] \*{0,2}$/.test(lineStart) && /^\*{1,2}(?:[,.?]| [/o]|$)/.test(lineEnd);
    if (star && zone !== 'system')
      return structure.text.folded.split(/\*+/, 4).length === (lineStart.endsWith('*') ? 3 : 2);
    const mark = (zone === 'question' || zone === 'remark') && markAfter(lineEnd)?.[0].replace(/^["' ]+/, '');
    return mark && structure.text.folded.split(mark, 3).length === 2;
  });
}

export const keyInBlank: Rule = {
  id: 'leak/key-in-blank',
  description: "The key's letter stands in the question's blank.",
  advice: TAKE_IT_OUT,
  find({ task, text, options, keyed, ownStart }) {
    const letter = keyed && letterOf(task);
    if (!letter) return [];
    const question = originalOf(text, { start: ownStart, end: options[0]!.start }).slice(-300);
    const filled = spansOf(question, FILLED_BLANK);
    if (filled.length !== 1 || filled[0]!.text !== letter) return [];
    const start = text.plain.lastIndexOf(letter, options[0]!.start - 1);
    return [{ severity: 'error', message: "The key fills the question's blank", span: { start, end: start + 1 } }];
  },
  examples: {
    flagged: [
      { expected: 'B', prompt: 'A fish is ( B ).\nA. an owl\nB. a cod\nC. a cat' },
      { expected: 'B', prompt: '鱼是（B）\nA. 猫\nB. 鳕' },
    ],
    clean: [{ expected: 'B', prompt: 'A fish is (  ).\nA. an owl\nB. a cod\nC. a cat' }],
  },
};

export const answerInHeader: Rule = {
  id: 'leak/answer-in-header',
  description: 'A title, a tag, a file name or an id in the first three lines holds the label.',
  advice: TAKE_IT_OUT,
  find({ task, text: { folded }, keyed }) {
    if (!traitsOf(task).isLabel || typeof task.expected !== 'string' || /^[\d\W]+$/.test(task.expected)) return [];
    const key = fold(letterOf(task) ?? task.expected);
    const head = folded.slice(0, 400).split('\n', HEADER_LINES).join('\n');
    return findPhrase(head, key)
      .filter((span) => !(keyed && overlaps(span, keyed)))
      .filter(({ start, end }) => {
        const [before, after] = [lineBefore(folded, start), lineAfter(folded, end)];
        const isLastLine = end + after.length >= folded.trimEnd().length;
        if (key.length > 1 && start === before.length && /^(?:\[\]|#+ $)/.test(before + after)) return true;
        if (isLastLine || wordsOf(before + after).length > LONGEST_HEADER_WORDS) return false;
        return isPartOfId(before, after, key) || (key.length > 1 && /\d \| $/.test(before) && after === '');
      })
      .map((span) => ({ severity: 'error', message: "The prompt's header holds the answer", span }));
  },
  examples: {
    flagged: [
      { expected: 'billing', prompt: 'File: billing/0412.txt\nI was charged twice.\nWhich queue?' },
      { expected: 'billing', prompt: '[billing] I was charged twice.\nWhich queue?' },
      { expected: 'billing', prompt: 'Item 17 | billing\nI was charged twice.\nWhich queue?' },
    ],
    clean: [
      { expected: 'billing', prompt: 'Subject: Billing\nI was charged twice.\nWhich queue?' },
      { expected: 'billing', prompt: 'Why is /v2/billing down?\nWhich queue?' },
    ],
  },
};

/** An id or a path joins the key to a name and a number. A lone letter must come right after the number. */
function isPartOfId(before: string, after: string, key: string): boolean {
  const [left, right] = [/[\w/.-]*$/.exec(before)![0], /^[\w/.-]*/.exec(after)![0]];
  const isJoined = /[-_/]$/.test(left) || /^[-_/]/.test(right);
  const hasNumber = key.length > 1 ? /\d/.test(left + right) : /[-_]\d+[-_]$/.test(left);
  return isJoined && hasNumber && /[a-z]{2}/.test(left + right) && !/[?$]/.test(before + after);
}
