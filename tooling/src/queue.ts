import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { CLI, cleanEnv } from './cli.ts';
import { folder } from './folder.ts';

export const REDIS_PASSWORD = 'p@ss/do-not-print';

export const until = <Value>(isSo: () => Value): Promise<unknown> =>
  vi.waitUntil(isSo, { timeout: 40_000, interval: 25 });

/** A process whose output is gathered, killed when the test ends. */
export function watched(child: ChildProcess) {
  let output = '';
  for (const stream of [child.stdout!, child.stderr!]) stream.on('data', (chunk) => (output += chunk));
  const exit = once(child, 'close').then(([code]) => code as number | null);
  const kill = (signal: NodeJS.Signals = 'SIGKILL') => (child.kill(signal), exit);
  onTestFinished(() => kill().then(() => {}));
  return { exit, kill, output: () => output, says: (text: string) => until(() => output.includes(text)) };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A Redis of the test's own, with a password and persistence. With `tls`, `url` is a second port's. */
export async function redisServer({ tls = false } = {}) {
  const dir = folder();
  const port = String(await freePort());
  const args = [
    '--bind',
    '127.0.0.1',
    '--port',
    port,
    '--dir',
    dir,
    '--requirepass',
    REDIS_PASSWORD,
    '--appendonly',
    'yes',
  ];
  const [certificate, key] = [join(dir, 'cert.pem'), join(dir, 'key.pem')];
  const tlsPort = String(await freePort());
  if (tls) {
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-out', certificate, '-keyout', key], { stdio: 'ignore' });
    args.push('--tls-port', tlsPort, '--tls-cert-file', certificate, '--tls-key-file', key, '--tls-auth-clients', 'no');
  }

  let server: ReturnType<typeof watched>;
  async function start() {
    server = watched(spawn('redis-server', args));
    await server.says('Ready to accept connections');
  }
  await start();
  const command = (...words: string[]): string =>
    execFileSync('redis-cli', ['-p', port, ...words], {
      env: { PATH: process.env.PATH, REDISCLI_AUTH: REDIS_PASSWORD },
      encoding: 'utf8',
    }).trim();
  const url = `${tls ? 'rediss' : 'redis'}://:${encodeURIComponent(REDIS_PASSWORD)}@127.0.0.1:${tls ? tlsPort : port}`;
  return { url, dir, certificate, command, start, kill: () => server.kill() };
}

/** `swarph worker`, in a folder and a home that it shares with nobody. */
export async function queueWorker(url: string, env: Record<string, string>, ...flags: string[]) {
  const cwd = folder();
  const worker = watched(
    spawn(process.execPath, [CLI, 'worker', '--queue', url, ...flags], { cwd, env: cleanEnv(cwd, env) }),
  );
  await worker.says('is ready');
  return { ...worker, cwd };
}
