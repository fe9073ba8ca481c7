import { EventEmitter } from 'node:events';
import { createTeams } from './teams.js';
import { createUsers } from './users.js';

export function createDirectory(database) {
  const events = new EventEmitter();
  const users = createUsers(database, events);
  const teams = createTeams(database, events);
  return {
    byId: (id) => users.get(id),
    byTeam: (team) => teams.get(team),
    async save(id, changes) {
      let after;
      try {
        after = await database.upsert(id, changes);
        return after;
      } finally {
        events.emit('saved', { id, after });
      }
    },
  };
}
