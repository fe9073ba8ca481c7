// What is left of a reply once everything that cannot be its answer is taken out.
import { matchesIn, splitSentences } from './sentences.ts';

/** The end of a model's thinking: a closing tag, or the start of gpt-oss's final channel, with or without its tokens. */
const THINKING_END =
  /[<[◁]\/(?:\w{1,10}:)?(?:think|thinking|thought|reasoning)[>\]▷]|<\|end_of_thought\|>|<\|channel\|>final(?: ?<\|constrain\|>\w{1,10})?|assistantfinal/gi;
const THINKING_START =
  /^(?:[<[◁](?:think|thinking|THINK)[>\]▷]|(?:<\|start\|>assistant)?<\|channel\|>analysis|analysis(?=\p{Lu}))/u;
const SPECIAL_TOKEN = /<\/s>|<[|｜][\w▁-]{1,30}[|｜]>|<end_of_turn>|<eo[ae]>/g;

/** The reply less its thinking, its special tokens and what it repeats of the prompt. */
export function ownWordsOf(reply: string, prompt: string): string {
  const thinkingEnd = lastMatchOf(THINKING_END, reply);
  const spoken = (thinkingEnd ? reply.slice(thinkingEnd.index + thinkingEnd[0].length) : reply).trim();
  if (THINKING_START.test(spoken) && !/<answer>/i.test(spoken)) return '';
  let text = spoken
    .replace(/<\|(begin|end)_of_box\|>/g, (_, edge) => (edge === 'begin' ? '<answer>' : '</answer>'))
    .replace(SPECIAL_TOKEN, '')
    .replaceAll('\r\n', '\n')
    .trim();
  const asked = prompt.trim();
  if (text === asked) return '';
  // Most replies are a bare value, which cannot hold an echo.
  if (!/\w \w|\?/.test(text) && text.length < asked.length) return text;
  const instructions = asked.split('\n').filter((line) => /\?\s*$|\w \w.*"answer"/.test(line.slice(-300)));
  for (const echo of [asked, ...instructions.slice(-3).map((line) => line.trim())]) {
    if (echo.length >= 12) text = text.replaceAll(echo, '');
  }
  return text.trim();
}

export function lastMatchOf(pattern: RegExp, text: string): RegExpExecArray | undefined {
  return matchesIn(text, pattern).at(-1);
}

const SOURCE_WORDS =
  'sources?|references?|citations?|learn more|quellen?|fuentes?|referencias?|fontes?|fonti|bronn?(?:en)?|källor|źródła|kaynak(?:lar)?|sumber|nguồn|источники?|джерела|المصادر|المصدر|स्रोत|来源|來源|参考(?:资料|文献|資料)?|出典|출처';
/** A heading such as "Sources:", which the sources follow to the end of the reply. */
const SOURCE_LIST = new RegExp(
  String.raw`(?:\n[#>*_( ]{0,8}|(?<=[.。]) [*_(]{0,2})(?:${SOURCE_WORDS})[*_]{0,2}(?: ?[:：]|\n)`,
  'iu',
);
const FOOTNOTE_LINE = /\n[-* ]{0,3}(?:\[\^?\d{1,3}\]|[⁰¹²³⁴-⁹]{1,3}):? ?[^\s\d].*/g;
const LINK = /\[([^[\]\n]{1,200})\]\([^()\s]{1,500}\)/g;
/** `[3]`, `[1, 2]`, `[^1]`, `[doc2]` and `【4:1†file】`, but not where it is the value: after a colon, "=" or "is". */
const CITATION =
  /(?<=\S)(?<![:：=\\]|\bis|\bare) ?(?:\[\^?(?:[a-z]{3,8}[ :]{0,2})?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]|【\d[^】\n]{0,100}】)|(?<=[.,。])[⁰¹²³⁴-⁹]+/gi;
const OFFER =
  /^\W{0,3}(?:let me know|(?:I(?:['’]d be|['’]m| am) )?happy to|feel free|if you(?:['’]d| would)? (?:like|want|need|have)|I can (?:also|help|walk|explain|show))/i;
const QUESTION = /[?？؟][*_"”)]{0,2}$/;
/** Only the end of a reply is searched for closing offers. */
const CLOSING_LENGTH = 1000;

/** The text less its citations, its list of sources, and the questions and offers that close it. */
export function withoutAsides(text: string): string {
  const body = text
    .split(SOURCE_LIST, 1)[0]!
    .replace(FOOTNOTE_LINE, '')
    .replace(LINK, (_, label: string) => (/^\d+$/.test(label) ? `[${label}]` : label))
    .replace(CITATION, '');
  const from = Math.max(0, body.length - CLOSING_LENGTH);
  const sentences = splitSentences(body.slice(from));
  const last = sentences.findLast(({ text: sentence }) => !QUESTION.test(sentence) && !OFFER.test(sentence));
  return (last ? body.slice(0, from + last.end) : body).trim();
}

export function isQuestion(sentence: string): boolean {
  return QUESTION.test(sentence);
}
