// Times validation and runs, by the method in docs/explanations/measurements.md. Build first, and keep the machine quiet.
import { join } from 'node:path';
import { CLI, ROOT, doublingPack, median, newFolder, packFile, slowServer, timed } from './harness.mjs';

const AT_ONCE = '32';
const here = (name) => join(ROOT, 'benchmarks/speed', name);

/** The two take turns, so that a change in the machine's load falls on both. */
async function ratio(name, rounds, ours, floor) {
  const pairs = [];
  for (let round = 0; round < rounds; round += 1) pairs.push([(await ours()).ms, (await floor()).ms]);
  const [ourMs, floorMs] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])).toFixed(0));
  console.log(`${name}: ${median(pairs.map(([a, b]) => a / b)).toFixed(2)}x (${ourMs} ms against ${floorMs} ms)`);
}

const bareNode = () => timed(['-e', '0']);
const validate = (file) => () => timed([CLI, 'bench', 'validate', file], { SWARPH_HOME: newFolder() });

function run(pack, env, nodeFlags = []) {
  const args = [...nodeFlags, CLI, 'bench', 'run', '--pack', pack, '--models', 'm', '--concurrency', AT_ONCE];
  return timed(args, { SWARPH_HOME: newFolder(), ...env });
}

function sortingPack(count, labels) {
  const bins = Array.from({ length: labels }, (_, index) => `bin_${index.toString(36)}_z`);
  const tasks = Array.from({ length: count }, (_, index) => ({
    id: `item-${index}`,
    type: 'categorical',
    prompt: `Where does part ${index} belong? Reply ONLY with JSON: {"answer": "<bin>"}`,
    expected: bins[index % labels],
  }));
  return packFile({ theme: 'sorting', system: `Sort parts into these bins: ${bins.join(', ')}.`, tasks });
}

async function overhead(name, { delayMs, isCached }) {
  const pack = doublingPack(2000);
  const env = { ...(await slowServer({ delayMs })), ...(isCached && { SWARPH_HOME: newFolder() }) };
  if (isCached) await run(pack, env);
  await ratio(
    name,
    5,
    () => run(pack, env),
    () => timed([here('fetch-loop.mjs'), '2000', AT_ONCE], env),
  );
}

async function memory(name, pack, env, nodeFlags = []) {
  const { stderr } = await run(pack, env, [...nodeFlags, '--require', here('peak-memory.cjs')]);
  console.log(`${name}: peak ${(/peak (\d+) kB/.exec(stderr)[1] / 1024).toFixed(0)} MB resident`);
}

await ratio('validate the demo pack', 31, validate(join(ROOT, 'packs/arithmetic_demo.json')), bareNode);
await ratio('validate 1,000 tasks with 1,000 labels', 7, validate(sortingPack(1000, 1000)), bareNode);
await ratio(
  'validate 100,000 tasks, against 10,000',
  3,
  validate(sortingPack(100_000, 77)),
  validate(sortingPack(10_000, 77)),
);
await overhead('2,000 calls of 50 ms', { delayMs: 50 });
await overhead('2,000 instant calls', {});
await overhead('2,000 cached calls', { isCached: true });
await memory('20,000 calls', doublingPack(20_000), await slowServer({}));

const large = [doublingPack(6000), { ...(await slowServer({ padding: 100_000 })), SWARPH_HOME: newFolder() }];
await memory('6,000 replies of 100 KB, under a 256 MB heap', ...large, ['--max-old-space-size=256']);
await memory('the same again, resumed from disk', ...large, ['--max-old-space-size=256']);
