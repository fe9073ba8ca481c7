import {
  type Inspection,
  type Omissions,
  findNewProductCode,
  findProductCode,
  isManifest,
  isRunnerConfig,
  isTestFile,
  isTestPath,
  openTree,
  testSettingsIn,
} from '@swarph/agent';
import { listSome, shellQuote } from '@swarph/base';
import { type PatchFile, type Workspace, listPatchPaths, parsePatchFiles, restorePaths } from '@swarph/workspace';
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
  const files = parsePatchFiles(diff);
  const scratch = findScratchFiles(files);
  for (const file of files) changes[scratch.has(file.path) ? 'scratch' : 'fix'] += file.text;
  return changes;
}

const isInScratchFolder = (path: string): boolean => path.startsWith(`${SCRATCH_FOLDER}/`);
const hasScratchName = (path: string): boolean =>
  isInScratchFolder(path) || SCRATCH_NAME.test(path) || EDITOR_LITTER.test(path);

/** New tests and experiments. A file that the fix imports is neither, whatever its name. */
function findScratchFiles(files: readonly PatchFile[]): Set<string> {
  // Edits to existing tests have been undone, so every file that existed is the product's.
  const created = new Set(files.filter(({ status }) => status === 'added').map(({ path }) => path));
  const imported = findNewProductCode(files, (path) => created.has(path) && (hasScratchName(path) || isTestPath(path)));
  const isScratch = ({ path, status, added }: PatchFile): boolean => {
    if (status !== 'added' || (imported.has(path) && !isInScratchFolder(path))) return false;
    return hasScratchName(path) || isTestFile(path, added.map(({ text }) => text).join('\n'));
  };
  return new Set(files.filter(isScratch).map(({ path }) => path));
}

/**
 * Undoes changes to existing tests and to what configures tests, and tells the model what is not in its patch.
 * It judges the checkout, whichever tool was used.
 */
export async function undoForbidden(
  workspace: Workspace,
  job: SolveJob,
  undone: Set<string>,
  omissions: Omissions,
): Promise<Inspection> {
  const files = parsePatchFiles(await omissions.diff());
  const product = await findProductCode(openTree(workspace), files);
  const goldTests = job.rules.tests === 'visible' ? listPatchPaths(job.instance.test_patch) : [];

  async function isForbidden(file: PatchFile): Promise<boolean> {
    const { path, oldPath, status } = file;
    if (status === 'added' && isInScratchFolder(path)) return false;
    const isManifestEdit = isManifest(path) && path === oldPath;
    if (!isManifestEdit && [path, oldPath].some((name) => isRunnerConfig(name) || goldTests.includes(name)))
      return true;
    if (!isManifestEdit && (status === 'added' || product.has(path) || ![path, oldPath].some(isTestPath))) return false;
    const { before, after } = await readVersions(workspace, file);
    if (status !== 'added' && [path, oldPath].some((name) => isTestFile(name, before))) return true;
    return isManifestEdit && testSettingsIn(path, before) !== testSettingsIn(path, after);
  }

  const forbidden: string[] = [];
  const kept: PatchFile[] = [];
  for (const file of files) {
    if (await isForbidden(file)) forbidden.push(...new Set([file.path, file.oldPath]));
    else kept.push(file);
  }
  const scratch = findScratchFiles(kept);
  for (const path of scratch) {
    if (!isInScratchFolder(path)) omissions.note(path, 'a new test or scratch file that the product does not import');
  }
  const notices = omissions.takeNotices();
  if (forbidden.length > 0) {
    await restorePaths(workspace, forbidden);
    for (const path of forbidden) undone.add(path);
    const remark = forbidden.some(isManifest) ? " A manifest's other settings may change." : '';
    notices.push(
      `Undone: your change to ${listSome(forbidden)}. Existing tests and test configuration are protected.${remark}`,
    );
  }
  return { hasEdits: kept.length > scratch.size, notice: notices.join('\n') || undefined };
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
