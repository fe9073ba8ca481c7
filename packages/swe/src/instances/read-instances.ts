import { dirname } from 'node:path';
import { type Env, SwarphError, counted, groupBy, refuseOutOfRange, selectByPattern, shellWord } from '@swarph/base';
import { shuffled } from '@swarph/engine';
import type { Expectation } from '../logs/grade-log.ts';
import { type CheckedRow, type Purpose, checkRow } from './check-row.ts';
import { findDataset } from './datasets.ts';
import type { Instance } from './instance.ts';
import { ladderInstances } from './ladder/ladder-instances.ts';
import { type Row, readJsonRows, rowsOf } from './read-rows.ts';

export interface ReadInstancesOptions {
  /** Only these; `*` is a wildcard. */
  ids?: readonly string[];
  /** At most this many, as a seeded sample across repositories. */
  limit?: number;
  home: string;
  env: Env;
}

export type PlacedRow = CheckedRow & { where: string };

/** `source` is a JSON, JSON-lines or Parquet file, `lite`, `verified` or `ladder`. */
export async function readInstances(source: string, options: ReadInstancesOptions): Promise<Instance[]> {
  return instancesOf(await checkRows(source, options, 'running'), source);
}

/** As `readInstances`, for rows that need say only which tests must pass. */
export async function readExpectations(source: string, options: ReadInstancesOptions): Promise<Expectation[]> {
  return instancesOf(await checkRows(source, options, 'log'), source);
}

/** Every chosen row, with whatever is wrong with it. */
export async function checkRows(source: string, options: ReadInstancesOptions, purpose: Purpose): Promise<PlacedRow[]> {
  const rows = await readRows(source, options);
  if (rows.length === 0) throw new SwarphError(`${source}: the file holds no instances.`);
  const firstPlaces = new Map<string, string>();
  const checked = rows.map(({ where, value }): PlacedRow => {
    const row = checkRow(value, dirname(source), purpose);
    if (source === 'lite' && row.instance) row.instance.level = 'L6';
    if (row.id === undefined) return { where, ...row };
    // An id names a folder, and some file systems ignore letter case.
    const firstPlace = firstPlaces.get(row.id.toLowerCase());
    firstPlaces.set(row.id.toLowerCase(), firstPlace ?? where);
    if (firstPlace === undefined) return { where, ...row };
    return { where, id: row.id, faults: [...row.faults, `its id is also at ${firstPlace}. Give each row its own.`] };
  });
  const named =
    options.ids &&
    selectByPattern(
      checked.flatMap(({ id }) => id ?? []),
      options.ids,
      '--ids',
    );
  return sample(named ? checked.filter(({ id }) => named.has(id!)) : checked, options.limit);
}

async function readRows(source: string, { home, env }: ReadInstancesOptions): Promise<Row[]> {
  if (source === 'ladder') return rowsOf(source, await ladderInstances(home));
  const file = (await findDataset(source, { home, env })) ?? source;
  if (!/\.(parquet|pq)$/i.test(file)) return readJsonRows(file);
  const { readParquetFile } = await import('./parquet.ts');
  return rowsOf(source, await readParquetFile(file));
}

/** Each repository keeps its share of the rows, so that the sample estimates the whole. */
function sample(rows: PlacedRow[], limit: number | undefined): PlacedRow[] {
  refuseOutOfRange('--limit', limit, { isWhole: true, least: 1, most: 1_000_000 });
  if (limit === undefined) return rows;
  const places = [...groupBy(shuffled(rows), ({ instance }) => instance?.repo).values()].flatMap((group) =>
    group.map((row, index) => ({ row, place: (index + 0.5) / group.length })),
  );
  const chosen = new Set(
    places
      .sort((a, b) => a.place - b.place)
      .slice(0, limit)
      .map(({ row }) => row),
  );
  return rows.filter((row) => chosen.has(row));
}

function instancesOf(rows: readonly PlacedRow[], source: string): Instance[] {
  const [first, ...others] = rows.filter(({ instance }) => !instance);
  if (!first) return rows.map(({ instance }) => instance!);
  const more =
    others.length > 0
      ? ` \`swarph swe validate --instances ${shellWord(source)}\` lists the faults of ${counted(others.length, 'more row')}.`
      : '';
  throw new SwarphError(`${first.where}: ${first.faults.join(' ')}${more}`);
}
