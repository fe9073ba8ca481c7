import { resolve, shorten } from './links.js';

export async function handle(store, { method, path, body }) {
  if (method === 'POST') {
    try {
      return { status: 201, body: await shorten(store, body) };
    } catch (error) {
      return { status: 400, body: error.message };
    }
  }
  const location = await resolve(store, path.slice(1));
  return location ? { status: 302, location } : { status: 404 };
}
