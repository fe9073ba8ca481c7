// Measures `--until-decided --margin`: how often it picks a model that is too far behind, and how many calls it saves.
// Give it the reports of whole runs (`bench run --report json`), and it replays every pair of their models.
import { readFileSync } from 'node:fs';
import { drawModels, engine, itemsOf, percentOf, printTable } from './simulation.mjs';

const { compareSequentially, planLooks } = engine;
const RUNS = 500;

/** Gives the last comparison, and how many items each model was asked. */
function runUntilDecided(looks, models, margin) {
  const asked = new Map(models.map(({ label }) => [label, 0]));
  let comparison = { remaining: [...asked.keys()] };
  for (const look of looks) {
    for (const label of comparison.remaining) asked.set(label, asked.get(label) + look.length);
    const soFar = models.map(({ label, cost, distances, distancesIfRight }) => ({
      label,
      cost,
      distances: distances.slice(0, asked.get(label)),
      distancesIfRight: distancesIfRight?.slice(0, asked.get(label)),
    }));
    comparison = compareSequentially(looks, soFar, margin);
    if (comparison.isDecided) break;
  }
  return { ...comparison, calls: [...asked.values()].reduce((sum, count) => sum + count) };
}

/** The worst case: every model but the first is cheaper than it, and behind it by exactly the margin. */
function picksWrongly(pack, looks, count, margin) {
  const best = pack.mean ?? 0.3;
  const means = [best, ...Array(count - 1).fill(best + margin)];
  const models = drawModels(pack, looks.flat(), means).map((model, index) => ({ ...model, cost: index === 0 ? 2 : 1 }));
  const { choice } = runUntilDecided(looks, models, margin);
  return choice.label !== null && choice.label !== models[0].label;
}

function printWrongPicks() {
  const cases = {
    '0.02, 600 tasks': { margin: 0.02, size: 600, count: 2 },
    '0.05, 200 tasks': { margin: 0.05, size: 200, count: 2 },
    '0.1, 100 tasks, 4 models': { margin: 0.1, size: 100, count: 4 },
  };
  printTable('A model behind by the margin is picked, by margin', Object.keys(cases), (pack, name) => {
    const { margin, size, count } = cases[name];
    const looks = planLooks(itemsOf(pack, size));
    return percentOf(() => picksWrongly(pack, looks, count, margin), RUNS);
  });
}

function readRun(file) {
  const { theme, detail } = JSON.parse(readFileSync(file, 'utf8'));
  const items = Object.values(detail)[0].map(({ task_id, unit }) => ({ id: task_id, group: unit }));
  const looks = planLooks(items);
  const models = Object.entries(detail).map(([label, rows]) => {
    const byId = new Map(rows.map((row) => [row.task_id, row.correct]));
    const verdicts = looks.flat().map(({ id }) => byId.get(id));
    return {
      label,
      distances: verdicts.map((correct) => Number(correct !== true)),
      distancesIfRight: verdicts.map((correct) => Number(correct === false)),
    };
  });
  const pairs = models.flatMap((model, index) => models.slice(index + 1).map((other) => [model, other]));
  return pairs.map((pair) => ({ theme, looks, pair, callsInFull: 2 * items.length }));
}

function printSavings(pairs) {
  const meanOf = ({ distances }) => distances.reduce((sum, distance) => sum + distance) / distances.length;
  console.log(`\n| Margin, over ${pairs.length} pairs | Calls saved | Decided | Picked one too far behind |`);
  console.log('| --- | --- | --- | --- |');
  for (const margin of [undefined, 0.02, 0.05]) {
    const total = { calls: 0, callsInFull: 0, decided: 0, wrong: 0 };
    for (const { looks, pair, callsInFull } of pairs) {
      const { calls, isDecided, choice, remaining } = runUntilDecided(looks, pair, margin);
      total.calls += calls;
      total.callsInFull += callsInFull;
      if (!isDecided) continue;
      const picked = pair.find(({ label }) => label === (choice?.label ?? remaining[0]));
      total.decided += 1;
      total.wrong += Number(meanOf(picked) - Math.min(...pair.map(meanOf)) > (margin ?? 0));
    }
    const saved = (100 * (1 - total.calls / total.callsInFull)).toFixed(1);
    console.log(`| ${margin ?? 'none'} | ${saved}% | ${total.decided} | ${total.wrong} |`);
  }
}

const reports = process.argv.slice(2);
if (reports.length > 0) printSavings(reports.flatMap(readRun));
else printWrongPicks();
