import { type BigIntStats, lstatSync, mkdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { MEGABYTE, sum } from '@swarph/base';
import { ProviderError } from '../provider-error.ts';
import type { CommandOutcome, Edit, ProgramCheckout } from '../request.ts';

const MAX_EDIT_MEGABYTES = 32;
const OWNER_MAY_EXECUTE = 0o100n;

/** Everything in a folder, parents first. Paths are relative, and in Latin-1, which can hold a name that is not UTF-8. */
export type Snapshot = Map<string, BigIntStats>;

const bytesOf = (folder: string, path: string): Buffer =>
  Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(path, 'latin1')]);
const textOf = (path: string): string => Buffer.from(path, 'latin1').toString();

/** Follows no link, and owes nothing to git. */
export async function snapshotOf(folder: string): Promise<Snapshot> {
  const snapshot: Snapshot = new Map();
  async function visit(parent: string): Promise<void> {
    for (const name of await readdir(bytesOf(folder, parent), 'latin1')) {
      const path = join(parent, name);
      const stats = lstatSync(bytesOf(folder, path), { bigint: true });
      snapshot.set(path, stats);
      if (stats.isDirectory()) await visit(path);
    }
  }
  await visit('');
  return snapshot;
}

/** What turns the folder as it was into the folder as it is, in order. */
export async function editsSince(before: Snapshot, folder: string): Promise<Edit[]> {
  const after = await snapshotOf(folder);
  const removed = [...before].filter(([path, stats]) => !isSameKind(stats, after.get(path)));
  const written = [...after].filter(([path, stats]) => !stats.isDirectory() && !isUntouched(stats, before.get(path)));
  if (sum(written.map(([, { size }]) => Number(size))) > MAX_EDIT_MEGABYTES * MEGABYTE) {
    throw new ProviderError('request', `the program wrote more than ${MAX_EDIT_MEGABYTES} MB of files.`);
  }
  return [
    ...removed.reverse().map(([path]): Edit => ({ kind: 'removal', path: textOf(path) })),
    ...written.map(([path, stats]) => editOf(textOf(path), bytesOf(folder, path), stats)),
  ];
}

function isSameKind(stats: BigIntStats, other: BigIntStats | undefined): boolean {
  return stats.isDirectory() === other?.isDirectory();
}

/** A process can set a file's modification time back, but not its change time. */
function isUntouched({ ctimeNs, ino, mode, size }: BigIntStats, earlier: BigIntStats | undefined): boolean {
  return ctimeNs === earlier?.ctimeNs && ino === earlier.ino && mode === earlier.mode && size === earlier.size;
}

function editOf(path: string, source: Buffer, stats: BigIntStats): Edit {
  if (stats.isSymbolicLink()) return { kind: 'link', path, target: readlinkSync(source) };
  // Reading a pipe would wait for ever. It comes back as an empty file, so that its path is still seen.
  const base64 = stats.isFile() ? readFileSync(source, 'base64') : '';
  return { kind: 'file', path, base64, isExecutable: (stats.mode & OWNER_MAY_EXECUTE) !== 0n };
}

export interface Mirror {
  start: (copy: Snapshot) => void;
  run: (command: string) => Promise<CommandOutcome>;
  /** A file that a command made and the program then removed is in neither the first copy nor the last. */
  listUnsentRemovals: () => Promise<Edit[]>;
}

/** Keeps a program's copy and the checkout alike, around each command. */
export function createMirror(folder: string, checkout: ProgramCheckout, withheld: readonly string[]): Mirror {
  let mirrored: Snapshot = new Map();
  const isWithheld = ({ path }: Edit): boolean => withheld.some((name) => `${path}/`.startsWith(`${name}/`));
  return {
    start: (copy) => void (mirrored = copy),
    listUnsentRemovals: async () => (await editsSince(mirrored, folder)).filter(({ kind }) => kind === 'removal'),
    async run(command) {
      const sent = await snapshotOf(folder);
      const { edits, ...outcome } = await checkout.run(command, await editsSince(mirrored, folder));
      const received = edits.filter((edit) => !isWithheld(edit));
      for (const edit of received) applyToCopy(folder, edit);
      const now = await snapshotOf(folder);
      // What the program wrote during the command is still to be sent.
      mirrored = new Map([
        ...sent,
        ...[...now].filter(([path]) => !sent.has(path) && received.some((edit) => edit.path === textOf(path))),
      ]);
      return outcome;
    },
  };
}

/** A link could lead the program's own tools out of its folder, so none is made. */
function applyToCopy(folder: string, edit: Edit): void {
  if (edit.kind === 'link') return;
  withhold(folder, edit.path);
  if (edit.kind === 'removal') return;
  const path = join(folder, edit.path);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, edit.base64, { encoding: 'base64', mode: edit.isExecutable ? 0o755 : 0o644 });
}

/** Removes a path. A link on the way to it may lead out of the folder, so that link goes instead. */
export function withhold(folder: string, path: string): void {
  let reached = folder;
  for (const name of path.split('/')) {
    reached = join(reached, name);
    const stats = lstatSync(reached, { throwIfNoEntry: false });
    if (!stats) return;
    if (!stats.isDirectory()) break;
  }
  rmSync(reached, { recursive: true });
}
