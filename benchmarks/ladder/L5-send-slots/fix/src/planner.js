import { blockedSpans, earliestOutside } from './earliest.js';
import { checkWeight, longestWindow } from './limits.js';

export function createPlanner({ limits = [], tenantLimits = [] }) {
  const allLimits = [...limits, ...tenantLimits];
  const memory = longestWindow(allLimits);
  /** In order of time, without those that no window can reach any more. */
  let bookings = [];
  let made = 0;

  function place(booking, now) {
    const others = bookings.filter((other) => other !== booking && other.at > now - memory);
    const own = others.filter((other) => other.tenant === booking.tenant);
    const spans = [
      ...limits.map((limit) => blockedSpans(others, booking.weight, limit)),
      ...tenantLimits.map((limit) => blockedSpans(own, booking.weight, limit)),
    ];
    const previous = own.findLast((other) => other.order < booking.order);
    booking.at = earliestOutside([].concat(...spans), Math.max(now, previous?.at ?? now));
    bookings = others.toSpliced(others.findLastIndex((other) => other.at <= booking.at) + 1, 0, booking);
  }

  return {
    book({ id, tenant, weight, now }) {
      checkWeight(weight, allLimits);
      const booking = { id, tenant, weight, order: made++ };
      place(booking, now);
      return booking.at;
    },
    cancel(id, now) {
      const cancelled = bookings.find((booking) => booking.id === id && booking.at > now);
      if (!cancelled) return null;
      bookings = bookings.filter((booking) => booking !== cancelled);
      const moved = [];
      for (const booking of bookings.filter(({ at }) => at > now).sort((a, b) => a.order - b.order)) {
        const before = booking.at;
        place(booking, now);
        if (booking.at !== before) moved.push({ id: booking.id, at: booking.at });
      }
      return moved;
    },
  };
}
