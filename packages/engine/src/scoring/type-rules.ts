import type { AnswerKey, Question } from '../pack.ts';
import type { Reading } from './reading/reading.ts';
import type { Reason } from './verdict.ts';

/** What the gates need to know of a task type's keys. */
export interface KeyTraits {
  /** The key is the answer as someone would write it, so a prompt can give it away. */
  isLiteral?: boolean;
  /** The key is one of a few labels, which tasks share. */
  isLabel?: boolean;
  /** The key is free text, which may be reworded. */
  isProse?: boolean;
  /** The key is a list whose order is the answer. */
  isOrdered?: boolean;
}

/** All that is known of one task type. `Value` is an answer as the type reads it. */
export interface TypeRules<Key extends AnswerKey, Value> {
  traits: KeyTraits;
  /** The answer that a reply gives, and how surely. The key is not at hand. */
  read(reply: string, question: Question): Reading<Value>;
  /** The answer for people to check. Equal answers have equal texts. */
  show(answer: Value, question: Question): string;
  /** How the answer stands to `expected`, which is the task's key or one of its `accept`. */
  compare(answer: Value, expected: Key['expected'], task: Key): Reason;
  /** Whether a reply that stated no answer could still be giving the key, which makes it unsure. Absent means never. */
  mayGive?(reply: { text: string; answer: Value | null }, expected: Key['expected'], task: Key): boolean;
  /** For `partial_credit`: how far an answer that does not match is, from 0 to 1. Absent means 1. */
  distance?(answer: Value, expected: Key['expected'], task: Key): number;
  /** Whether the reply has the format that `formatLine` asks for. Absent means strict JSON with an `answer`. */
  keepsFormat?(reply: string): boolean;
  /** Whether most replies to this key are unsure, as it is a sentence. Absent means never. */
  needsJudge?(task: Key): boolean;
  keyText(expected: Key['expected']): string;
  /** A reply that gives this answer and keeps the format. */
  replyWith(expected: Key['expected']): string;
  /** The line that ends a prompt and asks for the format. */
  formatLine(question: Question): string;
}

export function jsonReply(answer: unknown): string {
  return `{"answer": ${JSON.stringify(answer)}}`;
}

export function jsonFormatLine(placeholder: string): string {
  return `Reply ONLY with JSON: {"answer": ${placeholder}}`;
}
