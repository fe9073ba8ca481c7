export async function visits(store, code) {
  return (await store.get(`visits:${code}`)) ?? 0;
}

export async function countVisit(store, code) {
  await store.set(`visits:${code}`, (await visits(store, code)) + 1);
}
