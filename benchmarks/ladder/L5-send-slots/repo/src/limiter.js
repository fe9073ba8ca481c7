import { checkWeight, longestWindow } from './limits.js';

export function createLimiter(limits) {
  let sent = [];
  const weightAfter = (time) => sent.reduce((total, { at, weight }) => (at > time ? total + weight : total), 0);
  return {
    /** Counts the weight as sent, if every limit has room for it now. */
    tryTake(weight, now) {
      checkWeight(weight, limits);
      sent = sent.filter(({ at }) => at > now - longestWindow(limits));
      const fits = limits.every(({ capacity, window }) => weightAfter(now - window) + weight <= capacity);
      if (fits) sent.push({ at: now, weight });
      return fits;
    },
  };
}
