import { detached, shorten } from '@swarph/base';
import {
  type Answer,
  type AnswerKey,
  type Score,
  type StructuredKey,
  extractAnswer,
  labelOf,
  readNumber,
  scoreAnswer,
  scoreReply,
  wordsOf,
} from '@swarph/engine';
import { findNearMiss, findTextNearMiss } from './find-near-miss.ts';
import type { NearMiss } from './near-miss.ts';

const ANSWER_LENGTH = 80;

/** All that item analysis needs of a reply, so that the reply itself can be dropped. */
export interface JudgedReply extends Score {
  /** The same for replies that give the same answer, and short enough to show. Null if there is no usable answer. */
  answer: string | null;
  near_miss: NearMiss | null;
}

export function judgeReply(task: AnswerKey, reply: string): JudgedReply {
  if (task.type === 'text') {
    const score = scoreReply(task, reply);
    const near_miss = score.distance > 0 ? findTextNearMiss(task, reply) : null;
    return { ...score, answer: toKeep([...wordsOf(reply)].join(' ')), near_miss };
  }
  const answer = extractAnswer(reply);
  const score = scoreAnswer(task, answer);
  const near_miss = score.distance > 0 ? findNearMiss(task, reply, answer) : null;
  return { ...score, answer: toKeep(canonical(task, answer)), near_miss };
}

function canonical(key: StructuredKey, answer: Answer | null): string {
  if (answer === null || answer.kind === 'object') return '';
  if (key.type === 'categorical') return labelOf(answer.text);
  if (key.type === 'numeric') return String(readNumber(answer.text) ?? answer.text);
  return answer.kind === 'list' ? JSON.stringify(answer.members) : answer.text;
}

function toKeep(answer: string): string | null {
  if (answer === '') return null;
  // The hash keeps long answers apart when they begin alike.
  const bounded = answer.length <= ANSWER_LENGTH ? answer : `${shorten(answer, ANSWER_LENGTH - 10)} #${hashOf(answer)}`;
  return detached(bounded);
}

/** FNV-1a. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16);
}
