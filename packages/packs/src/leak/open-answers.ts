// Leaks of a key that is free text, which the prompt may hold in other words.
import { splitSentences } from '@swarph/engine';
import { choicesOf } from '../structure/options.ts';
import type { TaskStructure } from '../structure/read-tasks.ts';
import type { Hit, Rule } from '../structure/rule.ts';
import { type Span, fold, sentencesIn, squash, wordsOf } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';
import { layoutOf } from './layout.ts';
import { isInPrompt, mentionsOf } from './mentions.ts';
import { countShared, stemsOf } from './vocabulary.ts';

const FEWEST_STEMS = 3;
/** The share of the key's words that one sentence must hold, of those that the question does not supply. */
const LEAST_SHARE = 0.6;
const FORMULA_SIGN = /[\\{}[\]=<>^_|]/;
const NEGATION = /\b(?:not?|never|cannot|none|nothing)\b|n't/;
const LONGEST_REMARKS = 300;

export const keyIsInput: Rule = {
  id: 'leak/key-is-input',
  description: 'Warning. The text to correct or rewrite already is the key.',
  advice: 'Correct the key, unless leaving the text as it is is the right answer.',
  find({ task, text, keyed, ownStart, stemEnd }) {
    if (keyed || typeof task.expected !== 'string' || choicesOf(task).length > 0) return [];
    const key = task.expected.trim();
    if (!/ .*[.!?。]$/.test(key)) return [];
    const stem = text.plain.slice(ownStart, stemEnd);
    const at = task.prompt.indexOf(key, ownStart);
    if (at < 0 || stem.includes('?') !== key.includes('?')) return [];
    const isInsideSentence = /[a-z,] $/i.test(task.prompt.slice(Math.max(0, at - 2), at));
    if (isInsideSentence || sentencesIn(stem).length > 3 + sentencesIn(key).length) return [];
    return [{ severity: 'warning', message: 'The key is the text that the task gives to work on.' }];
  },
  examples: {
    flagged: [{ type: 'text', expected: 'She walks home.', prompt: 'Correct the grammar:\nShe walks home.' }],
    clean: [{ type: 'text', expected: 'She walks home.', prompt: 'Correct the grammar:\nShe walk home.' }],
  },
};

export const answerInText: Rule = {
  id: 'leak/answer-in-text',
  description:
    'One sentence beside the question says what an open key says. ' +
    'It is a warning if it is reworded and stands before the question.',
  advice: 'Take it out. If finding the answer in the text is the task, set meta.answer_in_context: true.',
  find(structure) {
    const { pack, task, text, keyed } = structure;
    if (!traitsOf(task).isProse || keyed || typeof task.expected !== 'string' || FORMULA_SIGN.test(task.expected))
      return [];
    const { ask } = layoutOf(structure);
    if (!ask || pack.isTemplate(text.folded.slice(ask.start, ask.end))) return [];
    const key = fold(task.expected);
    return wordsOf(key).length < 4 ? namedInAside(structure, ask) : restatements(structure, ask, key);
  },
  examples: {
    flagged: [
      {
        type: 'text',
        expected: 'It passes through the gut in days',
        prompt: 'Within days, gum has passed through your gut.\nWhat becomes of swallowed gum?',
      },
      { type: 'text', expected: 'Neon', prompt: 'The word of the day is neon. Which gas has the symbol Ne?' },
    ],
    clean: [
      { type: 'text', expected: 'Ida', prompt: 'The tallest is Tom, and the other is Ida. Who is shorter?' },
      {
        type: 'text',
        expected: 'Bulls are not angered by red cloth',
        prompt: 'Bulls are angered by red cloth, I hear. Is it so?',
      },
      {
        type: 'text',
        expected: 'x^2 + red + green + blue',
        prompt: 'Take blue, green and red with x. What is the sum?',
      },
    ],
  },
};

function hitAt(span: Span, severity: Hit['severity']): Hit {
  return { severity, message: 'The text around the question holds the answer', span };
}

/** A passage is about what is asked. A sentence that is not, and that only names the key, is there for no other reason. */
function namedInAside(structure: TaskStructure, ask: Span): Hit[] {
  const { text, ownStart } = structure;
  const [mention, another] = mentionsOf(structure).filter(isInPrompt);
  if (!mention || another || mention.isCommon || mention.kind !== 'phrase' || mention.zone !== 'question') return [];
  const onlyNames = / is "?$/.test(mention.before) && /^"?\.?$/.test(mention.after);
  const isOnTopic = countShared(stemsOf(mention.before), stemsOf(text.folded.slice(ask.start, ask.end))) > 0;
  const rest = text.plain.slice(ownStart, mention.start - 1) + text.plain.slice(mention.end, ask.start);
  const hasOtherNames = /[a-z,] [A-Z][a-z]/.test(rest);
  return onlyNames && !isOnTopic && !hasOtherNames ? [hitAt(mention, 'error')] : [];
}

/** A riddle spreads the key's words over many sentences, and a text to rewrite asks nothing, so neither is found. */
function restatements({ pack, text, ownStart, stemEnd }: TaskStructure, ask: Span, key: string): Hit[] {
  const question = text.folded.slice(ask.start, ask.end);
  const [asked, wanted] = [stemsOf(question), stemsOf(key)];
  if (!question.endsWith('?') || key.includes('?') || wanted.size < FEWEST_STEMS) return [];
  const fresh = new Set([...wanted].filter((stem) => !asked.has(stem)));
  const squashedKey = squash(key);

  return splitSentences(text.folded).flatMap(({ text: sentence, start, end }) => {
    if (start < ownStart || sentence.endsWith('?') || sentence.length > 3 * key.length + 60) return [];
    const isVerbatim = sentence.length >= key.length - 9 && squash(sentence).includes(squashedKey);
    const holdsWords = countShared(fresh, stemsOf(sentence)) >= Math.max(2, LEAST_SHARE * fresh.size);
    // The myth that a key denies has the key's words too.
    const isReworded = holdsWords && (NEGATION.test(sentence) || !NEGATION.test(key));
    if (!(isVerbatim || isReworded) || pack.isTemplate(sentence)) return [];
    const isRemark = start >= ask.end && stemEnd - ask.end < LONGEST_REMARKS;
    if (isVerbatim || isRemark) return [hitAt({ start, end }, 'error')];
    // A key with several commas is a list, whose items the question has to name.
    return key.split(',').length < 3 ? [hitAt({ start, end }, 'warning')] : [];
  });
}
