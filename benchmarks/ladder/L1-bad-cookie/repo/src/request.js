import { parsePairs } from './headers.js';

export function toRequest({ url, headers = {} }) {
  const [path, query = ''] = url.split('?');
  return {
    path,
    query: Object.fromEntries(new URLSearchParams(query)),
    cookies: parsePairs(headers.cookie ?? ''),
  };
}
