import { createCache } from './cache.js';

export function createTeams(database, events) {
  const cache = createCache(async (team) => {
    const members = await database.findTeam(team);
    for (const user of members) events.emit('fetched', user);
    return members;
  });
  events.on('saved', ({ before, after }) => {
    cache.drop(before?.team);
    cache.drop(after.team);
  });
  return cache;
}
