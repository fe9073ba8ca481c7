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
      const before = users.peek(id);
      const after = await database.upsert(id, changes);
      events.emit('saved', { before, after });
      return after;
    },
  };
}
