import { type Inspection, isManifest, isRunnerConfig, isTestFile, isTestPath, testSettingsIn } from '@swarph/agent';
import { listSome, shellQuote } from '@swarph/base';
import {
  type PatchFile,
  type Workspace,
  diffOf,
  listPatchPaths,
  parsePatchFiles,
  restorePaths,
} from '@swarph/workspace';
import type { SolveJob } from './job.ts';

export const SCRATCH_FOLDER = 'swarph_scratch';

/** What models call their experiments when they leave them in the root. */
const SCRATCH_NAME = /^(repro(duce|duction)?|debug|scratch|tmp|temp)([-_\d][^/]*)?\.\w+$/i;
const EDITOR_LITTER = /\.(orig|rej|bak)$/;

export interface Changes {
  /** The source changes, which are the prediction. */
  fix: string;
  /** New tests and scratch files. They may serve the reproduction, and are never graded. */
  scratch: string;
}

/** Splits the diff of a checkout in which `undoForbidden` has run. */
export function sortChanges(diff: string): Changes {
  const changes: Changes = { fix: '', scratch: '' };
  for (const file of parsePatchFiles(diff)) changes[isScratchFile(file) ? 'scratch' : 'fix'] += file.text;
  return changes;
}

function isScratchFile({ path, status, added }: PatchFile): boolean {
  if (status !== 'added') return false;
  const isScratch = path.startsWith(`${SCRATCH_FOLDER}/`) || SCRATCH_NAME.test(path) || EDITOR_LITTER.test(path);
  return isScratch || isTestFile(path, added.map(({ text }) => text).join('\n'));
}

/** Undoes changes to existing tests and to what configures tests. It judges the checkout, whichever tool was used. */
export async function undoForbidden(workspace: Workspace, job: SolveJob, undone: Set<string>): Promise<Inspection> {
  const goldTests = job.rules.tests === 'visible' ? listPatchPaths(job.instance.test_patch) : [];

  async function isForbidden(file: PatchFile): Promise<boolean> {
    const { path, oldPath, status } = file;
    if (status === 'added' && path.startsWith(`${SCRATCH_FOLDER}/`)) return false;
    const isManifestEdit = isManifest(path) && path === oldPath;
    if (!isManifestEdit && [path, oldPath].some((name) => isRunnerConfig(name) || goldTests.includes(name)))
      return true;
    if (!isManifestEdit && (status === 'added' || ![path, oldPath].some(isTestPath))) return false;
    const { before, after } = await readVersions(workspace, file);
    if (status !== 'added' && [path, oldPath].some((name) => isTestFile(name, before))) return true;
    return isManifestEdit && testSettingsIn(path, before) !== testSettingsIn(path, after);
  }

  const forbidden: string[] = [];
  let hasEdits = false;
  for (const file of parsePatchFiles(await diffOf(workspace))) {
    if (await isForbidden(file)) forbidden.push(...new Set([file.path, file.oldPath]));
    else hasEdits ||= !isScratchFile(file);
  }
  if (forbidden.length === 0) return { hasEdits };
  await restorePaths(workspace, forbidden);
  for (const path of forbidden) undone.add(path);
  const remark = forbidden.some(isManifest) ? " A manifest's other settings may change." : '';
  return {
    hasEdits,
    notice: `Undone: your change to ${listSome(forbidden)}. Existing tests and test configuration are protected.${remark}`,
  };
}

/** The old text comes from the diff, since a model can commit, and so change what git calls the base. */
async function readVersions(
  workspace: Workspace,
  { path, added, removed }: PatchFile,
): Promise<{ before: string; after: string }> {
  const { exitCode, output } = await workspace.exec(`cat -- ${shellQuote(path)}`, { timeoutMs: 60_000 });
  const after = exitCode === 0 ? output.replaceAll('\r\n', '\n') : '';
  const addedLines = new Set(added.map(({ line }) => line));
  const lines = after.split('\n').filter((_, index) => !addedLines.has(index + 1));
  for (const { line, text } of removed) lines.splice(line - 1, 0, text);
  return { before: lines.join('\n').trim(), after: after.trim() };
}
