import { SwarphError, isFolder } from '@swarph/base';
import { DEFAULT_PACKS_DIR, type PackFinding, openRegistry, packFilesAt } from '@swarph/packs';
import type { PackEdits } from './changed-packs.ts';
import { examinePack } from './validate-pack.ts';
import type { Validation } from './validation-report.ts';
import type { ValidateOptions } from './validate-options.ts';

export interface BatchOptions extends ValidateOptions {
  packsDir?: string;
  replies?: string;
  /** A git ref. Only the packs that differ from its merge base with HEAD are validated. */
  changedSince?: string;
  /** First applies the automatic fixes to the files. */
  fix?: boolean;
}

/** All that one `validate` command found. */
export interface ValidationBatch {
  validations: Validation[];
  strict: boolean;
  /** What `changedSince` left out. */
  changes: { since: string; unchanged: number; deleted: string[]; edits: PackEdits[] } | null;
  /** What `fix` changed, a line each. */
  fixes?: string[];
  /** Why the command could not go on, such as a ref that does not exist. */
  failure: string | null;
}

/** Validates files, folders and themes. A failure is reported, not thrown, so that each format can tell of it. */
export async function validatePacks(targets: readonly string[], options: BatchOptions): Promise<ValidationBatch> {
  const batch: ValidationBatch = { validations: [], strict: options.strict ?? false, changes: null, failure: null };
  const { changedSince: since } = options;
  // The packs that ship with swarph, the usual fallback, are no part of the user's branch.
  const named = targets.length === 0 && since !== undefined ? [options.packsDir ?? `./${DEFAULT_PACKS_DIR}`] : targets;
  try {
    const packs = await packsAt(named, options.packsDir);
    let files = [...packs.keys()];
    if (since !== undefined) {
      const { changedPacks } = await import('./changed-packs.ts');
      const scope = { files, folders: named.filter(isFolder), replies: options.replies };
      const { changed, ...changes } = await changedPacks(scope, since);
      batch.changes = { since, ...changes };
      files = changed;
    }
    if (options.fix) batch.fixes = await (await import('./fix-packs.ts')).fixPacks(files);
    // Loaded only with a budget, as start-up is measured.
    const shared = options.maxUsd === undefined ? options : (await import('./gate-runs.ts')).shareBudget(options);
    for (const file of files) batch.validations.push((await examinePack(file, shared, packs.get(file))).validation);
    return batch;
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return { ...batch, failure: error.message };
  }
}

/** Each pack file, with what its registry has against it. A folder is a registry. */
async function packsAt(targets: readonly string[], packsDir: string | undefined): Promise<Map<string, PackFinding[]>> {
  const packs = new Map<string, PackFinding[]>();
  const groups = targets.length > 0 ? targets.map((target) => [target]) : [[]];
  for (const group of groups) {
    const files = await packFilesAt(group, packsDir);
    const findings = group.every(isFolder) ? (await openRegistry()).registryFindings(files) : undefined;
    for (const file of files) packs.set(file, findings?.get(file) ?? packs.get(file) ?? []);
  }
  return packs;
}
