import type { AnswerKey, FullReply, Question } from '../pack.ts';
import type { Reading } from './reading/reading.ts';
import type { Reason, Score } from './verdict.ts';

export const TYPED_FIELDS = ['accept', 'choices', 'decimals', 'tolerance', 'reject'] as const;

export type TypedField = (typeof TYPED_FIELDS)[number];

/** What the gates, the judge and import need to know of a task type's keys. */
export interface KeyTraits {
  /** The key is the answer as someone would write it, so a prompt can give it away. */
  isLiteral?: boolean;
  /** The key is one of a few labels, which tasks share. */
  isLabel?: boolean;
  /** The key is free text, which may be reworded. */
  isProse?: boolean;
  /** The key is a list whose order is the answer. */
  isOrdered?: boolean;
  /** The key is a list of distinct members. */
  hasMembers?: boolean;
  /** The key is a quantity, which an answer can be near to. */
  isNumber?: boolean;
  /** Values in the key may be matchers. */
  hasMatchers?: boolean;
  /** A reply with nothing in it can be right. */
  mayBeEmpty?: boolean;
}

/** All that is known of one task type. Nothing outside its file needs its name. */
interface CommonRules<Key extends AnswerKey> {
  traits: KeyTraits;
  /** The optional fields of a task that this type reads. */
  fields: readonly TypedField[];
  /** How to fix a pack on which a trivial strategy scores well. */
  varietyAdvice: string;
  /** What a judge must know about the key, which the key alone does not show. */
  judgeNote?: string;
  /** Whether rules will leave most replies unsure. Absent means never. */
  needsJudge?(task: Key): boolean;
  /** The rows of the table by field that this key has, such as `items[].price`. */
  fieldPaths?(expected: Key['expected']): string[];
  keyText(expected: Key['expected']): string;
  /** A reply that gives this answer and keeps the format. Absent where the key does not say what to write. */
  replyWith?(expected: Key['expected']): string | FullReply;
  /** The line that ends a prompt and asks for the format. Absent where the prompt is sent as it is. */
  formatLine?(question: Question): string;
}

/** A type whose answer is read out of the reply's text, and then compared. `Value` is an answer as it is read. */
export interface TypeRules<Key extends AnswerKey, Value> extends CommonRules<Key> {
  /** The answer that a reply gives, and how surely. It is read without the key. */
  read(reply: string, question: Question): Reading<Value>;
  /** The answer for people to check. Equal answers have equal texts. */
  show(answer: Value, question: Question): string;
  /** How the answer compares with `expected`, which is the task's key or one of its `accept`. */
  compare(answer: Value, expected: Key['expected'], task: Key): Reason;
  /** Whether a reply that stated no answer could still be giving the key, which makes it unsure. Absent means never. */
  mayGive?(reply: { text: string; answer: Value | null }, expected: Key['expected'], task: Key): boolean;
  /** For `partial_credit`: how far an answer that does not match is, from 0 to 1. Absent means 1. */
  distance?(answer: Value, expected: Key['expected'], task: Key): number;
  wrongPaths?(answer: Value | null, expected: Key['expected'], task: Key): string[];
  /** Whether the reply has the format that `formatLine` asks for. Absent means strict JSON with an `answer`. */
  keepsFormat?(reply: string): boolean;
}

/** A type that scores the reply as a whole, with no answer to find in it. */
export interface WholeReplyRules<Key extends AnswerKey> extends CommonRules<Key> {
  score(reply: FullReply, task: Key): Score;
}

export type AnyRules<Key extends AnswerKey> = TypeRules<Key, unknown> | WholeReplyRules<Key>;

export function jsonReply(answer: unknown): string {
  return `{"answer": ${JSON.stringify(answer)}}`;
}

export function jsonFormatLine(placeholder: string): string {
  return `Reply ONLY with JSON: {"answer": ${placeholder}}`;
}
