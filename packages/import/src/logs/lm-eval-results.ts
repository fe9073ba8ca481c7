// The `results_*.json` that lm-evaluation-harness writes beside its samples.
import { existsSync } from 'node:fs';
import { SwarphError, decodeText, strings, z } from '@swarph/base';
import { readBytes } from '../read/bytes.ts';
import { parsePythonJson } from './python-json.ts';
import { type LoggedRun, MAX_LOG_MEGABYTES, type StatedFigures, parsePart } from './sample.ts';

const byTask = <Schema extends z.ZodMiniType>(schema: Schema) => z.nullish(z.record(z.string(), schema));

const resultsSchema = z.object({
  model_name: z.nullish(z.string()),
  model_source: z.nullish(z.string()),
  results: byTask(z.record(z.string(), z.unknown())),
  group_subtasks: byTask(strings),
  higher_is_better: byTask(z.record(z.string(), z.unknown())),
  'n-samples': byTask(z.object({ effective: z.optional(z.number()) })),
});
export type Results = z.output<typeof resultsSchema>;

/** The samples can be read without this file. */
export function readResults(file: string): Results {
  if (!existsSync(file)) return {};
  const text = decodeText(readBytes(file, MAX_LOG_MEGABYTES), file);
  try {
    return parsePart(resultsSchema, parsePythonJson(text), file);
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    throw new SwarphError(`${file}: not valid JSON, or cut off. Move it away to audit the samples alone.`, { cause });
  }
}

/** A figure is named `metric,filter`. Older samples do not name their filter, and the first is theirs. */
export function statedFiguresOf({ results }: Results, task: string, metric: string, filter?: string): StatedFigures {
  const figures = Object.entries(results?.[task] ?? {}).flatMap(([name, value]): [string, number][] =>
    typeof value === 'number' && name.includes(',') && !name.includes('_stderr') ? [[name, value]] : [],
  );
  const headline = figures.find(([name]) => (filter ? name === `${metric},${filter}` : name.startsWith(`${metric},`)));
  return { stated: Object.fromEntries(figures), headline: headline?.[1] };
}

/** Groups nest, as MMLU's subjects do in its four fields. This is the outermost with a figure, or else the nearest. */
export function findGroup(results: Results, task: string, metric: string, filter?: string): LoggedRun['group'] {
  const groups = Object.entries(results.group_subtasks ?? {});
  const lineage = new Set([task]);
  for (const member of lineage) {
    const parent = groups.find(([, members]) => members.includes(member));
    if (parent) lineage.add(parent[0]);
  }
  const ancestors = [...lineage].slice(1).map((name) => ({ name, ...statedFiguresOf(results, name, metric, filter) }));
  return ancestors.findLast(({ stated = {} }) => Object.keys(stated).length > 0) ?? ancestors[0];
}
