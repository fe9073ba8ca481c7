import { type PatchLine, type Section, headerIn, readSections } from './sections.ts';

export interface PatchFile {
  path: string;
  /** The same as `path`, unless the file is renamed or its old header names another. Check both. */
  oldPath: string;
  status: 'added' | 'deleted' | 'modified' | 'renamed';
  isBinary: boolean;
  /** Such as `100644` to `100755`. */
  modeChange?: { from: string; to: string };
  added: PatchLine[];
  removed: PatchLine[];
  /** The file's own section of the patch. Empty for a path that is only another reading of some section's headers. */
  text: string;
}

/**
 * The files that `git apply` or `patch -p1` may touch. Guards rest on this, so where the two would read a patch
 * differently the paths of both readings are listed.
 */
export function parsePatchFiles(patch: string): PatchFile[] {
  const rawLines = patch.split(/(?<=\n)/);
  const lines = rawLines.map((line) => line.replace(/\r?\n$/, ''));
  const { sections, isPlain } = readSections(lines);
  const changes = sections.filter((section) => section.hasBody || pathsAfter(section, 'diff --git') !== undefined);
  const files = changes.flatMap((section, index) => {
    const text = rawLines.slice(section.firstLine, changes[index + 1]?.firstLine).join('');
    return fileOf(section, text) ?? [];
  });

  // In an irregular patch there is no telling where `patch` ends a hunk, so whatever looks like a header counts.
  const headers = isPlain ? sections.flatMap((section) => section.headers) : lines.flatMap((l) => headerIn(l) ?? []);
  const known = new Set(files.flatMap(({ path, oldPath }) => [path, oldPath]));
  for (const section of changes) {
    for (const source of pathsAfter(section, 'copy from') ?? []) if (isPlain && isPureCopy(section)) known.add(source);
  }
  const hasChanges = changes.length > 0 || !isPlain;
  const others = new Set(hasChanges ? headers.flatMap(({ paths }) => paths).filter((path) => !known.has(path)) : []);
  for (const path of others)
    files.push({ path, oldPath: path, status: 'modified', isBinary: false, added: [], removed: [], text: '' });
  return files;
}

function pathsAfter(section: Section, ...keywords: string[]): string[] | undefined {
  return section.headers.find(({ keyword }) => keywords.includes(keyword))?.paths;
}

/** A copy leaves its source alone. */
function isPureCopy(section: Section): boolean {
  const target = pathsAfter(section, 'copy to')?.[0];
  const written = [pathsAfter(section, 'diff --git')?.[0], pathsAfter(section, '+++')?.[0]];
  return target !== undefined && written.every((path) => path === undefined || path === target);
}

function fileOf(section: Section, text: string): PatchFile | undefined {
  const isContextDiff = pathsAfter(section, '+++') === undefined && pathsAfter(section, '***') !== undefined;
  const before = pathsAfter(section, isContextDiff ? '***' : '---');
  const after = pathsAfter(section, isContextDiff ? '---' : '+++');
  const renamedFrom = pathsAfter(section, 'rename from', 'rename old')?.[0];
  const target = pathsAfter(section, 'rename to', 'rename new', 'copy to')?.[0];
  const path = target ?? after?.[0] ?? before?.[0] ?? pathsAfter(section, 'diff --git', 'Index:')?.[0];
  if (path === undefined) return undefined;

  const { isBinary, modeChange, added, removed } = section;
  const file = { path, oldPath: path, isBinary, modeChange, added, removed, text };
  if (renamedFrom !== undefined) return { ...file, oldPath: renamedFrom, status: 'renamed' };
  if (section.mode === 'deleted' || after?.length === 0) return { ...file, status: 'deleted' };
  if (section.mode === 'new' || before?.length === 0 || isPureCopy(section)) return { ...file, status: 'added' };
  return { ...file, oldPath: before?.[0] ?? path, status: 'modified' };
}

export function listPatchPaths(patch: string): string[] {
  return parsePatchFiles(patch).map(({ path }) => path);
}
