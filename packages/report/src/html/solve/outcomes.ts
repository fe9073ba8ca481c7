import { isResolved } from '@swarph/base';
import type { Attempt } from '@swarph/swe';
import { outcomeText } from '../../solving/solve.ts';
import type { Html } from '../markup.ts';
import { type Tone, badge } from '../parts.ts';

const TONES: Record<Attempt['outcome'], Tone> = {
  resolved: 'good',
  unresolved: 'bad',
  empty: 'bad',
  error: 'plain',
  held: 'warn',
};

export function outcomeOf(attempt: Attempt): { tone: Tone; words: string } {
  return { tone: isSuspect(attempt) ? 'warn' : TONES[attempt.outcome], words: outcomeText(attempt) };
}

export const outcomeBadge = (attempt: Attempt): Html => badge(outcomeOf(attempt).tone, outcomeOf(attempt).words);

export const isSuspect = (attempt: Attempt): boolean => isResolved(attempt) && attempt.suspect.length > 0;
