import type { Attempt } from '@swarph/swe';
import type { Html } from '../markup.ts';
import { type Tone, badge } from '../parts.ts';

const OUTCOMES: Record<Attempt['outcome'], { tone: Tone; words: string }> = {
  resolved: { tone: 'good', words: 'resolved' },
  unresolved: { tone: 'bad', words: 'unresolved' },
  empty: { tone: 'bad', words: 'no patch' },
  error: { tone: 'plain', words: 'did not run' },
  held: { tone: 'warn', words: 'held for review' },
};

export function outcomeOf(attempt: Attempt): { tone: Tone; words: string } {
  return isSuspect(attempt) ? { tone: 'warn', words: 'resolved, suspect' } : OUTCOMES[attempt.outcome];
}

export const outcomeBadge = (attempt: Attempt): Html => badge(outcomeOf(attempt).tone, outcomeOf(attempt).words);

export const isResolved = ({ outcome }: Attempt): boolean => outcome === 'resolved';

export const isSuspect = (attempt: Attempt): boolean => isResolved(attempt) && attempt.suspect.length > 0;

export const hasVerdict = ({ outcome }: Attempt): boolean => outcome !== 'error' && outcome !== 'held';
