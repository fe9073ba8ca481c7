// The scores of an Inspect log: those of each sample, and the figures in its header.
import { isRecord, z } from '@swarph/base';
import { type StatedFigures, asScore } from './sample.ts';

/** As in Inspect's `value_to_float`, the letters are capitals and the words may be in any case. */
const GRADES = new Map(Object.entries({ C: 1, P: 0.5, I: 0, N: 0, yes: 1, no: 0, true: 1, false: 0 }));
const MEANS = ['accuracy', 'mean'];

export const resultsSchema = z.object({
  completed_samples: z.nullish(z.number()),
  scores: z.nullish(
    z.array(
      z.object({
        name: z.string(),
        scorer: z.nullish(z.string()),
        reducer: z.nullish(z.string()),
        metrics: z.nullish(z.record(z.string(), z.object({ value: z.unknown() }))),
      }),
    ),
  ),
});
type Result = NonNullable<z.output<typeof resultsSchema>['scores']>[number];

/** By scorer. A score that is an object gives one for each of its fields, named `scorer.field`. */
export function readScores(scores: Record<string, { value: unknown }>): Record<string, number> {
  const values = Object.entries(scores).flatMap(([scorer, { value }]): [string, unknown][] =>
    isRecord(value) ? Object.entries(value).map(([field, part]) => [`${scorer}.${field}`, part]) : [[scorer, value]],
  );
  return Object.fromEntries(
    values.flatMap(([name, value]) => {
      const score = readValue(value);
      return score === null ? [] : [[name, score]];
    }),
  );
}

function readValue(value: unknown): number | null {
  if (typeof value !== 'string') return asScore(value);
  return GRADES.get(value) ?? GRADES.get(value.toLowerCase()) ?? (value.trim() ? asScore(Number(value)) : null);
}

function nameOf({ name, scorer }: Result): string {
  return scorer && scorer !== name ? `${scorer}.${name}` : name;
}

/** The score that the header lists first, or else the first that a sample has. */
export function chooseScore(results: readonly Result[], names: ReadonlySet<string>): string | undefined {
  const [first] = names;
  const leading = results[0] && nameOf(results[0]);
  return [...names].find((name) => name === leading || name.startsWith(`${leading}.`)) ?? first;
}

export function readStatedFigures(results: readonly Result[], chosen: string): StatedFigures {
  const figures = results.flatMap((result) =>
    Object.entries(result.metrics ?? {}).flatMap(([metric, { value }]) =>
      typeof value === 'number' ? [{ score: nameOf(result), reducer: result.reducer, metric, value }] : [],
    ),
  );
  return {
    stated: Object.fromEntries(
      figures.map(({ score, reducer, metric, value }) => [[score, reducer, metric].filter(Boolean).join(', '), value]),
    ),
    headline: figures.find(({ score, metric }) => score === chosen && MEANS.includes(metric))?.value,
  };
}
