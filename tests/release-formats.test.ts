// Every value that a release stored must pass its format's reader, in every later release.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ROOT } from '../tooling/src/cli.ts';
import { filesUnder, valuesIn } from '../tooling/src/stored-files.ts';

const isReset = (line) => 'reset' in line;

/** By the format's name: the paths of its files, and which of their lines are its own. */
const STORED_IN = {
  'accepted setup': [/^home\/accepted-setup\//],
  'batch receipt': [/^home\/batches\//],
  'cache reset': [/^home\/cache\//, isReset],
  'cached grade': [/^home\/grades\//],
  'cost attribution': [/cost-attribution\.json$/],
  diagnosis: [/diagnoses\.jsonl$/],
  'dropped commit': [/^home\/mined\//],
  goals: [/goals\.yaml$/],
  heartbeat: [/heartbeat\.json$/],
  'ledger record': [/^home\/cache\/|ledger\.jsonl$/, (line) => !isReset(line)],
  memory: [/^home\/knowledge\//],
  'price table': [/prices\.json$/],
  regrade: [/regrade\.json$/],
  'review report': [/review\.json$/],
  'run plan': [/plan\.json$/],
  'run progress': [/progress\.json$/],
  'run report': [/\/run\.json$/],
  'run texts': [/texts\.json$/],
  'solve report': [/solve\.json$/],
  'swarm report': [/swarm\.json$/],
  'trajectory step': [/^home\/(journals|unfinished)\/|trajector(ies\/|y\.jsonl)/],
  'trial report': [/trial\.json$/],
  'validation report': [/validation\.json$/],
};

function examplesOf(name, release) {
  const [paths, isOwn = () => true] = STORED_IN[name];
  const folder = join(ROOT, 'tests/fixtures', `release-${release}`);
  return filesUnder(folder)
    .filter((path) => paths.test(path))
    .flatMap((path) =>
      valuesIn(join(folder, path))
        .filter(isOwn)
        .map((value) => ({ where: `${release}/${path}`, value })),
    );
}

// Formats are found by their declarations, so that this test holds wherever they move.
const formats = new Map();
beforeAll(async () => {
  for (const name of readdirSync(join(ROOT, 'packages'))) {
    const source = join(ROOT, 'packages', name, 'src');
    for (const file of filesUnder(source).map((path) => join(source, path))) {
      if (file.endsWith('.test.ts') || !readFileSync(file, 'utf8').includes('= defineFormat(')) continue;
      for (const exported of Object.values(await import(file)))
        if (exported?.tryParse) formats.set(exported.name, exported);
    }
  }
}, 120_000);

test.each(Object.keys(STORED_IN))('every stored %s opens', (name) => {
  const format = formats.get(name);
  const latest = examplesOf(name, 'e07ab2f');
  expect(latest).not.toEqual([]);
  for (const { where, value } of [...examplesOf(name, '1.0.0'), ...latest]) {
    const opened = format.parse(structuredClone(value), where);
    if (value.version === format.version) expect(opened).toEqual(value);
    else expect(opened.version).toBe(format.version);
  }
});
