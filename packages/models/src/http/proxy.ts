import { SwarphError } from '@swarph/base';
import type { Access } from '../backends/access.ts';
import { isLoopback, parseHttpUrl } from '../backends/backend.ts';

export interface Proxy {
  variable: string;
  url: URL;
}

/** The proxy that the environment names for this backend. Lower case wins, as it does for curl. */
export function proxyOf({ backend, url: target, env }: Access): Proxy | undefined {
  // A proxy could not reach a model that runs on this machine.
  if (backend.startWith && isLoopback(target)) return undefined;
  const schemes = target.protocol === 'https:' ? ['https', 'http', 'all'] : ['http', 'all'];
  const names = schemes.flatMap((scheme) => [`${scheme}_proxy`, `${scheme.toUpperCase()}_PROXY`]);
  const variable = names.find((name) => env[name]?.trim());
  if (!variable || isExempt(target, env.no_proxy || env.NO_PROXY || '')) return undefined;
  const value = env[variable]!.trim();
  const url = parseHttpUrl(value.includes('://') ? value : `http://${value}`);
  if (!url) throw new SwarphError(`${variable} must be an http or https URL, such as http://proxy.example:3128`);
  return { variable, url };
}

function isExempt({ hostname, port, protocol }: URL, noProxy: string): boolean {
  const withPort = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
  const hosts = [hostname, withPort, hostname.replace(/^\[|\]$/g, '')];
  const entries = noProxy
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, ''));
  return entries.some((entry) => entry === '*' || (entry && hosts.some((host) => `.${host}`.endsWith(`.${entry}`))));
}
