import { freeCode } from './codes.js';
import { countVisit } from './visits.js';

export function shorten(store, url) {
  if (!URL.canParse(url)) throw new TypeError(`Not a URL: ${url}`);
  const code = freeCode(store);
  store.set(`link:${code}`, url);
  return code;
}

export function resolve(store, code) {
  const url = store.get(`link:${code}`);
  if (url === undefined) return null;
  countVisit(store, code);
  return url;
}
