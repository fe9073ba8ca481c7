// Machines on a network, as Linux namespaces inside one user namespace. The host's own network is never changed.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { folder } from './folder.ts';
import { watched } from './queue.ts';

const NEW_NETWORK = ['--user', '--map-root-user', '--net'];

/** Keeps a namespace open, and passes a port of its loopback on to a socket file, which every namespace can reach. */
const RELAY = `
const net = require('node:net');
const [port, socketFile] = process.argv.slice(1);
net.createServer((near) => {
  const far = net.connect(socketFile);
  near.on('error', () => far.destroy()).pipe(far).on('error', () => near.destroy()).pipe(near);
}).listen(Number(port), () => console.log('open'));`;

/** Why these tests must be skipped here. Under CI they never are. */
export function lackingNamespaces(): string | undefined {
  const probe = spawnSync('unshare', [
    ...NEW_NETWORK,
    'ip',
    'link',
    'add',
    'one',
    'type',
    'veth',
    'peer',
    'name',
    'two',
  ]);
  return process.env.CI || probe.status === 0 ? undefined : 'needs network namespaces and iproute2';
}

async function startMachine(command: string[], port: string, socketFile: string) {
  const [program, ...words] = [...command, process.execPath, '-e', RELAY, port, socketFile];
  const relay = spawn(program, words);
  await watched(relay).says('open');
  const through = ['nsenter', '--target', String(relay.pid), '--user', '--net', '--preserve-credentials'];
  const ip = (line: string): unknown => execFileSync('nsenter', [...through.slice(1), 'ip', ...line.split(' ')]);
  ip('link set lo up');
  return { pid: relay.pid, through, ip };
}

/** A hub, and machines that each have a link to it. On each, `serverUrl` leads to the test's own server on loopback. */
export async function privateNetwork(serverUrl: string) {
  const { port } = new URL(serverUrl);
  const socketFile = join(folder(), 'server.sock');
  const bridge = createServer((near) => {
    const far = connect(Number(port), '127.0.0.1');
    near.on('error', () => far.destroy()).pipe(far);
    far.on('error', () => near.destroy()).pipe(near);
  });
  await once(bridge.listen(socketFile), 'listening');
  onTestFinished(() => void bridge.close());

  const hub = await startMachine(['unshare', ...NEW_NETWORK], port, socketFile);
  let machines = 0;

  async function addMachine() {
    const number = ++machines;
    const machine = await startMachine([...hub.through, 'unshare', '--net'], port, socketFile);
    const [link, hubAddress] = [`link${number}`, `10.0.${number}.1`];
    hub.ip(`link add ${link} type veth peer name uplink netns ${machine.pid}`);
    hub.ip(`address add ${hubAddress}/24 dev ${link}`);
    machine.ip(`address add 10.0.${number}.2/24 dev uplink`);
    machine.ip('link set uplink up');
    const restore = (): unknown => hub.ip(`link set ${link} up`);
    restore();
    // As with a pulled cable, packets are lost and no connection is closed.
    return { through: machine.through, hubAddress, cut: () => hub.ip(`link set ${link} down`), restore };
  }

  return { hub, addMachine };
}
