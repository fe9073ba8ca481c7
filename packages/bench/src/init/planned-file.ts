import { chmodSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkDestination, fileError, writeFileAtomically } from '@swarph/base';

const OWNER_ONLY = 0o600;

/** `init` plans and checks every file before it writes the first, so that a refusal leaves nothing half done. */
export interface PlannedFile {
  /** From the project's folder. */
  path: string;
  content: string;
  isSecret?: boolean;
}

/** A link is refused at each step of the path, since a cloned repository may hold links to anywhere. */
export function checkPath(folder: string, path: string, mayReplace: boolean | undefined): void {
  if (dirname(path) !== '.') checkPath(folder, dirname(path), true);
  checkDestination(join(folder, path), mayReplace);
}

export async function writePlanned(folder: string, { path, content, isSecret }: PlannedFile): Promise<void> {
  const file = join(folder, path);
  try {
    // An atomic write keeps the mode of the file that it replaces, so the secret is never readable by others.
    if (isSecret) writeFileSync(file, '', { flag: 'a', mode: OWNER_ONLY });
    if (isSecret) chmodSync(file, OWNER_ONLY);
  } catch (error) {
    throw fileError('write', file, error);
  }
  await writeFileAtomically(file, content);
}
