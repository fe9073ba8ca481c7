import type { KeyOfType, Question } from '../../pack.ts';
import { readChoice } from '../reading/choice.ts';
import { countWords } from '../reading/claims.ts';
import { type Choice, choicesOf, labelFormOf, mentionsIn } from '../reading/labels.ts';
import { isEnglish } from '../reading/languages.ts';
import { parseLooseJson } from '../reading/loose-json.ts';
import { sentencesIn, withoutLatexLayout } from '../reading/prose.ts';
import { type TypeRules, jsonFormatLine, jsonReply } from '../type-rules.ts';
import { reasonIfEqual } from '../verdict.ts';
import { compareWithKey, mentionsPhrase, sharesWord } from '../whole-key.ts';

type CategoricalKey = KeyOfType<'categorical'>;

/** A reply this short may be just another name for a choice. */
const FEW_WORDS = 3;
const QUOTED = /^(["']).*\1$/s;
const REFUSAL =
  /^(?:(?:I['’]m )?sorry\b.{0,8})?I(?: (?:do not|don['’]t) know|(?: am|['’]m) (?:not sure|unable)| (?:cannot|can['’]t))/i;

export const categorical: TypeRules<CategoricalKey, Choice> = {
  traits: { isLiteral: true, isLabel: true },
  fields: ['accept', 'choices'],
  varietyAdvice: 'Add tasks with the other keys, or give those tasks more weight.',
  read: readChoice,
  show: ({ label }, question) =>
    choicesOf(question).some((choice) => choice.label === label) ? label : shownLabel(label, question),
  compare: (answer, expected, task) => reasonIfEqual(isKey(answer, expected, task)),
  mayGive: ({ text }, expected, task) => mayGiveKey(text, expected, task),
  keyText: String,
  replyWith: jsonReply,
  formatLine: () => jsonFormatLine('"<label>"'),
};

function mayGiveKey(text: string, expected: string, task: CategoricalKey): boolean {
  const choices = choicesOf(task);
  const key = choices.find((choice) => isKey(choice, expected, task));
  if (!key) return mentionsPhrase(text, expected, task);
  const sentences = sentencesIn(withoutLatexLayout(text));
  const named = sentences.flatMap((sentence) => mentionsIn(sentence, choices, task));
  if (named.length > 0) return named.some(({ value }) => value === key);

  // A reply that names no choice may give the key in other words. Only in English can that be ruled out.
  if (REFUSAL.test(text)) return false;
  if (!isEnglish(text) || countWords(text) <= FEW_WORDS) return true;
  // A question with two answers is often answered in its own words: "The sentence is implausible."
  if (choices.length === 2 && !key.letter) return compareWithKey(text, expected, task) !== 'denied-key';
  const edges = `${sentences[0]} ${sentences.at(-1)}`;
  return (key.letter !== undefined && key.text === undefined) || sharesWord(edges, key.text ?? expected, task);
}

function isKey({ label, text }: Choice, expected: string, task: CategoricalKey): boolean {
  if (task.choices?.includes(label) && task.choices.includes(expected)) return label === expected;
  if (task.scoring?.case_sensitive && !task.choices && isOtherLiteral(label, expected)) return false;
  if (QUOTED.test(expected) && label === parseLooseJson(expected)) return true;
  const key = labelFormOf(expected, task);
  // Without `choices`, the key of a lettered question may be its option's text.
  return (
    labelFormOf(label, task) === key ||
    (text !== undefined && key.length > 1 && labelFormOf(text, task) === key) ||
    (/^\d$/.test(key) && text === key)
  );
}

function shownLabel(label: string, question: Question): string {
  return labelFormOf(label, question) || '""';
}

/** Where case counts, keys are often literals of a program: outer spaces count in a string, and `'7'` is not `7`. */
function isOtherLiteral(label: string, expected: string): boolean {
  if (QUOTED.test(label.trim())) return /^(?:-?[\d.]+|True|False|None|[[({].*)$/s.test(expected);
  return QUOTED.test(expected) && label !== label.trim() && label !== parseLooseJson(expected);
}
