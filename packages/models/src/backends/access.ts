import { isAbsolute } from 'node:path';
import { type Env, type Proxy, SwarphError, findOnPath, findProxy } from '@swarph/base';
import type { ModelSpec } from '../model.ts';
import { type Backend, type Backends, HEADER_VALUE, isLoopback, parseHttpUrl } from './backend.ts';
import { backendNamed } from './load-backends.ts';
import { TokenCommand } from './token-command.ts';

/** A backend with its settings from the environment. It holds credentials: never print or store it. */
export interface Access {
  backend: Backend;
  env: Env;
  url: URL;
  /** The URL is the backend's own, not that of a substitute server. */
  isVendor: boolean;
  key?: { variable: string; value: string };
  tokenCommand?: TokenCommand;
  /** The values of the backend's `headerVariables`, by header. */
  secretHeaders?: Record<string, string>;
  /** The variables to set before it can be called. */
  missingKey?: string;
}

export function accessTo(backend: Backend, env: Env): Access {
  const url = baseUrlOf(backend, env);
  const isVendor = url.origin === new URL(backend.baseUrl).origin;
  const isSet = (name: string | undefined): boolean => name !== undefined && Boolean(env[name]?.trim());
  // Where both are set, the token is the gateway's and the key is the vendor's.
  const variable = [...(isVendor ? [] : [backend.bearerVariable]), ...backend.keyVariables].find(isSet);
  const needsKey = backend.keyVariables.length > 0 && !(backend.keyOptionalOnLoopback && isLoopback(url));
  const headerVariables = Object.entries(backend.headerVariables ?? {});
  return {
    backend,
    env,
    url,
    isVendor,
    key: variable ? { variable, value: env[variable]! } : undefined,
    tokenCommand: backend.keyCommand && new TokenCommand(backend.keyCommand, env),
    secretHeaders: Object.fromEntries(headerVariables.map(([header, name]) => [header, env[name]?.trim() ?? ''])),
    missingKey:
      needsKey && !variable ? backend.keyVariables.join(' or ') : headerVariables.find(([, name]) => !isSet(name))?.[1],
  };
}

/** What to set before this model can be called, or undefined if it can be. A program's login shows only in a call. */
export function missingKey(spec: ModelSpec, backends: Backends): string | undefined {
  const access = accessTo(backendNamed(spec.backend, backends), backends.env());
  const command = access.backend.program?.command ?? access.backend.keyCommand?.[0];
  return command && !isAbsolute(command) && !findOnPath(command, access.env)
    ? `a PATH with the program \`${command}\` on it`
    : access.missingKey;
}

function baseUrlOf({ baseUrl, urlVariable, startWith, api }: Backend, env: Env): URL {
  const url = parseHttpUrl((urlVariable && env[urlVariable]?.trim()) || baseUrl);
  if (!url) throw new SwarphError(`${urlVariable} must be an http or https URL, such as ${baseUrl}`);
  // Local servers announce their address without `/v1`, and users copy that.
  if (startWith && url.pathname === '/') url.pathname = '/v1';
  // Anthropic's own clients take its address without `/v1`, and share the variable with us.
  if (api === 'anthropic' && !/\/v1\/?$/.test(url.pathname)) url.pathname = url.pathname.replace(/\/?$/, '/v1');
  return url;
}

export function proxyOf({ backend, url, env }: Access): Proxy | undefined {
  // A proxy could not reach a model or an application that runs on this machine.
  return (backend.startWith ?? backend.application) && isLoopback(url) ? undefined : findProxy(url, env);
}

/** Refuses a key that cannot go into a header. Whitespace around it, as from a CRLF file, only earns a warning. */
export function checkKey({ backend, key, secretHeaders = {} }: Access): string[] {
  const unfit = Object.keys(secretHeaders).find((header) => !HEADER_VALUE.test(secretHeaders[header]!));
  if (unfit)
    throw new SwarphError(
      `${backend.headerVariables![unfit]} holds a line break or a non-ASCII character. Set it again.`,
    );
  if (!key) return [];
  const trimmed = key.value.trim();
  if (/[^!-~]/.test(trimmed)) {
    throw new SwarphError(`${key.variable} holds a space, a line break or a non-ASCII character. Copy the key again.`);
  }
  return trimmed === key.value ? [] : [`${key.variable} has whitespace around it, which was dropped`];
}
