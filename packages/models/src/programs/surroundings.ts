import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Env } from '@swarph/base';

/** What any program needs to find its files, the keyring and the network. */
const SYSTEM_VARIABLES = [
  /^(HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|XDG_\w+|DBUS_SESSION_BUS_ADDRESS)$/,
  /^(https?|all|no)_proxy$/i,
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS)$/,
];

const SECRET_NAME = /(KEY|TOKEN|HEADERS)$/;

/** A relative entry would find programs in the checkout. */
function searchPath(env: Env): string[] {
  return (env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
}

export function findOnPath(command: string, env: Env): string | undefined {
  return searchPath(env)
    .map((folder) => join(folder, command))
    .find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function environmentFor(ownVariables: RegExp, env: Env): Env {
  const allowed = [ownVariables, ...SYSTEM_VARIABLES];
  const entries = Object.entries(env).filter(([name]) => allowed.some((pattern) => pattern.test(name)));
  return { ...Object.fromEntries(entries), PATH: searchPath(env).join(delimiter), NO_COLOR: '1' };
}

export function secretsIn(env: Env): string[] {
  return Object.entries(env).flatMap(([name, value]) => (value && SECRET_NAME.test(name) ? [value.trim()] : []));
}
