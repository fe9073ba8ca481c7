// Several rows of one board that share a model.
import { SwarphError, groupBy, listSome } from '@swarph/base';
import type { ModelSettings } from '@swarph/models';
import { type ModelInput, type ModelVariant, type RunModel, listUnfilled } from '@swarph/runs';
import type { ModelAnswers } from '../answers/model-answers.ts';
import type { Board } from './run-report.ts';

export interface Variations {
  systems?: readonly { name: string; text: string }[];
  templates?: readonly { name: string; text: string }[];
  temperatures?: readonly number[];
  efforts?: readonly NonNullable<ModelSettings['reasoningEffort']>[];
}

export function listModels(models: string | readonly ModelInput[] | undefined): readonly ModelInput[] {
  const list =
    typeof models === 'string'
      ? models
          .split(',')
          .map((name) => name.trim())
          .filter(Boolean)
      : models;
  if (list?.length === 0) throw new SwarphError('--models names no model. Write id[:backend[:label]].');
  return list ?? [];
}

/** One variant for each combination. Its label names only what varies. */
export function combineVariants(
  models: string,
  { systems = [], templates = [], temperatures = [], efforts = [] }: Variations,
): ModelVariant[] {
  const axes: Omit<ModelVariant, 'model'>[][] = [
    systems.map(({ name, text }) => ({ variant: name, system: text })),
    templates.map(({ name, text }) => ({ variant: name, template: text })),
    temperatures.map((temperature) => ({ variant: `temperature ${temperature}`, temperature })),
    efforts.map((reasoningEffort) => ({ variant: `effort ${reasoningEffort}`, reasoningEffort })),
  ];
  let variants = listModels(models).map((model): ModelVariant => ({ model: model as string }));
  for (const axis of axes.filter(({ length }) => length > 0)) {
    variants = variants.flatMap((base) =>
      axis.map((value) => ({
        ...base,
        ...value,
        variant: [base.variant, axis.length > 1 && value.variant].filter(Boolean).join(', '),
      })),
    );
  }
  return variants;
}

export function describeUnfilled(models: readonly RunModel[]): string[] {
  const unfilled = [...new Set(models.flatMap(({ template = '' }) => listUnfilled(template)))];
  if (unfilled.length === 0) return [];
  return [`A template has ${listSome(unfilled)}, which is sent as it is written. Only {{prompt}} is filled in.`];
}

/** A local server may answer to any name with the one model that it has loaded. */
export function findSharedModels(answerSets: readonly ModelAnswers[]): string[] {
  const answered = answerSets.filter(({ answeredBy }) => answeredBy !== undefined);
  return [...groupBy(answered, ({ spec, answeredBy }) => `${answeredBy} on ${spec.backend}`)].flatMap(
    ([model, sharing]) => {
      const ids = [...new Set(sharing.map(({ spec }) => spec.id))];
      return ids.length > 1 ? `${listSome(ids)} are one model, ${model}, so their rows do not compare two.` : [];
    },
  );
}

/** Pairs of models whose order depends on the system text or the template. */
export function findSystemFlips(answerSets: readonly ModelAnswers[], { pairs }: Board): string[] {
  const hasSameTexts = (a: ModelAnswers, b: ModelAnswers): boolean =>
    a.system === b.system && a.template === b.template;
  if (answerSets.every((answers) => hasSameTexts(answers, answerSets[0]!))) return [];
  const answersOf = new Map(answerSets.map((answers) => [answers.spec.label, answers]));
  const modelOf = (label: string): string => {
    const { spec, settings } = answersOf.get(label)!;
    return JSON.stringify([spec.id, spec.backend, settings]);
  };
  // The better model of a pair is its first.
  const leads = pairs.filter(
    ({ a, b, difference }) => difference < 0 && hasSameTexts(answersOf.get(a)!, answersOf.get(b)!),
  );
  const byModelPair = groupBy(leads, ({ a, b }) => [modelOf(a), modelOf(b)].sort().join());
  return [...byModelPair.values()].flatMap(([first, ...others]) => {
    const flipped = others.find(({ a }) => modelOf(a) !== modelOf(first!.a));
    if (!flipped) return [];
    const reading = first!.significant && flipped.significant ? 'Both differences are real.' : 'It could be chance.';
    const cause = answersOf.get(first!.a)!.system === answersOf.get(flipped.a)!.system ? 'template' : 'system text';
    return `The ranking flips with the ${cause}: ${first!.a} leads ${first!.b}, but ${flipped.a} leads ${flipped.b}. ${reading}`;
  });
}
