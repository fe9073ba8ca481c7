import { once } from 'node:events';
import { connect } from 'node:net';
import { messageOf } from '@swarph/base';
import { accessTo, checkKey, missingKey } from './access.ts';
import type { Backend, Backends } from './backend.ts';
import { publicEndpoint } from './secrets.ts';

const CONNECT_TIMEOUT_MS = 1500;

export interface Readiness {
  name: string;
  usable: boolean;
  detail: string;
}

/** Whether each backend has its key or its program, or a local server listens. Nothing is sent to a hosted service. */
export function checkBackends(backends: Backends): Promise<Readiness[]> {
  return Promise.all(
    [...new Set(backends.byName.values())].map(async (backend) => ({
      name: backend.name,
      ...(await checkBackend(backend, backends).catch((error: unknown) => ({
        usable: false,
        detail: messageOf(error),
      }))),
    })),
  );
}

async function checkBackend(backend: Backend, backends: Backends): Promise<Omit<Readiness, 'name'>> {
  const { name, startWith, program } = backend;
  const lack = missingKey({ id: name, backend: name, label: name }, backends);
  if (lack && backend.keyCommand) return { usable: false, detail: `needs ${lack}` };
  if (lack) return { usable: false, detail: program ? `${program.command} is not on PATH` : `${lack} is not set` };
  if (program) return { usable: true, detail: 'installed; its login shows only in a call' };
  if (backend.keyCommand)
    return { usable: true, detail: `${backend.keyCommand[0]} gives its token, in the first call` };
  const access = accessTo(backend, backends.env());
  if (!startWith)
    return {
      usable: true,
      detail: checkKey(access)[0] ?? (access.key ? `${access.key.variable} is set` : 'needs no key'),
    };
  const usable = await isListening(access.url);
  return {
    usable,
    detail: usable
      ? `a server listens at ${publicEndpoint(access)}`
      : `nothing at ${publicEndpoint(access)}; try ${startWith}`,
  };
}

async function isListening({ hostname, port, protocol }: URL): Promise<boolean> {
  const socket = connect({
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port) || (protocol === 'https:' ? 443 : 80),
  });
  return once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) })
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
