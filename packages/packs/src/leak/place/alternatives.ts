import { anyOf } from '@swarph/base';
import type { Rivals } from '../evidence/labels.ts';
import type { TaskView } from '../task-view.ts';
import { spanAt, textAfter, textBefore, wordsOf } from '../text/text.ts';
import { isFunctionWord, isNegation, isTalk } from '../text/vocabulary.ts';
import type { Surroundings } from './surroundings.ts';

const OR = /(?:\b(?:or|oder|ou|vs|versus|oppure)\b\.?| o |или|还是|或者?|または)/;
const OR_BEFORE = new RegExp(`${OR.source} ?(?:(?:an?|the|is it|maybe) )?["'([*$€£]*$`);
const OR_AFTER = new RegExp(`^[^,;:.]{0,12}?,? ?${OR.source}(?! (?:so|similar|thereabouts|equivalent|something))`);
/** The rest of a list, as in ", b, c or d". */
const LIST_ENDING_IN_OR = new RegExp(`^["')\\]]*(?:, [^,;:.]{1,40}){1,12},? ${OR.source}`);

const SEPARATOR = /(?:, ?(?:and )?| and |; ?| ?[/|] ?)/;
const ITEM_BEFORE = new RegExp(`([^,;:/|([]{1,60})${SEPARATOR.source}["'(*$€£]*$`);
const ITEM_AFTER = new RegExp(`^["')*%]*${SEPARATOR.source}([^,;:/|)\\]}]{1,60})(:?)`);
/** ¤ stands for the mention, which is one end of "1 to 5" or "A-D". */
const RANGE = anyOf([/\d ?(?:-|to|through) ?\$?¤/, /¤ ?(?:-|to|through) ?\$?\d/, /\b[a-z]\)?(?:-| to | through )\(?¤/]);

const LONGEST_LABEL_WORDS = 8;

/** The answer is named beside others, and no differently from them. */
export function isAlternative(view: TaskView, around: Surroundings, rivals: () => Rivals): boolean {
  const { mention, before, after } = around;
  if (mention.form === 'order' || mention.form === 'reverse-order') return false;
  if (isJoinedByOr(around) || isListedOption(view, around)) return true;
  if (mention.end - mention.start < 8 && RANGE.test(`${before.slice(-12)}¤${after.slice(0, 12)}`)) return true;
  if (mention.form === 'number') return hasNumberBeside(around);
  if (isListItem(view, around)) return true;
  if (!rivals().isClosed) return false;
  return namesRival(before, rivals()) || namesRival(after, rivals()) || hasParallelSentence(view, around, rivals());
}

export function isJoinedByOr({ before, after }: Surroundings): boolean {
  return OR_BEFORE.test(before.slice(-24)) || OR_AFTER.test(after) || LIST_ENDING_IN_OR.test(after);
}

/** A rival that is denied, as in "No, not Yes", is no alternative. */
export function namesRival(passage: string, rivals: Rivals): boolean {
  const words = wordsOf(passage);
  return words.some((word, first) => {
    if (words.slice(Math.max(0, first - 2), first).some(isNegation)) return false;
    const isOrdinary =
      (isFunctionWord(word) || word === 'no') && !new RegExp(`\\b${word}\\b(?! (?!if|or)\\w)`).test(passage);
    let label = '';
    return words.slice(first, first + LONGEST_LABEL_WORDS).some((next, index) => {
      label += next;
      return rivals.has(label) && !(index === 0 && isOrdinary);
    });
  });
}

function isListedOption({ layout, text }: TaskView, { mention }: Surroundings): boolean {
  const option = spanAt(layout().options, mention.start);
  if (!option) return false;
  // Bullets and numbers also set out notes, and a note may well state the answer.
  const lead = wordsOf(textBefore(text, mention.start, option.start)).filter((word) => word !== option.label);
  return /[a-z]/.test(option.label) || lead.length === 0 || !lead.every(isTalk);
}

function hasNumberBeside({ before, after }: Surroundings): boolean {
  const [previous = '', next = ''] = [ITEM_BEFORE.exec(before)?.[1], ITEM_AFTER.exec(after)?.[1]];
  const isResult = previous.includes('=');
  if (/\d["'%)]?\s*$/.test(previous) && !isResult) return true;
  return /^["'$€£ ]*-?[\d.]+["'% .?]*(?:and |$)/.test(next);
}

/** A neighbour across a comma, slash or bar looks like an answer too: it is short, and is not mere talk. */
function isListItem({ text }: TaskView, { mention, before, after }: Surroundings): boolean {
  const longest = wordsOf(text.folded.slice(mention.start, mention.end)).length + 2;
  const isItem = (item: string): boolean => {
    const words = wordsOf(item);
    return (
      words.length <= longest && !words.some(isNegation) && !words.every((word) => isTalk(word) || /^\d/.test(word))
    );
  };
  const [, next = '', colon] = ITEM_AFTER.exec(after) ?? [];
  return isItem(ITEM_BEFORE.exec(before)?.[1] ?? '') || (!colon && isItem(next) && !isTalk(wordsOf(next)[0] ?? ''));
}

/** "Reply APPROVE for a valid claim. Reply DENY for any other." */
function hasParallelSentence({ text, layout }: TaskView, around: Surroundings, rivals: Rivals): boolean {
  const { sentence, sentenceIndex, mention } = around;
  const lead = wordsOf(textBefore(text, mention.start, sentence.start));
  const neighbours = layout().sentences.slice(Math.max(0, sentenceIndex - 2), sentenceIndex + 3);
  return neighbours.some((other) => {
    const passage = textAfter(text, other.start, other.end);
    if (
      other === sentence ||
      other.kind === 'option' ||
      / or .|\?/.test(passage.replace(/:.*/, lead.length > 0 ? '$&' : ''))
    ) {
      return false;
    }
    const words = wordsOf(passage);
    if (lead.length > 0) return words[0] === lead[0] && namesRival(passage, rivals);
    return namesRival(words.slice(0, LONGEST_LABEL_WORDS).join(' '), rivals) && !isTalk(words[0] ?? '');
  });
}
