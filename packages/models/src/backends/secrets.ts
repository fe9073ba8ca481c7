import { unescape } from 'node:querystring';
import { secretsIn } from '../programs/surroundings.ts';
import type { Access } from './access.ts';

/** Anything shorter is a placeholder, such as `x`, and hiding it would garble the text around it. */
const SHORTEST_SECRET = 4;

/** `user:password` from a URL, in base64. */
export function basicCredentials({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return Buffer.from(`${unescape(username)}:${unescape(password)}`).toString('base64');
}

/** A function that hides every credential of this backend, in the forms in which a server might echo it. */
export function redactor(
  { backend, env, key, url }: Access,
  shortest: number = SHORTEST_SECRET,
): (text: string) => string {
  const logins = backend.program ? secretsIn(env) : [];
  const secrets = [key?.value.trim(), ...logins, unescape(url.password || url.username), ...url.searchParams.values()]
    .flatMap((secret) => (secret ? [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)] : []))
    .concat(basicCredentials(url) ?? [])
    .filter((secret) => secret.length >= shortest);
  const longestFirst = [...new Set(secrets)].sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((hidden, secret) => hidden.replaceAll(secret, '[hidden]'), text);
}

/**
 * The base URL as it may be shown and stored. A query can hold a key, but can also choose a deployment, so a digest
 * stands in for it and keeps the cached replies of two deployments apart.
 */
export function publicEndpoint(access: Access): string {
  const { origin, pathname, search } = access.url;
  const path = redactor(access)(pathname.replace(/\/+$/, '') + (access.backend.chatPath ?? ''));
  if (!search) return origin + path;
  const digest = process.getBuiltinModule('node:crypto').createHash('sha256').update(search).digest('hex');
  return `${origin}${path}?${digest.slice(0, 8)}`;
}
