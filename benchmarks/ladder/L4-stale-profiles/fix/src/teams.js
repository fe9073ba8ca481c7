import { createCache } from './cache.js';

export function createTeams(database, events) {
  const announce = (members) => members.forEach((user) => events.emit('fetched', user));
  const cache = createCache((team) => database.findTeam(team), announce);
  events.on('saved', ({ id, after }) => {
    // After a failure the user may be in any team.
    cache.forget((team, members) => !after || after.team === team || members.some((user) => user.id === id));
  });
  return cache;
}
