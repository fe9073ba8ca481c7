import { createCache } from './cache.js';

export function createUsers(database, events) {
  const cache = createCache((id) => database.findUser(id));
  events.on('fetched', (user) => cache.put(user.id, user));
  events.on('saved', ({ after }) => cache.put(after.id, after));
  return cache;
}
