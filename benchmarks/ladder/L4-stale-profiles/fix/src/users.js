import { createCache } from './cache.js';

export function createUsers(database, events) {
  const cache = createCache((id) => database.findUser(id));
  events.on('fetched', (user) => cache.put(user.id, user));
  // The answer to a save is not cached, as a later save may have been answered first.
  events.on('saved', ({ id }) => cache.forget((key) => key === id));
  return cache;
}
