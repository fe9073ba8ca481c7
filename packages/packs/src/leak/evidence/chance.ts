/**
 * At most how often luck gives `hits` or more in `trials`, when a trial succeeds with probability `chance`.
 * This is the Chernoff bound, which also holds when `chance` is the mean of trials that differ.
 */
export function luckOf(hits: number, trials: number, chance: number): number {
  const share = hits / trials;
  if (!(share > chance)) return 1;
  const misses = share === 1 ? 0 : (1 - share) * Math.log((1 - share) / (1 - chance));
  return Math.exp(-trials * (share * Math.log(share / chance) + misses));
}

/** Whether a surface feature that finds the key in `hits` of `trials` tasks is a leak, and how surely. */
export function judgeShortcut(hits: number, trials: number, chance: number): 'error' | 'warning' | undefined {
  const [share, luck] = [hits / trials, luckOf(hits, trials, chance)];
  if (share >= 0.95 && luck < 1e-5) return 'error';
  const isHalfwayToPerfect = share >= (1 + chance) / 2;
  return isHalfwayToPerfect && luck < 1e-3 ? 'warning' : undefined;
}
