import type { Score } from '@swarph/engine';

export type ScoredReply = Pick<Score, 'correct' | 'distance' | 'answer' | 'checks'>;

/** A model that answered every task. */
export interface ScoredModel {
  label: string;
  /** By task: its repeats. */
  replies: readonly (readonly ScoredReply[])[];
}

/** A reply with the answer that more than half of the repeats give, if there is such an answer. */
export function usualReply(repeats: readonly ScoredReply[]): ScoredReply | undefined {
  const usual = commonestAnswer(repeats);
  return usual && usual.count > repeats.length / 2 ? repeats.find(({ answer }) => answer === usual.answer) : undefined;
}

export function commonestAnswer(replies: readonly ScoredReply[]): { answer: string; count: number } | undefined {
  const counts = new Map<string, number>();
  let commonest: { answer: string; count: number } | undefined;
  for (const { answer } of replies) {
    if (answer === null) continue;
    const count = (counts.get(answer) ?? 0) + 1;
    counts.set(answer, count);
    if (count > (commonest?.count ?? 0)) commonest = { answer, count };
  }
  return commonest;
}
