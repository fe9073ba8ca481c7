// Datasets whose rows have a fixed layout of their own, so that nothing about them is inferred.
import { withCommas } from '@swarph/base';
import type { AnswerKey, Pack, Task, TaskMeta } from '@swarph/engine';
import type { BuiltPack } from '../build-pack.ts';
import { type Chat, settleSystem } from '../chat.ts';
import { type Diagnostics, RowError } from '../diagnostics.ts';
import type { ImportOptions } from '../options.ts';
import type { Cell, Table } from '../table.ts';

/** Gives a row's cell by its heading. */
export type Fields = (heading: string) => Cell;

export interface Converted extends Chat {
  id: string;
  key: AnswerKey;
  meta?: TaskMeta;
}

export interface Benchmark {
  name: string;
  /** A table that has all of these is this benchmark. */
  headings: readonly string[];
  scoring?: Pack['scoring'];
  /** Throws a `RowError` for what cannot come over. `warn` tells of what comes over in part. */
  convert(field: Fields, warn: (message: string) => void): Converted;
}

export function buildBenchmarkPack(
  benchmark: Benchmark,
  { headings, rows }: Table,
  options: ImportOptions,
  diagnostics: Diagnostics,
): BuiltPack {
  const converted = diagnostics.mapRows(
    rows.map((row) => ({ row })),
    ({ row }) => {
      if (row.fault !== undefined) throw new RowError(row.fault);
      const field: Fields = (heading) => row.cells[headings.indexOf(heading)] ?? '';
      return { row, ...benchmark.convert(field, (message) => diagnostics.warn(message, row)) };
    },
  );
  const { system: shared, chats } = settleSystem(converted, options.verbatim, diagnostics);
  const tasks = chats.map(({ id, key, history, prompt, meta }): Task =>
    Object.assign({ id, type: key.type }, history.length > 0 && { history }, { prompt }, key, meta && { meta }),
  );
  diagnostics.note(`Read ${withCommas(tasks.length)} tasks as ${benchmark.name}. Nothing was added to their prompts.`);

  const system = options.system ?? shared;
  const pack: Pack = {
    format_version: 1,
    theme: options.theme,
    ...(options.description !== undefined && { description: options.description }),
    ...(system !== undefined && { system }),
    ...(benchmark.scoring && { scoring: benchmark.scoring }),
    tasks,
  };
  return { pack, rows: chats.map(({ row }) => row) };
}
