// The user's mirrors, proxies and certificates, in a form that a stranger's build may see.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { rootCertificates } from 'node:tls';
import { type Env, HttpStatusError, isRecord, readTextFile, requestBytes } from '@swarph/base';
import { parse as parseIni } from 'ini';

const CERTIFICATE_VARIABLES = [
  'SSL_CERT_FILE',
  'REQUESTS_CA_BUNDLE',
  'PIP_CERT',
  'NODE_EXTRA_CA_CERTS',
  'CARGO_HTTP_CAINFO',
];
const PROXY_VARIABLES = ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((name) => [name, name.toUpperCase()]);
const LOOPBACK = /^(\w+:\/\/)?(?:127(?:\.\d+){3}|localhost|\[::1\])(?=[:/]|$)/;
const REQUEST_LIMITS = { timeoutMs: 300_000, maxMegabytes: 1000 };

export interface PackageSources {
  variables: Record<string, string>;
  /** Certificates alone, with no key. Undefined where the user names none. */
  certificates: string | undefined;
  /** Some variable names the loopback, so the build must share the host's. */
  isOnLoopback: boolean;
  close(): void;
}

interface Mirror {
  url: string;
  token?: string;
  /** The variables that tell the package managers of it. */
  variables: string[];
}

export function variablesForCertificates(file: string): Record<string, string> {
  return Object.fromEntries(CERTIFICATE_VARIABLES.map((name) => [name, file]));
}

/** `loopbackName` replaces the loopback's address, for a build that knows this machine by another. */
export async function openPackageSources(env: Env, loopbackName?: string): Promise<PackageSources> {
  const home = env.HOME ?? homedir();
  const npm = readSettings([env.NPM_CONFIG_USERCONFIG ?? join(home, '.npmrc')], env);
  const pip = readSettings(
    ['/etc/pip.conf', join(home, '.pip/pip.conf'), join(home, '.config/pip/pip.conf'), env.PIP_CONFIG_FILE],
    env,
  );
  const registry = env.npm_config_registry ?? env.NPM_CONFIG_REGISTRY ?? npm.registry;
  const index = env.UV_DEFAULT_INDEX ?? env.UV_INDEX_URL ?? env.PIP_INDEX_URL ?? pip['index-url'];
  const tokenFor = (url: string): string | undefined =>
    Object.entries(npm).find(
      ([name]) => name.endsWith('/:_authToken') && `${url}/`.includes(name.replace(/:_authToken$/, '')),
    )?.[1];
  const mirrors: Mirror[] = [
    ...(registry
      ? [
          {
            url: registry,
            token: tokenFor(registry),
            variables: ['npm_config_registry', 'YARN_REGISTRY', 'YARN_NPM_REGISTRY_SERVER'],
          },
        ]
      : []),
    ...(index ? [{ url: index, variables: ['UV_DEFAULT_INDEX', 'PIP_INDEX_URL'] }] : []),
    ...(env.GOPROXY ? [{ url: env.GOPROXY.split(/[,|]/)[0]!, variables: ['GOPROXY'] }] : []),
  ];

  // A proxy's address with a login is a credential too.
  const variables = Object.fromEntries(
    PROXY_VARIABLES.flatMap((name) => (env[name] && !env[name].includes('@') ? [[name, env[name]]] : [])),
  );
  const relays: (() => void)[] = [];
  for (const mirror of mirrors.filter(({ url }) => URL.canParse(url))) {
    const { url, close } = await hideLogin(mirror, env);
    relays.push(close);
    for (const name of mirror.variables) variables[name] = url;
  }
  const onLoopback = Object.keys(variables).filter(
    (name) => !/^no_proxy$/i.test(name) && LOOPBACK.test(variables[name]!),
  );
  if (loopbackName)
    for (const name of onLoopback) variables[name] = variables[name]!.replace(LOOPBACK, `$1${loopbackName}`);
  const files = [...CERTIFICATE_VARIABLES.map((name) => env[name]), npm.cafile, pip.cert].filter(
    (file) => file !== undefined && existsSync(file),
  );
  const own = files.flatMap(
    (file) => readTextFile(file!, 16).match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [],
  );
  return {
    variables,
    isOnLoopback: onLoopback.length > 0 && !loopbackName,
    certificates: own.length > 0 ? [...new Set([...rootCertificates, ...own])].join('\n') : undefined,
    close: () => relays.forEach((close) => close()),
  };
}

/** Later files win. pip's settings are under `[global]`, and npm's may name variables. */
function readSettings(files: readonly (string | undefined)[], env: Env): Partial<Record<string, string>> {
  const documents = files.flatMap((file) => (file && existsSync(file) ? [parseIni(readTextFile(file, 1))] : []));
  const entries = documents.flatMap((document) =>
    Object.entries(isRecord(document.global) ? document.global : document),
  );
  const fill = (text: string): string => text.replace(/\$\{(\w+)\}/g, (_, name: string) => env[name] ?? '');
  return Object.fromEntries(
    entries.flatMap(([name, value]) => (typeof value === 'string' ? [[name, fill(value)]] : [])),
  );
}

/** A mirror that needs a login is reached through a relay on loopback, which only reads, and adds the login itself. */
async function hideLogin({ url, token }: Mirror, env: Env): Promise<{ url: string; close: () => void }> {
  const { origin, pathname, username, password } = new URL(url);
  if (!token && !username && !password) return { url, close: () => {} };
  const authorization = token
    ? `Bearer ${token}`
    : `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`;
  const server = createServer(({ method, url: path = '', headers: { accept = '*/*', host } }, response) => {
    if (method !== 'GET' || !path.startsWith('/')) return void response.writeHead(405).end();
    requestBytes(origin + path, { env, headers: { authorization, accept }, ...REQUEST_LIMITS }).then(
      (bytes) => {
        // Listings link to the files by the mirror's own address.
        const opening = /^\s*([<{])/.exec(bytes.toString('latin1', 0, 100))?.[1];
        if (!opening) return response.end(bytes);
        const asJson = accept.includes('vnd.pypi') ? 'application/vnd.pypi.simple.v1+json' : 'application/json';
        return response
          .writeHead(200, { 'content-type': opening === '<' ? 'text/html' : asJson })
          .end(bytes.toString().replaceAll(origin, `http://${host}`));
      },
      (error: unknown) => response.writeHead(error instanceof HttpStatusError ? error.status : 502).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const relay = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: relay + pathname, close: () => void server.close() };
}
