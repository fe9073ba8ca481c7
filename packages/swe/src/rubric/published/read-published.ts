import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError, fileError, isRecord, readJsonFile } from '@swarph/base';
import { type Prediction, readPredictions } from '../../instances/index.ts';
import type { PublishedVerdict, RegradedPrediction } from './regrade.ts';
import { STATED, SUMMARIES } from './sources.ts';

const MAX_SUMMARY_MEGABYTES = 10;
const PREDICTION_FILE = /^(?!\.).*pred(iction)?s\.jsonl?$/i;
/** The folder may be a whole clone, its results, or a copy that is sorted by kind. */
const SUBFOLDERS = ['benchmarks/results', 'predictions', 'reports'];

const SUMMARY_LISTS: [PublishedVerdict, string][] = [
  ['resolved', 'resolved_ids'],
  ['unresolved', 'unresolved_ids'],
  ['empty', 'empty_patch_ids'],
];

type Claim = Pick<RegradedPrediction, 'published' | 'published_in'>;

export interface PublishedPrediction extends Prediction, Claim {
  file: string;
}

/** Every prediction in the folder's files, with the verdict that was published for it. */
export function readPublished(folder: string): PublishedPrediction[] {
  const paths = pathsByName(folder);
  const files = [...paths.keys()].filter((name) => PREDICTION_FILE.test(name)).sort();
  if (files.length === 0) {
    throw new SwarphError(
      `${folder} has no *_preds.json file. Name benchmarks/results in a clone of unohee/OpenSwarm.`,
    );
  }
  return files.flatMap((file) =>
    readPredictions(paths.get(file)!).map((prediction, index) => {
      const stated = STATED.get(file)?.[index];
      const claim = stated ? { published: stated, published_in: 'RUBRIC.md' } : summaryClaim(file, prediction, paths);
      return { ...prediction, file, ...claim };
    }),
  );
}

function pathsByName(folder: string): Map<string, string> {
  try {
    const subfolders = SUBFOLDERS.map((name) => join(folder, name)).filter((path) => existsSync(path));
    return new Map(
      [folder, ...subfolders].flatMap((path) => readdirSync(path).map((name) => [name, join(path, name)])),
    );
  } catch (error) {
    throw fileError('read', folder, error);
  }
}

function summaryClaim(file: string, { instance_id: id }: Prediction, paths: ReadonlyMap<string, string>): Claim {
  const name = SUMMARIES.get(file);
  if (name === undefined || !paths.has(name)) return { published: null, published_in: null };
  const summary = readJsonFile(paths.get(name)!, MAX_SUMMARY_MEGABYTES);
  if (!isRecord(summary) || !Array.isArray(summary.resolved_ids)) {
    throw new SwarphError(`${paths.get(name)} is not an official run summary: it has no resolved_ids. Copy it afresh.`);
  }
  const [verdict = null] = SUMMARY_LISTS.find(([, list]) => [summary[list]].flat().includes(id)) ?? [];
  return { published: verdict, published_in: verdict && name };
}
