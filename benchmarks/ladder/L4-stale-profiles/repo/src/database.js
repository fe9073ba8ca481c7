/**
 * A stand-in for the real database. There, each call takes effect at one moment between its start and its answer.
 * Calls that overlap may take effect in any order, and may be answered in any other order. A call that fails may
 * still have taken effect before it failed.
 */
export function memoryDatabase(users) {
  const rows = new Map(users.map((user) => [user.id, user]));
  return {
    findUser: async (id) => rows.get(id) ?? null,
    findTeam: async (team) => [...rows.values()].filter((user) => user.team === team),
    /** Creates the user if need be, and answers with the whole row. */
    async upsert(id, changes) {
      rows.set(id, { ...rows.get(id), ...changes, id });
      return rows.get(id);
    },
  };
}
