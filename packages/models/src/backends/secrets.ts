import { unescape } from 'node:querystring';
import { isRecord } from '@swarph/base';
import type { Completion } from '../model.ts';
import { secretsIn } from '../programs/surroundings.ts';
import type { Edit } from '../request.ts';
import type { Access } from './access.ts';

/** Anything shorter is a placeholder, such as `x`, and hiding it would garble the text around it. */
const SHORTEST_SECRET = 4;
/** A reply holds no text of this length by chance. A URL's query may hold a model's name, which is shorter. */
const SHORTEST_UNMISTAKABLE = 16;
/** What comes before an echoed credential: `Bearer `, `x-api-key: `, `"key": "` or `?token=`. */
const CREDENTIAL_LABEL = /(bearer|basic|(key|token|password|authorization)\\?["']?\s*[:=])\s*\\?["']?$/i;
const LONGEST_LABEL = 30;
const HIDDEN = '[hidden]';

/** `user:password` from a URL, in base64. */
export function basicCredentials({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return Buffer.from(`${unescape(username)}:${unescape(password)}`).toString('base64');
}

/** A function that hides every credential of this backend, in the forms in which a server might echo it. */
export function redactor(access: Access): (text: string) => string {
  const secrets = listSecrets(access);
  return (text) => secrets.reduce((hidden, secret) => hidden.replaceAll(secret, HIDDEN), text);
}

/** Longest first, as one may hold another. */
function listSecrets(access: Access): string[] {
  const { key, url } = access;
  const logins = listLogins(access);
  const secrets = [key?.value.trim(), ...logins, unescape(url.password || url.username), ...url.searchParams.values()]
    .flatMap((secret) => (secret ? [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)] : []))
    .concat(basicCredentials(url) ?? [])
    .filter((secret) => secret.length >= SHORTEST_SECRET);
  return [...new Set(secrets)].sort((a, b) => b.length - a.length);
}

function listLogins({ backend: { program }, env, tokenCommand, secretHeaders = {} }: Access): string[] {
  if (!program) {
    // A server may echo a token without the `Bearer` before it.
    const headers = Object.values(secretHeaders).flatMap((value) => [value, value.replace(/^\w+ +/, '')]);
    return [...(tokenCommand?.given ?? []), ...headers];
  }
  // A user's own variables, such as GATEWAY_AUTH, need not be named like a key.
  const passed = 'agent' in program ? program.agent.passEnv.flatMap((name) => credentialsIn(env[name]?.trim())) : [];
  return [...secretsIn(env), ...passed];
}

/** A URL's password, or a value with a long run of letters and digits, which no model's name or path has. */
function credentialsIn(value = ''): string[] {
  if (URL.canParse(value) && value.includes('://')) return [unescape(new URL(value).password)];
  const runs = value.match(/[a-z\d]{16,}/gi) ?? [];
  return !value.startsWith('/') && runs.some((run) => /\d/.test(run)) ? [value] : [];
}

/**
 * Local servers are given ordinary words as keys, and hiding those everywhere would change right answers. So a secret
 * that a model could write by chance is hidden only where it is labelled as a credential.
 */
function replyRedactor(access: Access): (text: string) => string {
  const secrets = listSecrets(access);
  const keys = [access.key?.value.trim(), unescape(access.url.password)];
  function hide(text: string, secret: string): string {
    if (!text.includes(secret)) return text;
    const isUnmistakable = secret.length >= SHORTEST_UNMISTAKABLE || (keys.includes(secret) && !couldBeAWord(secret));
    const isLabelled = (at: number): boolean => CREDENTIAL_LABEL.test(text.slice(Math.max(0, at - LONGEST_LABEL), at));
    return text.replaceAll(secret, (_, at: number) => (isUnmistakable || isLabelled(at) ? HIDDEN : secret));
  }
  return (text) => secrets.reduce(hide, text);
}

/** Or a number, or a name such as `lm-studio` or `llama3`. */
function couldBeAWord(key: string): boolean {
  const mixesLettersAndDigits = /[a-z]/i.test(key) && /\d/.test(key);
  return key.length < (mixesLettersAndDigits ? 7 : 12);
}

/** Hides credentials in every text of a completion, at any depth. */
export function completionRedactor(access: Access): (completion: Completion) => Completion {
  const redact = replyRedactor(access);
  function redactAll(value: unknown): unknown {
    if (typeof value === 'string') return redact(value);
    if (Array.isArray(value)) return value.map(redactAll);
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [redact(name), redactAll(field)]));
  }
  function redactFile(edit: Edit): Edit {
    if (edit.kind !== 'file') return edit;
    const content = redact(Buffer.from(edit.base64, 'base64').toString('latin1'));
    return { ...edit, base64: Buffer.from(content, 'latin1').toString('base64') };
  }
  return (completion) => {
    const { work } = completion;
    return redactAll({
      ...completion,
      ...(work && { work: { ...work, edits: work.edits.map(redactFile) } }),
    }) as Completion;
  };
}

/**
 * The base URL as it may be shown and stored. A query can hold a key, but can also choose a deployment, so a digest
 * replaces it and keeps the cached replies of two deployments apart.
 */
export function publicEndpoint(access: Access): string {
  const { origin, pathname, search } = access.url;
  const path = redactor(access)(pathname.replace(/\/+$/, '') + (access.backend.chatPath ?? ''));
  if (!search) return origin + path;
  const digest = process.getBuiltinModule('node:crypto').createHash('sha256').update(search).digest('hex');
  return `${origin}${path}?${digest.slice(0, 8)}`;
}
