// Simulates how often intervals cover the truth, and how often equal models are called different.
import { drawModels, engine, itemsOf, percentOf as percentOfRuns, printTable } from './simulation.mjs';

const { compareModels, compareSequentially, estimateMean, planLooks } = engine;
const RUNS = Number(process.argv[2] ?? 2000);

const percentOf = (holds, runs = RUNS) => percentOfRuns(holds, runs);
const covers = ([low, high], truth) => low <= truth && truth <= high;

function stopsWrongly(pack, looks, count) {
  const models = drawModels(pack, looks.flat(), Array(count).fill(pack.mean ?? 0.3));
  let asked = 0;
  return looks.some((look) => {
    asked += look.length;
    const soFar = models.map(({ label, distances }) => ({ label, distances: distances.slice(0, asked) }));
    return compareSequentially(looks, soFar).remaining.length < count;
  });
}

const SIZES = [6, 20, 50, 200];
const lowest = (cell) => Math.min(...[0.02, 0.1, 0.3, 0.5].map(cell)).toFixed(1);

printTable('A mean is covered, by tasks', SIZES, (pack, size) => {
  const items = itemsOf(pack, size);
  const intervalAt = (mean) => estimateMean(items, drawModels(pack, items, [mean, mean])[1].distances).interval;
  return lowest((mean) => percentOf(() => covers(intervalAt(mean), mean)));
});
printTable('A difference is covered, by tasks', SIZES, (pack, size) => {
  const items = itemsOf(pack, size);
  const intervalAt = (mean) => compareModels(items, drawModels(pack, items, [0.1, mean])).pairs[0].interval;
  return lowest((mean) => percentOf(() => covers(intervalAt(mean), 0.1 - mean)));
});
printTable('Equal models differ, by tasks', SIZES, (pack, size) => {
  const items = itemsOf(pack, size);
  const means = Array(2).fill(pack.mean ?? 0.3);
  return percentOf(() => compareModels(items, drawModels(pack, items, means)).pairs[0].significant);
});
printTable('Stopping early drops an equal model, by models', [2, 10], (pack, count) => {
  const looks = planLooks(itemsOf(pack, 300));
  return percentOf(() => stopsWrongly(pack, looks, count), count === 2 ? RUNS : RUNS / 4);
});
