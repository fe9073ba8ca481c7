import { anyOf } from '@swarph/base';
import type { Rivals } from '../evidence/labels.ts';
import type { TaskView } from '../task-view.ts';
import { fieldOf, isQuestion } from '../text/layout.ts';
import { spanAt, textAfter, textBefore, wordsOf } from '../text/text.ts';
import { isCondition, isCounter, isIdleCondition, isIncidentalUnit, isLink } from '../text/vocabulary.ts';
import { isMaterialField, isNegation, isTalk } from '../text/vocabulary.ts';
import { isAlternative } from './alternatives.ts';
import { type Surroundings, isOrdinaryWord } from './surroundings.ts';

/** The innocent reasons for which the answer may stand in a prompt. A mention that has none is `free`. */
export type Role =
  | 'incidental'
  | 'alternative'
  | 'asked'
  | 'denied'
  | 'conditional'
  | 'quoted'
  | 'example'
  | 'material'
  | 'free';

const BOUND =
  /\b(?:most|least|(?<!other )than|within|under|over|below|above|nearest|between|max|maximum|min|minimum|modulo|mod)/;
const SCALE = /\b(?:(?<!adds? )up to|out of|multiples? of|scale of|by|per|top)/;
const LIMIT_BEFORE = new RegExp(`(?:${anyOf([BOUND, SCALE]).source}):? \\$?$`);
const PRECISION_AFTER = /^ ?(?:d\.p|s\.f|nachkommastellen|位小数|знак)/;

// In these, ¤ stands for the number.
const TIME_ALLOWED = /\b(?:you have|allow|spend) ¤ (?:seconds|minutes)/;
const DAY_OF_MONTH = /\bon ¤ (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/;
const CONVERSION = anyOf([
  /(?:are|:) ¤ \w+ (?:in|per|to|make) (?:an?|one|1) /,
  /(?:^|[:(] ?|that )(?:an?|one|1) \w+ (?:has|is|=) ¤ \w/,
]);

/** "The student's answer is 12" reports a claim that the task is there to check. */
const CLAIMANT = /\b(?:his|her|their|\w+'s|proposed|candidate|submitted|student|previous|earlier|claimed|original)/;
const REPORTED = new RegExp(`${CLAIMANT.source} (?:final )?(?:answer|solution|response|label|result)\\b`);
const AUTHORITY = /\b(?:teacher|book|textbook|author|grader|reviewer|editor|key|question|task|problem|today)'s/;

export function roleOf(view: TaskView, around: Surroundings, rivals: () => Rivals, ownStart: () => number): Role {
  const { sentence, mention, before } = around;
  if (isOrdinaryWord(view, around) || isIncidentalNumber(around)) return 'incidental';
  if (isAlternative(view, around, rivals)) return 'alternative';
  if (mention.end <= ownStart()) return 'example';
  if (isQuoted(view, around) || (REPORTED.test(before) && !AUTHORITY.test(before))) return 'quoted';
  if (isQuestion(sentence) && mention.end < sentence.end) return 'asked';
  if (isDenied(around)) return 'denied';
  if (isConditional(view, around, rivals)) return 'conditional';
  return isInMaterialField(around) ? 'material' : 'free';
}

function isIncidentalNumber({ mention, before, after, lead, tail }: Surroundings): boolean {
  if (mention.form !== 'number') return false;
  const unit = tail[0] === 'short' || tail[0] === 'full' ? tail[1] : tail[0];
  const isIdentifier =
    isCounter(lead.at(-1)) &&
    /^[:#. ]{0,3}$/.test(before.slice(before.lastIndexOf(lead.at(-1) ?? '')).replace(/^\S\w*/, ''));
  const isStated = /(?:answer|solution|result)(?: is|:) $|= ?$/.test(before);
  if (PRECISION_AFTER.test(after) || (isIncidentalUnit(unit) && !isStated)) return true;
  const inContext = `${before.slice(-30)}¤${after.slice(0, 30)}`;
  if ([TIME_ALLOWED, DAY_OF_MONTH, CONVERSION].some((pattern) => pattern.test(inContext))) return true;
  if (/(?:answer|solution|key) (?:to|for|of)\b/.test(before)) return isIdentifier && !before.endsWith(': ');
  return isIdentifier || LIMIT_BEFORE.test(before);
}

/** A quotation that holds nothing but the answer is only a way to write it. */
function isQuoted({ text, layout }: TaskView, { mention }: Surroundings): boolean {
  const quotation = spanAt(layout().quotations, mention.start);
  if (!quotation || quotation.end < mention.end) return false;
  if (mention.form === 'rewording') return false;
  const rest = `${textBefore(text, mention.start, quotation.start)} ${textAfter(text, mention.end, quotation.end)}`;
  return wordsOf(rest.replace(/["']answer["']/, '')).some((word) => !/^(?:the|an?|json)$/.test(word));
}

function isDenied({ before, after, mention }: Surroundings): boolean {
  if (mention.form === 'rewording' || /\b(?:other than|anything but) \W*$/.test(before)) return false;
  const clause = wordsOf(before.split(/[,;:([]| but | - /).at(-1) ?? '');
  const nearest = clause.filter((word) => !isLink(word)).slice(-3);
  return nearest.some(isNegation) || /^["')]* (?:is|would be) (?:not|wrong|incorrect)\b/.test(after);
}

/** "If there is no solution, answer 0" is a rule, and so is "Use REFUND for returned goods". */
function isConditional({ task }: TaskView, around: Surroundings, rivals: () => Rivals): boolean {
  const { mention, lead, tail, before, after } = around;
  const words = [...lead, ...tail];
  // A fallback is a label, 0 or -1; any other number is advice.
  if (task.type === 'numeric' && task.expected > 0 && /\b(?:in doubt|unsure|not sure)\b/.test(before)) return false;
  if (words.some(isCondition)) {
    return (
      mention.form !== 'rewording' &&
      !(words.some(isIdleCondition) && words.every((it) => isTalk(it) || isCondition(it) || isIdleCondition(it)))
    );
  }
  const defines = /^["')*]* (?:for|means|covers|applies|is for|is used|only) /.test(after);
  return defines && rivals().isClosed && !tail.slice(1).every(isTalk);
}

function isInMaterialField({ sentence, lead }: Surroundings): boolean {
  const field = wordsOf(fieldOf(sentence.line) ?? '');
  const isAside = sentence.start > sentence.line.start && /^[([]/.test(sentence.text) && lead.every(isTalk);
  return isMaterialField(field.at(-1)) && !isAside;
}
