import { SwarphError } from './errors.ts';
import type { Env } from './home.ts';

export interface Proxy {
  variable: string;
  url: URL;
}

/** The proxy that the environment names for an address. Lower case wins, as it does for curl. */
export function findProxy(target: URL, env: Env): Proxy | undefined {
  const schemes = target.protocol === 'https:' ? ['https', 'http', 'all'] : ['http', 'all'];
  const names = schemes.flatMap((scheme) => [`${scheme}_proxy`, `${scheme.toUpperCase()}_PROXY`]);
  const variable = names.find((name) => env[name]?.trim());
  if (!variable || isExempt(target, env.no_proxy || env.NO_PROXY || '')) return undefined;
  const value = env[variable]!.trim();
  const url = URL.parse(value.includes('://') ? value : `http://${value}`);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return { variable, url };
  throw new SwarphError(`${variable} must be an http or https URL, such as http://proxy.example:3128`);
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
