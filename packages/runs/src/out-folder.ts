// The folder of `--out`, which holds one run.
import { accessSync, constants, existsSync, mkdirSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type OptionsOf, alreadyThere, fileError, isFolder, listSome, unlessUnfit, z } from '@swarph/base';

/** A path in the folder, part by part. */
type PathPattern = readonly (string | RegExp)[];

const GRADES: PathPattern[] = [[/\.swarph\.json$/], ['predictions.jsonl'], ['logs', 'run_evaluation', 'swarph']];

/** What each kind of run writes. The first is its report. Any other file in the folder is the user's. */
const FILES = {
  pack: [['run.json'], ['cost-attribution.json']],
  instances: [
    ['solve.json'],
    ['cost-attribution.json'],
    ['diagnoses.jsonl'],
    ['trajectories', /\.(attempt|diagnosis)\.[0-9a-f]{8}\.jsonl$/],
    ['by-configuration', /./, 'predictions.jsonl'],
    ...GRADES,
  ],
  grading: GRADES,
  regrade: [['regrade.json']],
  validation: [['validation.json'], ['validation.md'], ['validation.sarif'], ['validation.xml']],
} satisfies Record<string, PathPattern[]>;

export const outOptions = {
  /** A folder that gets the run's files. One that holds another run is refused. */
  out: z.string(),
  /** Replaces the other run in `out`. */
  force: z.boolean(),
};

export type OutOptions = OptionsOf<typeof outOptions>;

export interface OutSpec {
  kind: keyof typeof FILES;
  /** Whether this run gives every result that the folder holds, so that none is lost. It may throw for a bad file. */
  continuesRunIn(folder: string): boolean;
  /** Files that this run reads, which are never removed. */
  inputs?: readonly string[];
}

export interface OutFolder {
  path: string;
  /** Call it just before the first write, so that a run which cannot start removes nothing. */
  removeOtherRun(): void;
}

/** Refuses, before anything is paid for, a folder that cannot be written or that holds another run. */
export function openOutFolder({ out, force }: OutOptions, spec: OutSpec): OutFolder | undefined {
  if (out === undefined) return undefined;
  writingIn(out, () => {
    mkdirSync(out, { recursive: true });
    accessSync(out, constants.W_OK);
  });
  const inputs = (spec.inputs ?? []).filter(existsSync).map((file) => realpathSync(file));
  const findAll = (patterns: readonly PathPattern[]): string[] =>
    writingIn(out, () => patterns.flatMap((pattern) => find(out, pattern))).filter(
      (path) => !inputs.includes(realpathSync(join(out, path))),
    );

  const inTheWay = findAll(FILES[spec.kind]);
  if (inTheWay.length === 0 || unlessUnfit(() => spec.continuesRunIn(out))) return { path: out, removeOtherRun() {} };
  const what = spec.kind === 'validation' ? 'files that are not from a validation' : 'another run';
  if (!force) throw alreadyThere(`--out ${out} already holds ${what} (${listSome(inTheWay, 3)})`);

  // Runs of two kinds share some file names, and the rest of the other run must not stay behind.
  const others = [FILES.pack, FILES.instances].filter(([report]) => findAll([report!]).length > 0);
  const outdated = [...inTheWay, ...others.flatMap(findAll)];
  return {
    path: out,
    removeOtherRun() {
      for (const path of outdated) writingIn(out, () => rmSync(join(out, path), { recursive: true, force: true }));
    },
  };
}

/** Gives paths relative to the folder. */
function find(folder: string, [part, ...rest]: PathPattern): string[] {
  if (!isFolder(folder)) return [];
  const names = readdirSync(folder).filter((name) => (typeof part === 'string' ? name === part : part!.test(name)));
  if (rest.length === 0) return names.filter((name) => existsSync(join(folder, name)));
  return names.flatMap((name) => find(join(folder, name), rest).map((path) => join(name, path)));
}

function writingIn<Result>(folder: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw fileError('write', folder, error);
  }
}
