/** Open intervals of time in which the weight would overfill a window. `bookings` are in order of time. */
export function blockedSpans(bookings, weight, { capacity, window }) {
  const spans = [];
  let end = 0;
  let total = weight;
  for (const first of bookings) {
    // The shortest run from `first` that leaves no room. A time is blocked if one window can hold it and the run.
    while (total <= capacity && end < bookings.length) total += bookings[end++].weight;
    if (total <= capacity) break;
    const last = bookings[end - 1];
    if (last.at - first.at < window) spans.push({ after: last.at - window, until: first.at + window });
    total -= first.weight;
  }
  return spans;
}

export function earliestOutside(spans, from) {
  let time = from;
  for (const { after, until } of spans.sort((a, b) => a.after - b.after)) {
    if (after < time && time < until) time = until;
  }
  return time;
}
