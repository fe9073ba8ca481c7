// What the simulations share: the engine, and seeded packs of several kinds.
import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';

const BUNDLE = `node_modules/.cache/engine-${process.pid}.mjs`;

await build({ input: 'packages/engine/src/index.ts', platform: 'node', output: { file: BUNDLE } });
export const engine = await import(pathToFileURL(BUNDLE).href);
rmSync(BUNDLE);

let seed = 1;
const uniform = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const percentOf = (holds, runs) => ((100 * times(runs, holds).filter(Boolean).length) / runs).toFixed(1);
const missAt = (mean) => Number(uniform() < mean);

/** Each gives a task's fields, and draws a distance with a given mean. A group's tasks share one draw. */
export const PACKS = {
  'right/wrong': { draw: missAt },
  graded: { draw: (mean) => uniform() ** (1 / mean - 1) },
  'weights 1 to 5': { draw: missAt, fields: (index) => ({ weight: 1 + (index % 5) }) },
  'groups of 3': { draw: missAt, fields: (index) => ({ group: `g${Math.floor(index / 3)}` }) },
  'one task is half the weight': { draw: missAt, fields: (index, size) => ({ weight: index === 0 ? size : 1 }) },
  // The first model is always a little off, and the second is seldom and wholly off.
  skewed: { draw: (mean, model) => (model === 0 ? mean : missAt(mean)), mean: 0.05 },
};

export const itemsOf = ({ fields }, size) => times(size, (index) => ({ id: `t${index}`, ...fields?.(index, size) }));

export function drawModels({ draw }, items, means) {
  return means.map((mean, model) => {
    const ofGroup = new Map();
    const distances = items.map(({ id, group = id }) => {
      if (!ofGroup.has(group)) ofGroup.set(group, draw(mean, model));
      return ofGroup.get(group);
    });
    return { label: `m${model}`, distances };
  });
}

export function printTable(title, columns, cell) {
  console.log(`\n| ${title} | ${columns.join(' | ')} |\n|${' --- |'.repeat(columns.length + 1)}`);
  for (const [name, pack] of Object.entries(PACKS)) {
    console.log(`| ${name} | ${columns.map((column) => cell(pack, column)).join(' | ')} |`);
  }
}
