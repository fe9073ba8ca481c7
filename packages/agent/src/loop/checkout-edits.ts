// Carries an agent program's edits into a checkout, and out of it.
import { lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { SwarphError, isFolder, shorten } from '@swarph/base';
import type { Edit } from '@swarph/models';
import { type Workspace, diffOf, parsePatchFiles, shellQuote } from '@swarph/workspace';

const APPLY_TIMEOUT_MS = 5 * 60_000;
const OWNER_MAY_EXECUTE = 0o100;

/** Gives the function that lists what has changed from now on. Build output and other ignored files are left out. */
export async function watchEdits(workspace: Workspace): Promise<() => Promise<Edit[]>> {
  const readChanges = async (): Promise<Map<string, string>> =>
    new Map(parsePatchFiles(await diffOf(workspace)).map(({ path, text }) => [path, text]));
  const before = await readChanges();
  return async () => {
    const after = await readChanges();
    const paths = [...new Set([...before.keys(), ...after.keys()])].filter(
      (path) => before.get(path) !== after.get(path),
    );
    const edits = await workspace.onHost(async ({ tree }) => paths.map((path) => readEdit(realpathSync(tree), path)));
    // A file may have taken the place of a folder, or the reverse.
    return edits.toSorted((a, b) => Number(b.kind === 'removal') - Number(a.kind === 'removal'));
  };
}

/** Follows no link, as one could lead to any file of the host. */
function readEdit(tree: string, path: string): Edit {
  const file = join(tree, path);
  const isReachable = isFolder(dirname(file)) && realpathSync(dirname(file)) === dirname(file);
  const stats = isReachable ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
  if (stats?.isSymbolicLink()) return { kind: 'link', path, target: readlinkSync(file) };
  if (!stats?.isFile()) return { kind: 'removal', path };
  return {
    kind: 'file',
    path,
    base64: readFileSync(file, 'base64'),
    isExecutable: (stats.mode & OWNER_MAY_EXECUTE) !== 0,
  };
}

/** By commands in the sandbox, so that no link in the checkout can lead a write to the host. */
export async function applyEdits(workspace: Workspace, edits: readonly Edit[]): Promise<void> {
  if (edits.length === 0) return;
  const stdin = edits.flatMap(commandsFor).join('\n');
  const { exitCode, output } = await workspace.exec('bash -e', { stdin, timeoutMs: APPLY_TIMEOUT_MS });
  if (exitCode !== 0)
    throw new SwarphError(`cannot bring the program's edits into the checkout: ${shorten(output.trim(), 300)}`);
}

function commandsFor(edit: Edit): string[] {
  const path = shellQuote(`./${edit.path}`);
  const removal = `rm -rf ${path}`;
  if (edit.kind === 'removal') return [removal];
  const makeRoom = [removal, `mkdir -p ${shellQuote(`./${posix.dirname(edit.path)}`)}`];
  if (edit.kind === 'link') return [...makeRoom, `ln -s -- ${shellQuote(edit.target)} ${path}`];
  // No line of base64 holds a hyphen.
  const writing = [`base64 -d > ${path} <<'end-of-file'`, edit.base64, 'end-of-file'];
  return [...makeRoom, ...writing, ...(edit.isExecutable ? [`chmod +x ${path}`] : [])];
}
