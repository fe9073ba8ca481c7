import { type AnswerKey, formatLine } from '@swarph/engine';
import { isPercentage } from './keys/numbers.ts';
import type { Cell } from './table.ts';

const ASKS_FOR_JSON = /\{\s?"answer"\s?:/;
/** An order about the reply, at the start of a sentence or a clause, or after "must" or the like. */
const ORDER = `(?:^|[.?!:;,(] ?|\\b(?:please|must|should|always|only|just|then|and) )(?:${[
  'reply|respond|answer|output|return|say|print|write|give|provide|state|express|put|wrap|enclose|format|end|finish',
  'your (?:final |whole |entire )?(?:answer|reply|response|output) (?:must|should|has to)',
].join('|')})\\b`;
const FORM = `\\b(?:${[
  'only|just|alone|nothing else|exactly|one of|format|form',
  'json|yaml|xml|csv|markdown|plain text|boxed|tags|code block',
  '(?:one|single|a|the|its) (?:word|letter|number|digit|integer|label|line|sentence|phrase)(?! of\\b)|words|sentences',
  'yes(?: or |/)no|true(?: or |/)false',
].join('|')})\\b|\\b(?:with|as) ["'<\`]`;
/** Such as "Answer with one word" or "Put the result in \boxed{}". Only English is recognised. */
const ASKS_FOR_FORM = new RegExp(`${ORDER}(?:[^.?!:\\n]{0,80}?(?:${FORM})|(?<=format):)`, 'im');
const ANSWER_LINE = /\n\n(?:(?:Choose|Give the fields) .*\n)?(?:Choose|Reply|Give|End) .*$/;
const SECOND_OPTION = /\s\(?B[).:] /i;
const ISO_DATE = /^\d{4}-\d\d-\d\d$/;

/** Whether a prompt, a turn or a system text says what form the reply must have. */
export function asksForForm(text: string): boolean {
  return ASKS_FOR_JSON.test(text) || ASKS_FOR_FORM.test(text);
}

/**
 * Ends a prompt with the form of reply that its key is scored against. Where the prompt or the `instructions` before it
 * ask for a form, it gets only the labels that they do not name.
 */
export function addAnswerLine(prompt: string, key: AnswerKey, written: Cell, instructions: string): string {
  const said = `${instructions}\n${prompt}`;
  if (!asksForForm(said)) return `${prompt}\n\n${writeAnswerLine(prompt, key, written)}`;
  const choices = ('choices' in key && key.choices) || [];
  const text = said.toLowerCase();
  if (choices.every((choice) => text.includes(choice.toLowerCase()))) return prompt;
  return `${prompt}\n\n${key.type === 'set' ? 'Choose all that apply' : 'Choose one of'}: ${listOf(choices)}.`;
}

export function withoutAnswerLine(prompt: string): string {
  return prompt.replace(ANSWER_LINE, '');
}

function writeAnswerLine(prompt: string, key: AnswerKey, written: Cell): string {
  const asJson = (value: string): string => `Reply ONLY with JSON: {"answer": ${value}}`;
  switch (key.type) {
    case 'json':
      return `Give the fields ${listOf(Object.keys(key.expected))}.\n${formatLine(key)}`;
    case 'set':
      return key.choices ? `Choose all that apply: ${listOf(key.choices)}.\n${formatLine(key)}` : formatLine(key);
    case 'numeric':
      return asJson(isPercentage(written) ? '<the percentage, as a number with no % sign>' : '<number>');
    case 'ranking':
      return asJson('["<first>", "<second>", ...]');
    case 'text':
      return 'Reply with the answer alone.';
    case 'categorical': {
      if (!key.choices) return asJson(`"<${describeForm(key.expected, prompt)}>"`);
      return `Choose one of: ${listOf(key.choices)}.\n${asJson('"<your choice>"')}`;
    }
    default:
      return formatLine(key);
  }
}

function listOf(names: readonly string[]): string {
  return names.map((name) => JSON.stringify(name)).join(', ');
}

function describeForm(label: string, prompt: string): string {
  if (ISO_DATE.test(label)) return 'YYYY-MM-DD';
  return /^[a-j]$/i.test(label) && SECOND_OPTION.test(prompt) ? 'letter' : 'short answer';
}
