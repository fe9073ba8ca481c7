// Whether a statement is fair: enough to act on, and silent on the cause and the cure.
import { listSome, quote } from '@swarph/base';
import { splitSentences } from '@swarph/engine';
import { findFixLeak } from '../validate/fix-leak.ts';
import type { Dropped } from './dropped.ts';
import { mentions } from './names.ts';

const FEWEST_WORDS = 4;
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{L}+/gu;
const CODE_BLOCK = /^(`{3,})[^]*?^\1/gm;
/** A bullet, a conventional commit's type, or the name of a component. */
const LABEL = /^(?:[-*] +)?(?:[\w/ ]{1,20}(?:\([^)]*\))?!?: +|\[[^\]]*\] +)*/;

/** What a developer does to code. A sentence that starts with one, in any tense, tells of an edit. */
const EDIT_VERBS = `add adjust allow apply avoid bump call change check clean convert copy deprecate disable drop enable
  ensure escape export expose extend extract guard handle ignore implement improve initialize introduce keep make move
  normalize optimize pass preserve prevent refactor reject remove rename replace reset restore return revert rewrite set
  simplify skip stop store support switch treat update upgrade use validate wrap`.split(/\s+/);
const STEMS = EDIT_VERBS.map((verb) => verb.replace(/e$/, '')).join('|');
const STARTS_WITH_EDIT = new RegExp(
  String.raw`^((also|always|only|don't|do not|\w+ly) )*(${STEMS})(e|e?s|p?ed)? `,
  'i',
);
const TELLS_OF_CHANGE =
  /\b((this|the) (commit|patch|change|fix|PR|pull request|solution|(root )?cause)|by \w+ing|now|no longer|because|caused by|due to|we)\b/i;

/** A report says what goes wrong, or what should happen. */
const SYMPTOM =
  /\b(should|expect\w*|instead|fail\w*|crash\w*|raise\w*|throw\w*|panic\w*|hang\w*|\w*error|wrong\w*|incorrect\w*|invalid|los[est]+|missing|ignor\w+|cannot|not?|never|always|too|gives?|returns?)\b|n't\b/i;
/** "The width is wrong" has a symptom, but does not say how to see it. */
const OCCASION = /\b(when|if|should|expected|instead of|always|never|ever)\b/i;
const EMPTY_WORD = /^(the|and|for|with|when|that|this|test\w*|fix\w*|bug|issue|assert\w*|equal|some\w*|work\w*)$/;

export interface StatementFacts {
  patch: string;
  /** The tests need these, and the repository does not have them. */
  newNames: readonly string[];
  internalNames: readonly string[];
  /** The code of the changed tests. */
  testCode: string;
}

const proseOf = (text: string): string => text.replace(CODE_BLOCK, '').replace(/#\d+|https?:\S+/g, '');
const countWords = (text: string): number => text.match(WORD)?.length ?? 0;

/** Numbered steps say how to reproduce the bug, and are left out. A wrapped line goes on with its sentence. */
function sentencesOf(statement: string): string[] {
  const prose = proseOf(statement)
    .replace(/^\s*\d+[.)] .*/gm, '')
    .replace(/(?<=\S)\n(?=[a-z`])/g, ' ');
  return splitSentences(prose).map(({ text }) => text.replace(LABEL, ''));
}

/** A commit's message is about its change, in words that no list holds. So each sentence must be about the symptom. */
export function checkMessage(message: string, facts: StatementFacts): Dropped | undefined {
  const other = sentencesOf(message).find((sentence) => countWords(sentence) > 2 && !SYMPTOM.test(sentence));
  const doubt: Dropped = { reason: 'leak', detail: `it may describe the change: ${quote(other, 80)}` };
  return checkProse(message, facts) ?? (other === undefined ? undefined : doubt);
}

/** For a commit's message or a model's report. It errs toward rejecting, as there is a statement to fall back on. */
export function checkProse(statement: string, facts: StatementFacts): Dropped | undefined {
  if (countWords(proseOf(statement)) < FEWEST_WORDS) return { reason: 'no-statement', detail: '' };
  const ofCode = checkCode(statement, facts);
  if (ofCode) return ofCode;

  const named = facts.internalNames.filter((name) => mentions(statement, name));
  if (named.length > 0) return { reason: 'leak', detail: `it names what the fix changes: ${listSome(named)}` };
  const sentences = sentencesOf(statement);
  const edit = sentences.find((sentence) => STARTS_WITH_EDIT.test(sentence) || TELLS_OF_CHANGE.test(sentence));
  if (edit) return { reason: 'leak', detail: `it describes the change: ${quote(edit, 80)}` };

  const text = sentences.join('\n');
  if (!SYMPTOM.test(text) || !OCCASION.test(text))
    return { reason: 'no-statement', detail: 'it does not say what goes wrong, and when' };
  const ofTests = new Set(subjectsOf(facts.testCode));
  if (!subjectsOf(statement).some((word) => ofTests.has(word)))
    return { reason: 'no-statement', detail: 'it names nothing that the tests use' };
  return undefined;
}

/** The checks that hold for a statement of any origin. */
export function checkCode(statement: string, { patch, newNames }: StatementFacts): Dropped | undefined {
  const leak = findFixLeak(statement, patch);
  if (leak) return { reason: 'leak', detail: leak };
  const given = new Set([...(statement.match(/\w+/g) ?? []), ...(statement.match(/[\w-]+/g) ?? [])]);
  const ungiven = newNames.filter((name) => !given.has(name));
  return ungiven.length > 0 ? { reason: 'needs-name', detail: listSome(ungiven) } : undefined;
}

/** Words that can say what a text is about. Names are split, so that `parseDate` meets "date". */
function subjectsOf(text: string): string[] {
  const words =
    text
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  return words.filter((word) => !EMPTY_WORD.test(word) && !SYMPTOM.test(word)).map((word) => word.replace(/s$/, ''));
}
