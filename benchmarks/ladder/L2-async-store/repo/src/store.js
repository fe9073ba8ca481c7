export function memoryStore() {
  const entries = new Map();
  return {
    get: (key) => entries.get(key),
    has: (key) => entries.has(key),
    set: (key, value) => void entries.set(key, value),
  };
}
