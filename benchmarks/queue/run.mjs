// How a run's throughput grows with its workers. It needs redis-server and a build.
// docs/explanations/coding-measurements.md has the figures.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { availableParallelism, loadavg } from 'node:os';
import { CLI, doublingPack, newFolder, slowServer, timed } from '../speed/harness.mjs';

const JOBS_AT_ONCE = 4;
const LEAST_SPEED_UP = 6;

/** Gives a process once it has printed `ready`. */
async function started(program, args, env, ready) {
  const child = spawn(program, args, { env: { PATH: process.env.PATH, ...env } });
  process.once('exit', () => child.kill('SIGKILL'));
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => chunk.includes(ready) && resolve());
    child.on('error', reject).on('exit', (code) => reject(new Error(`${program} ended with ${code}`)));
  });
  return child;
}

const stop = (child) => child.kill() && once(child, 'exit');

async function startRedis() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--dir', newFolder(), '--appendonly', 'yes'];
  return { url: `redis://127.0.0.1:${port}`, server: await started('redis-server', args, {}, 'Ready to accept') };
}

/** Seconds for the whole command, with new workers and an empty cache. */
async function secondsFor(url, { workers, jobs, delayMs }) {
  let requests = 0;
  const model = await slowServer({ delayMs, onRequest: () => (requests += 1) });
  const args = [CLI, 'worker', '--queue', url, '--concurrency', String(JOBS_AT_ONCE)];
  const fleet = await Promise.all(
    Array.from({ length: workers }, () =>
      started(process.execPath, args, { ...model, SWARPH_HOME: newFolder() }, 'is ready'),
    ),
  );
  const command = [CLI, 'bench', 'run', '--pack', doublingPack(jobs), '--models', 'scripted', '--queue', url];
  const { ms } = await timed(command, { SWARPH_HOME: newFolder() });
  await Promise.all(fleet.map(stop));
  if (requests !== jobs) throw new Error(`${jobs} jobs made ${requests} requests`);
  return ms / 1000;
}

process.setMaxListeners(0);
const { url, server } = await startRedis();
const scaling = { jobs: 256, delayMs: 2000 };
console.log(`${scaling.jobs} jobs of ${scaling.delayMs} ms, ${JOBS_AT_ONCE} at once on each worker\n`);
console.log('| Workers | Seconds | Jobs a second | Speed-up |\n| --- | --- | --- | --- |');
let alone;
let speedUp;
for (const workers of [1, 2, 4, 8]) {
  const seconds = await secondsFor(url, { ...scaling, workers });
  alone ??= seconds;
  speedUp = alone / seconds;
  console.log(
    `| ${workers} | ${seconds.toFixed(1)} | ${(scaling.jobs / seconds).toFixed(1)} | ${speedUp.toFixed(1)}x |`,
  );
}

const flood = { jobs: 5000, delayMs: 0, workers: 2 };
const rate = flood.jobs / (await secondsFor(url, flood));
console.log(`\n${flood.jobs} jobs with no delay, on ${flood.workers} workers: ${rate.toFixed(0)} a second`);
console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, load ${loadavg()[1].toFixed(1)}`);
await stop(server);
if (speedUp < LEAST_SPEED_UP) {
  console.error(`8 workers should give at least ${LEAST_SPEED_UP}x.`);
  process.exitCode = 1;
}
