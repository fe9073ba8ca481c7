import { detached, shorten } from '@swarph/base';
import { type AnswerKey, type FullReply, type Score, scoreReply } from '@swarph/engine';

const ANSWER_LENGTH = 80;
const MOST_PATHS = 500;
const PATH_LENGTH = 300;

/** A reply's score, with its answer cut short enough to keep and show, so that the reply itself can be dropped. */
export function scoreToKeep(task: AnswerKey, reply: string | FullReply): Score {
  const score = scoreReply(task, reply);
  score.answer &&= shortAnswer(score.answer);
  score.wrong_paths &&= score.wrong_paths.slice(0, MOST_PATHS).map((path) => detached(shorten(path, PATH_LENGTH)));
  return score;
}

function shortAnswer(answer: string): string {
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
