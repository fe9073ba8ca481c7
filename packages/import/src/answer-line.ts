import { type AnswerKey, formatLine } from '@swarph/engine';
import { isPercentage } from './keys/numbers.ts';
import type { Cell } from './table.ts';

const ASKS_FOR_JSON = /\{\s?"answer"\s?:/;
const SECOND_OPTION = /\s\(?B[).:] /i;
const ISO_DATE = /^\d{4}-\d\d-\d\d$/;

/** Ends a prompt with the form of reply that its key is scored against, unless it asks for one already. */
export function addAnswerLine(prompt: string, key: AnswerKey, written: Cell): string {
  return ASKS_FOR_JSON.test(prompt) ? prompt : `${prompt}\n\n${writeAnswerLine(prompt, key, written)}`;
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
