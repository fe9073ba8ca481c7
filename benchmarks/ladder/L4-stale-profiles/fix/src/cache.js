export function createCache(load, onCached = () => {}) {
  const values = new Map();
  const flights = new Map();

  function start(key) {
    // A flight that `forget` has taken off the list may be out of date: it answers its callers, and no more.
    const isListed = () => flights.get(key) === flight;
    const keep = (value) => {
      if (isListed()) {
        values.set(key, value);
        onCached(value);
      }
      return value;
    };
    const flight = load(key)
      .then(keep)
      .finally(() => isListed() && flights.delete(key));
    flights.set(key, flight);
    return flight;
  }

  return {
    get: async (key) => (values.has(key) ? values.get(key) : (flights.get(key) ?? start(key))),
    put: (key, value) => void values.set(key, value),
    /** Drops the values that match, and every flight, since nobody knows yet what those will bring. */
    forget(isStale) {
      flights.clear();
      for (const [key, value] of values) if (isStale(key, value)) values.delete(key);
    },
  };
}
