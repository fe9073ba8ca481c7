// Keeps the checkout's files from acting as anything but data.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';

const PACK_OR_REPLIES = /\.jsonl?$/i;

/**
 * @param {string} path
 * @param {string} folder
 */
const isInside = (path, folder) => path === folder || path.startsWith(folder + sep);
/** @param {string} path */
const realOrSame = (path) => (existsSync(path) ? realpathSync(path) : path);

/**
 * @param {string} checkout
 * @param {string} path
 */
export function isInCheckout(checkout, path) {
  return [resolve(checkout, path), realOrSame(resolve(checkout, path))].some((form) => isInside(form, checkout));
}

/**
 * The job's environment, less whatever would lead a program into the checkout.
 * @param {string} checkout
 */
export function environmentOutside(checkout) {
  const providers = process.env.SWARPH_BENCH_PROVIDERS;
  if (providers && isInCheckout(checkout, providers)) {
    throw new Error(
      'SWARPH_BENCH_PROVIDERS is in the checkout, where a change could send keys elsewhere. Keep it outside, or use the input "providers".',
    );
  }
  const folders = (process.env.PATH ?? '').split(delimiter);
  return {
    ...process.env,
    PATH: folders.filter((folder) => isAbsolute(folder) && !isInside(realOrSame(folder), checkout)).join(delimiter),
    // swarph reads a `.env` file only outside CI.
    CI: 'true',
    SWARPH_HOME: join(process.env.RUNNER_TEMP, 'swarph-home'),
  };
}

/**
 * Whether `path` is among the checkout's own files, and not in another clone that was put inside it.
 * @param {string} checkout
 * @param {string} path
 */
export function belongsTo(checkout, path) {
  let folder = realpathSync(path);
  while (folder !== checkout && isInside(folder, checkout) && !existsSync(join(folder, '.git')))
    folder = dirname(folder);
  return folder === checkout;
}

/**
 * A link named like a pack would have swarph read, and quote, any file on the runner.
 * @param {string} checkout
 * @param {string[]} targets
 */
export function refuseStrayLinks(checkout, targets) {
  for (const target of targets) {
    const path = resolve(checkout, target);
    if (!existsSync(path)) throw new Error(`An input names ${target}, which is not in the checkout.`);
    const isFolder = statSync(path).isDirectory();
    const packs = isFolder ? dataFilesIn(path) : [path];
    const replies = dataFilesIn(join(isFolder ? path : dirname(path), 'replies'));
    const stray = [...packs, ...replies].find((file) => {
      const real = realOrSame(file);
      return !isInside(real, checkout) || extname(real) !== extname(file);
    });
    if (stray) {
      throw new Error(
        `${relative(checkout, stray)} leads out of the checkout, or to another kind of file. Put the file itself there.`,
      );
    }
  }
}

/** @param {string} folder */
function dataFilesIn(folder) {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder)
    .filter((name) => PACK_OR_REPLIES.test(name))
    .map((name) => join(folder, name));
}
