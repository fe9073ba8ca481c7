export function withDefaults(options = {}) {
  return {
    method: (options.method ?? 'GET').toUpperCase(),
    retries: options.retries || 3,
    headers: { accept: 'application/json', ...options.headers },
  };
}
