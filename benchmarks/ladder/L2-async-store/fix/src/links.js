import { freeCode } from './codes.js';
import { countVisit } from './visits.js';

export async function shorten(store, url) {
  if (!URL.canParse(url)) throw new TypeError(`Not a URL: ${url}`);
  const code = await freeCode(store);
  await store.set(`link:${code}`, url);
  return code;
}

export async function resolve(store, code) {
  const url = await store.get(`link:${code}`);
  if (url === undefined) return null;
  await countVisit(store, code);
  return url;
}
