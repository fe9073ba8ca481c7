import { createSingleFlight } from './single-flight.js';

export function createCache(load) {
  const values = new Map();
  const flights = createSingleFlight();
  return {
    async get(key) {
      if (values.has(key)) return values.get(key);
      const value = await flights.run(key, () => load(key));
      if (!values.has(key)) values.set(key, value);
      return value;
    },
    peek: (key) => values.get(key),
    put: (key, value) => void values.set(key, value),
    drop: (key) => void values.delete(key),
  };
}
