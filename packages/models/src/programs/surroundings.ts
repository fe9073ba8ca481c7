import { delimiter } from 'node:path';
import { type Env, searchPath } from '@swarph/base';

export const NETWORK_VARIABLES = /^((https?|all|no)_proxy|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS)$/i;

/** What any program needs to find its files, the keyring and the network. */
const SYSTEM_VARIABLES = [
  /^(HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|XDG_\w+|DBUS_SESSION_BUS_ADDRESS)$/,
  NETWORK_VARIABLES,
];

const SECRET_NAME = /(KEY|TOKEN|TOKEN_BEDROCK|SECRET|PASSWORD|PASSPHRASE|HEADERS?)$/;

export function environmentFor(ownVariables: RegExp, env: Env): Env {
  const allowed = [ownVariables, ...SYSTEM_VARIABLES];
  const entries = Object.entries(env).filter(([name]) => allowed.some((pattern) => pattern.test(name)));
  return { ...Object.fromEntries(entries), PATH: searchPath(env).join(delimiter), NO_COLOR: '1' };
}

export function secretsIn(env: Env): string[] {
  return Object.entries(env).flatMap(([name, value]) => (value && SECRET_NAME.test(name) ? [value.trim()] : []));
}
