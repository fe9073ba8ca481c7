/**
 * How far a reading can be trusted.
 *
 * `stated`: the reply marked or announced it, or is nothing else. It decides both ways.
 * `inferred`: it appears where prose gives its answer. It can be right, but is wrong only if the key is nowhere.
 * `weak`: it is one of several candidates, or is in doubt. It is never right.
 */
export type Strength = 'stated' | 'inferred' | 'weak';

export interface Reading<Value> {
  /** Null if the reply gives none, or hedges between several. */
  answer: Value | null;
  strength: Strength;
}

export const NOTHING_READ: Reading<never> = { answer: null, strength: 'weak' };
export const NO_ANSWER: Reading<never> = { answer: null, strength: 'stated' };
