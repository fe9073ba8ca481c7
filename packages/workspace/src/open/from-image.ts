import { copyFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Source, resolveCommit } from '../checkout/repository.ts';
import { removeFolder, statInside } from '../host/folders.ts';
import { tryGit } from '../host/git.ts';
import type { Image } from '../sandboxes/driver.ts';

export interface ImageCheckout {
  /** The image's own repository, if it has the commit. */
  source?: Source;
  /** Its files are the commit's, apart from what the image's build did to them. */
  isAtCommit: boolean;
  /** Tells git which of the files belong to the image's commit. */
  copyIndex(to: string): void;
}

/** The official images commit their build's edits, such as those to `tox.ini`, under this subject. */
const BUILD_COMMIT = 'SWE-bench';

/** Copies an image's `/testbed` to `tree`, and moves its `.git`, which may hold later commits, to `aside`. */
export async function unpackImage(
  image: Image,
  tree: string,
  aside: string,
  name: string,
): Promise<ImageCheckout | undefined> {
  if (!(await image.copyTestbed(tree))) return undefined;
  if (!statInside(tree, '.git')?.isDirectory()) {
    rmSync(join(tree, '.git'), { force: true });
    return undefined;
  }
  renameSync(join(tree, '.git'), aside);
  await removeFolder(join(aside, 'config'));
  writeFileSync(join(aside, 'config'), '[core]\n\tbare = true\n');

  const commit = await resolveCommit(aside, name);
  const { stdout } = await tryGit(['log', '-1', '--format=%H%n%P%n%s'], { cwd: aside });
  const [head, parents, subject] = stdout.toString().split('\n');
  return {
    source: commit ? { path: aside, commit } : undefined,
    isAtCommit: commit !== undefined && (head === commit || (parents === commit && subject === BUILD_COMMIT)),
    copyIndex(to) {
      if (statInside(aside, 'index')?.isFile()) copyFileSync(join(aside, 'index'), to);
    },
  };
}
