import { resolve, shorten } from './links.js';

export function handle(store, { method, path, body }) {
  if (method === 'POST') {
    try {
      return { status: 201, body: shorten(store, body) };
    } catch (error) {
      return { status: 400, body: error.message };
    }
  }
  const location = resolve(store, path.slice(1));
  return location ? { status: 302, location } : { status: 404 };
}
