import { type Proxy, codeOf, messageOf } from '@swarph/base';
import type { Access } from '../backends/access.ts';
import type { Backend } from '../backends/backend.ts';
import { publicEndpoint } from '../backends/secrets.ts';
import { ProviderError } from '../provider-error.ts';

const UNREACHABLE: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ENOTFOUND: 'no such host',
  EHOSTUNREACH: 'no route to the host',
  ENETUNREACH: 'the network is unreachable',
};
const UNTRUSTED = /CERT|UNABLE_TO_VERIFY/;
const NOT_TLS = /^(EPROTO$|ERR_SSL_WRONG)/;

export function checkAddress({ urlVariable, definedIn }: Backend): string {
  return `Check ${urlVariable ?? `base_url in ${definedIn}`}.`;
}

export function networkFault(
  error: unknown,
  access: Access,
  { proxy, hasAnswered }: { proxy: Proxy | undefined; hasAnswered: boolean },
): ProviderError {
  const { backend } = access;
  const code = codeOf(error) ?? '';
  const reason = UNREACHABLE[code] ?? (messageOf(error).split('\n')[0] || code);
  const where = publicEndpoint(access) + (proxy ? ` through the proxy ${proxy.url.host}` : '');
  const lasting = (advice: string) =>
    // A server that has answered before may only be restarting. One that never has is not worth a retry per task.
    new ProviderError(hasAnswered ? 'transient' : 'backend', `cannot reach ${where}: ${reason}. ${advice}`);

  if (UNTRUSTED.test(code)) return lasting('Name a private authority in NODE_EXTRA_CA_CERTS.');
  if (NOT_TLS.test(code)) return lasting(`It may not speak https. ${checkAddress(backend)}`);
  if (proxy && (code in UNREACHABLE || /^Proxy.*\(40[37]\)/.test(reason))) {
    return lasting(`Check ${proxy.variable}, or list the host in NO_PROXY.`);
  }
  if (code in UNREACHABLE) {
    const start = backend.startWith ? `Start it with \`${backend.startWith}\`.` : 'Is the server up?';
    return lasting(`${start} ${checkAddress(backend)}`);
  }
  return new ProviderError('transient', `the connection to ${where} broke: ${reason}`);
}
