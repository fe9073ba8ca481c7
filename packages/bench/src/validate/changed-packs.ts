import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'node:path';
import { MEGABYTE, SwarphError, fileError, isFolder, isRecord, messageOf, quote, unlessUnfit } from '@swarph/base';
import { type PackFile, isDataUrl, parsePackText, readPackFile, repliesPathOf, validPackIn } from '@swarph/packs';
import { git } from '@swarph/workspace';
import { takeFingerprint } from '../run/open-pack.ts';

const TREE_ENTRY = /^\d+ blob (\w+)\t(.+)$/s;
const PACK_NAME = /^[^.].*\.json$/is;
const SHA1_LENGTH = 40;
/** A larger file is not read to compare it, and counts as changed. */
const MOST_BYTES = 256 * MEGABYTE;

/** Git's id for the content of each file, by path. */
type Tree = Map<string, string>;

interface Changes {
  changed: string[];
  unchanged: number;
  deleted: string[];
  edits: PackEdits[];
}

/** The ids of the tasks that a change touches in one pack. */
export interface PackEdits {
  file: string;
  added: string[];
  removed: string[];
  keys_changed: string[];
  prompts_changed: string[];
}

/**
 * The packs whose file or replies differ from those at the merge base with `ref`. Bytes on disk are compared, not
 * git's index, so uncommitted, ignored and renamed files need no cases of their own.
 */
export async function changedPacks(
  { files, folders, replies }: { files: readonly string[]; folders: readonly string[]; replies?: string },
  ref: string,
): Promise<Changes> {
  const before: Tree = new Map();
  // A pack in a folder that does not exist counts as changed, so that its gates report it.
  for (const folder of new Set(files.map(dirname).filter(isFolder))) {
    for (const [path, id] of await treeAt(ref, folder)) before.set(path, id);
  }
  const registries = new Set(folders.map((folder) => join(folder, '.')));
  const named = new Set(files.map(normalize));
  const isAskedFor = (path: string): boolean =>
    named.has(path) || (registries.has(dirname(path)) && PACK_NAME.test(basename(path)));
  const deleted = new Set([...before.keys()].filter((path) => isAskedFor(path) && !isThere(path)));

  const hasNewReplies = replies !== undefined && (await isNew(replies, ref));
  const present = files.filter((file) => !deleted.has(normalize(file)));
  const changed = present.filter(
    (file) =>
      hasNewReplies ||
      !existsSync(file) ||
      differs(file, before) ||
      differs(repliesPathOf(file), before) ||
      namesImageFiles(file),
  );
  const edits = await Promise.all(changed.map((file) => listEdits(file, before.get(normalize(file)))));
  return { changed, unchanged: present.length - changed.length, deleted: [...deleted], edits: edits.flat() };
}

/** An image may have changed while its pack has not. */
function namesImageFiles(file: string): boolean {
  const value = unlessUnfit(() => readPackFile(file).value);
  const tasks: unknown[] = isRecord(value) && Array.isArray(value.tasks) ? value.tasks : [];
  const images = tasks.flatMap((task) => (isRecord(task) && task.images) || []);
  return images.some((image) => typeof image === 'string' && !isDataUrl(image));
}

/** Empty where either version is no valid pack: the gates say why. */
async function listEdits(file: string, blob: string | undefined): Promise<PackEdits[]> {
  const fingerprintsOf = (source: PackFile) =>
    new Map(validPackIn(source).tasks.map((task) => [task.id, takeFingerprint(task)]));
  try {
    const now = fingerprintsOf(readPackFile(file));
    const text = blob && (await git(['cat-file', 'blob', blob], { cwd: dirname(file) }));
    const then: typeof now = text ? fingerprintsOf(parsePackText(text.replace(/^\ufeff/, ''), file)) : new Map();
    const edited = (part: 'key' | 'question'): string[] =>
      [...now.values()].filter((task) => (then.get(task.id) ?? task)[part] !== task[part]).map(({ id }) => id);
    const [added, removed] = [
      [...now.keys()].filter((id) => !then.has(id)),
      [...then.keys()].filter((id) => !now.has(id)),
    ];
    return [{ file, added, removed, keys_changed: edited('key'), prompts_changed: edited('question') }];
  } catch (error) {
    if (error instanceof SwarphError) return [];
    throw error;
  }
}

/** The files of a folder and of its `replies`, as they were at the merge base. */
async function treeAt(ref: string, cwd: string): Promise<Tree> {
  const listing = await git(['ls-tree', '-z', await mergeBase(ref, cwd), './', 'replies/'], { cwd });
  const entries = listing.split('\0').map((entry) => TREE_ENTRY.exec(entry) ?? []);
  return new Map(entries.flatMap(([, id, name]) => (id && name ? [[join(cwd, name), id]] : [])));
}

/** A file that git knows nothing of, as one outside any repository, is new. */
async function isNew(file: string, ref: string): Promise<boolean> {
  try {
    return !existsSync(file) || differs(file, await treeAt(ref, dirname(file)));
  } catch (error) {
    if (error instanceof SwarphError) return true;
    throw error;
  }
}

/** A link that leads nowhere is still there. */
const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

function differs(file: string, before: Tree): boolean {
  const id = before.get(normalize(file));
  if (!existsSync(file)) return id !== undefined;
  const stats = lstatSync(file);
  // What a link leads to may have changed, though the link has not.
  if (id === undefined || !stats.isFile() || stats.size > MOST_BYTES) return true;
  try {
    const bytes = readFileSync(file);
    return !hasId(bytes, id) && !hasId(withoutCarriageReturns(bytes), id);
  } catch (error) {
    throw fileError('read', file, error);
  }
}

function hasId(bytes: Buffer, id: string): boolean {
  const hash = createHash(id.length === SHA1_LENGTH ? 'sha1' : 'sha256');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === id;
}

/** Git may have added them when it checked the file out. */
function withoutCarriageReturns(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

const FETCH_IT_ALL = 'Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.';

/** The commit at which HEAD left `ref`, in the repository that holds `cwd`. */
async function mergeBase(ref: string, cwd: string): Promise<string> {
  const ask = async (...args: string[]): Promise<string> => (await git(args, { cwd })).trim();
  const refuse = (fault: string, cause: unknown): never => {
    throw new SwarphError(`--changed-since: ${fault}`, { cause });
  };

  const shallow = await ask('rev-parse', '--is-shallow-repository').catch((error) => refuse(messageOf(error), error));
  const lacks = (what: string, advice: string) => (error: unknown) =>
    refuse(
      shallow === 'true' ? `this shallow clone has no ${what}. ${FETCH_IT_ALL}` : `there is no ${what}. ${advice}`,
      error,
    );
  const commit = await ask('rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`).catch(
    lacks(`commit called ${quote(ref)}`, 'Check the name, or fetch it.'),
  );
  return ask('merge-base', commit, 'HEAD').catch(
    lacks(`history in common between HEAD and ${quote(ref)}`, 'Name the branch that this one came from.'),
  );
}
