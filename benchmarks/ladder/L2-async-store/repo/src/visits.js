export function visits(store, code) {
  return store.get(`visits:${code}`) ?? 0;
}

export function countVisit(store, code) {
  store.set(`visits:${code}`, visits(store, code) + 1);
}
