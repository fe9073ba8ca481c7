import { readFileSync, readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { groupBy } from '../packages/base/src/index.ts';
import { ROOT } from '../tooling/src/index.ts';

/** A package may import only from rows below its own. */
const ROWS = [
  ['cli', 'library'],
  ['viewer'],
  ['report'],
  ['bench', 'swe', 'repo'],
  ['import', 'agent', 'queue'],
  ['packs', 'runs'],
  ['models', 'workspace'],
  ['base', 'engine'],
];
const rowOf = (name) => ROWS.findIndex((row) => row.includes(name));

const imports = readdirSync(join(ROOT, 'packages')).flatMap((name) => {
  const source = join(ROOT, 'packages', name, 'src');
  const files = readdirSync(source, { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
  return files.flatMap((file) => {
    const path = join(source, file);
    const found = readFileSync(path, 'utf8').matchAll(
      /^(?:import|export) (type )?[^;']*from '([^']+)'|import\('([^']+)'\)/gm,
    );
    return [...found].map(([, isType, from, lazy]) => ({ name, source, path, isType, from: from ?? lazy }));
  });
});
const offenders = (isWrong) =>
  imports.filter(isWrong).map(({ path, from }) => `${relative(ROOT, path)} imports ${from}`);

test('imports run one way, through each package’s front door', () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(
    offenders(
      ({ name, from }) => from.startsWith('@swarph/') && (rowOf(name) < 0 || rowOf(from.slice(8)) <= rowOf(name)),
    ),
  ).toEqual([]);
  expect(
    offenders(({ source, path, from }) => /^\..*\.ts$/.test(from) && !resolve(path, '..', from).startsWith(source)),
  ).toEqual([]);
});

test('the engine depends only on what scoring needs, and reports only on the types of results', () => {
  expect(
    offenders(
      ({ name, path, from }) =>
        name === 'engine' && !from.startsWith('.') && !/(libraries|json-schema|time-limit)\.ts$/.test(path),
    ),
  ).toEqual([]);
  expect(
    offenders(({ name, from, isType }) => name === 'report' && /^@swarph\/(?!base)/.test(from) && !isType),
  ).toEqual([]);
});

test('no files import each other in a circle', () => {
  const edges = groupBy(
    imports.filter(({ from }) => /^\..*\.ts$/.test(from)),
    ({ path }) => path,
  );
  const [done, circles] = [new Set(), []];
  function visit(path, trail) {
    if (trail.includes(path))
      circles.push([...trail.slice(trail.indexOf(path)), path].map((file) => relative(ROOT, file)).join(' > '));
    if (trail.includes(path) || done.has(path)) return;
    for (const { from } of edges.get(path) ?? []) visit(resolve(path, '..', from), [...trail, path]);
    done.add(path);
  }
  for (const path of edges.keys()) visit(path, []);
  expect(circles).toEqual([]);
});
