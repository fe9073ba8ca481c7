/** How a reply that is right in substance lost its score. */
export type NearMiss =
  | 'punctuation'
  | 'spacing'
  | 'case'
  | 'number-format'
  | 'option-text'
  | 'not-a-list'
  | 'needless-list'
  | 'no-json'
  | 'bad-json'
  | 'needless-json';

const ADVICE: Record<NearMiss, string> = {
  punctuation: 'Say whether quotes, parentheses and closing punctuation belong in the answer, as the keys have it.',
  spacing: 'List the labels in the prompt or in system, and ask for their exact spelling.',
  case: 'Ask for the items exactly as they are written, in the same letter case.',
  'number-format': 'Ask for a plain JSON number, with no separators, unit, currency sign or needless decimals.',
  'option-text': "Ask for the option's letter alone, without its text.",
  'not-a-list': 'Show the shape of a ranking in the prompt: {"answer": ["<first>", "<second>"]}.',
  'needless-list': 'Ask for one value, not a list.',
  'no-json': 'End the prompt with the format, such as: Reply ONLY with JSON: {"answer": <value>}',
  'bad-json': 'Ask for strict JSON with double quotes, and for the key "answer" in lower case.',
  'needless-json': 'A text task scores the whole reply, so ask for plain words and no JSON.',
};

/** What the author can change in the prompt. */
export function nearMissAdvice(kind: NearMiss): string {
  return ADVICE[kind];
}
