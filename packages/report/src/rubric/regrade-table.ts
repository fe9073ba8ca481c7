import { counted } from '@swarph/base';
import type { PublishedConfiguration, Regrade, RegradedPrediction } from '@swarph/swe';
import type { Blocks } from '../blocks/blocks.ts';
import { NO_FIGURE, countText, wholeTable } from './table.ts';

const HASH_SHOWN = 8;

const shortId = (id: string): string => id.split('__').at(-1)!;

/** A column for each instance, and in each cell how many of the configuration's patches resolve it. */
export function configurationTable(configurations: readonly PublishedConfiguration[]): Blocks {
  const ids = [
    ...new Set(configurations.flatMap(({ instances }) => instances.map(({ instance_id }) => instance_id))),
  ].sort();
  const rows = configurations.map(({ configuration, instances }) => [
    configuration,
    ...ids.map((id) => {
      const tried = instances.find(({ instance_id }) => instance_id === id);
      return tried ? countText(tried.resolved, tried.patches) : NO_FIGURE;
    }),
  ]);
  return wholeTable('Patches that resolve', ['Configuration', ...ids.map(shortId)], rows, 'lr');
}

export function regradeTable({ predictions }: Regrade): Blocks {
  const rows = predictions.map((prediction) => [
    prediction.file,
    shortId(prediction.instance_id),
    prediction.patch_hash.slice(0, HASH_SHOWN),
    publishedText(prediction),
    outcomeText(prediction),
    prediction.agrees === null ? NO_FIGURE : prediction.agrees ? 'yes' : 'NO',
  ]);
  return wholeTable('Predictions', ['File', 'Instance', 'Patch', 'Published', 'Regraded', 'Same'], rows, 'l');
}

function publishedText({ published, published_in: file }: RegradedPrediction): string {
  if (published === null) return 'unknown';
  return file?.endsWith('.md') ? `${published} (in prose)` : published;
}

function outcomeText({ outcome, suspect }: RegradedPrediction): string {
  if (outcome === 'error') return 'did not run';
  return suspect ? `${outcome}, suspect` : outcome;
}

export function regradeSummary({ predictions }: Regrade): string {
  const compared = predictions.filter(({ agrees }) => agrees !== null);
  const count = (rows: readonly RegradedPrediction[], outcome: RegradedPrediction['outcome']): number =>
    rows.filter((row) => row.outcome === outcome).length;
  const withPatch = compared.filter(({ outcome }) => outcome !== 'empty');
  const patches = new Set(withPatch.map(({ instance_id, patch_hash }) => `${instance_id} ${patch_hash}`));
  const [errors, skipped] = [count(predictions, 'error'), count(predictions, 'skipped')];
  const others = [
    [predictions.length - compared.length - errors - skipped, 'with no published verdict'],
    [skipped, 'skipped for being of another instance'],
    [errors, 'that did not run'],
  ] as const;
  const rest = others.filter(([number]) => number > 0).map(([number, words]) => `${number} ${words}`);

  const agreeing = compared.filter(({ agrees }) => agrees).length;
  const makeUp = `${counted(patches.size, 'distinct patch', 'distinct patches')}, and ${count(compared, 'empty')} empty`;
  const verdicts =
    compared.length > 0
      ? `The verdict is the published one for ${agreeing} of ${counted(compared.length, 'prediction')} (${makeUp}).`
      : 'No verdict could be compared.';
  return rest.length > 0 ? `${verdicts} Not compared: ${rest.join(', ')}.` : verdicts;
}
