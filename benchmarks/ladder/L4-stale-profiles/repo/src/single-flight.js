/** Lets callers who want the same key share one piece of work. */
export function createSingleFlight() {
  const flights = new Map();
  return {
    run(key, work) {
      if (!flights.has(key))
        flights.set(
          key,
          work().finally(() => flights.delete(key)),
        );
      return flights.get(key);
    },
  };
}
