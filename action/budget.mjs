// One budget serves all of the action's steps. Each step gives what it spent as an output, and the later ones read those.
import { setOutput } from './runner.mjs';

/** NaN if a cost is unknown. */
export function spentSoFar() {
  const amounts = (process.env.SWARPH_SPENT ?? '').split(' ').filter(Boolean);
  return amounts.reduce((sum, amount) => sum + Number(amount), 0);
}

/**
 * Until the step calls `recordSpending`, it counts as having spent all that is left.
 * @param {import('./settings.mjs').Settings} settings
 */
export function takeBudget({ maxUsd, allowUnpriced }) {
  setOutput('spent', 'unknown');
  if (maxUsd === undefined) return [];
  const left = Math.max(0, maxUsd - spentSoFar()) || 0;
  return [`--max-usd=${left.toFixed(9)}`, ...(allowUnpriced ? ['--allow-unpriced'] : [])];
}

/** @param {(number | null | undefined)[]} amounts */
export function recordSpending(amounts) {
  const total = amounts.map((amount) => amount ?? 0).reduce((sum, amount) => sum + amount, 0);
  setOutput('spent', amounts.includes(null) ? 'unknown' : total);
}
