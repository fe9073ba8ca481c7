// A file that is named or placed like a test is product code if the product imports it.
import { posix } from 'node:path';
import { groupBy } from '@swarph/base';
import type { PatchFile } from '@swarph/workspace';
import { classifyFile } from './static/change.ts';
import type { Tree } from './static/tree.ts';
import { declaresTests, isRunnerConfig, isTestPath } from './test-paths.ts';

export interface SourceLine {
  path: string;
  text: string;
}

/** These often import the tests' helpers, and are not the product. */
const TOOLING =
  /(^|\/)(scripts?|tools|tooling|bench(marks?)?|examples?|docs?|\.[^/]+)\/|\.(config|conf|setup|stories|bench)\.\w+$|(^|\/)(setup|run_?tests?)\.py$/;
/** Every line with an import has one of these. */
const IMPORT_WORDS = 'import|require|include|from ';
const COMMENT = /^\s*(\/\/|\/?\*|#(?!\s*include))/;
/** `from './a'`, `require('./a')`, `import('./a')`, `require_relative 'a'` and `#include "a.h"`. */
const QUOTED_IMPORT = /\b(from|import|require|require_relative|include)\s*\(?\s*["']([^"']+)["']/g;
const PYTHON_IMPORT = /^\s*(?:from\s+([\w.]+)\s+)?import\s+([^#]+)/;
/** How a bundler or a package names its own source folder. */
const ALIAS = /^([@~]\/|#)/;
const EXTENSION = /\.([cm]?[jt]sx?|json|pyi?|rb|lua|cr|h|hpp)$/;

const moduleOf = (path: string): string => path.replace(EXTENSION, '').replace(/\/(index|__init__)$/, '');
const mayBeProduct = (path: string): boolean =>
  ['source', 'test'].includes(classifyFile(path)) && !isRunnerConfig(path) && !TOOLING.test(path);
const textOf = (lines: readonly { text: string }[]): string => lines.map(({ text }) => text).join('\n');

/**
 * Of a patch's files that look like tests, those that are product code. `tree` has the patch applied.
 * A file that existed is judged by the imports that existed, so that a new import cannot unprotect a test.
 */
export async function findProductCode(tree: Tree, patch: readonly PatchFile[]): Promise<Set<string>> {
  const product = new Set<string>();
  const existing = patch.filter(({ status, oldPath }) => status !== 'added' && isTestPath(oldPath));
  let isImported: ImportCheck | undefined;
  for (const { path, oldPath, removed } of existing) {
    if (declaresTests(`${textOf(removed)}\n${await tree.read(path)}`)) continue;
    isImported ??= createImportCheck(await readImportsBefore(tree, patch), isTestPath);
    if (isImported(oldPath)) product.add(path);
  }
  const added = findNewProductCode(patch, (path) => isTestPath(path) && !product.has(path));
  return new Set([...product, ...added]);
}

/** Of all the files in a tree that look like tests, those that are product code. */
export async function listProductCode(tree: Tree): Promise<Set<string>> {
  const isImported = createImportCheck(await tree.linesMatching(IMPORT_WORDS), isTestPath);
  const product = new Set<string>();
  for (const path of (await tree.paths()).filter(isTestPath).filter(isImported)) {
    if (!declaresTests(await tree.read(path))) product.add(path);
  }
  return product;
}

/** Of the new files that `isDoubtful` names, those that the patch imports into the product. */
export function findNewProductCode(patch: readonly PatchFile[], isDoubtful: (path: string) => boolean): Set<string> {
  const candidates = patch.filter(
    ({ path, status, added }) => status === 'added' && isDoubtful(path) && !declaresTests(textOf(added)),
  );
  if (candidates.length === 0) return new Set();
  const lines = patch.flatMap(({ path, added }) => added.map(({ text }) => ({ path, text })));
  return new Set(candidates.map(({ path }) => path).filter(createImportCheck(lines, isDoubtful)));
}

type ImportCheck = (path: string) => boolean;

/** Tells whether the product imports a file: directly, or through other files that `isDoubtful` names. */
export function createImportCheck(lines: readonly SourceLine[], isDoubtful: (path: string) => boolean): ImportCheck {
  const imports = lines.flatMap((line) => modulesIn(line).map((module) => ({ importer: line.path, module })));
  const byName = groupBy(imports, ({ module }) => posix.basename(module));
  return (target) => {
    const reached = new Set([target]);
    for (const path of reached) {
      const own = `/${moduleOf(path)}`;
      for (const { importer, module } of byName.get(posix.basename(own)) ?? []) {
        if (module.startsWith('/') ? module !== own : !own.endsWith(`/${module}`)) continue;
        if (isDoubtful(importer)) reached.add(importer);
        else if (mayBeProduct(importer)) return true;
      }
    }
    return false;
  };
}

/** A module that starts with a slash is a path from the root. Any other may lie under any source folder. */
function modulesIn({ path, text }: SourceLine): string[] {
  if (COMMENT.test(text)) return [];
  const beside = (name: string): string => posix.join('/', posix.dirname(path), name);
  // A single word is more often a library than some folder's file of that name.
  const fromSourceFolder = (name: string): string => (name.includes('/') ? name : `/${name}`);

  if (/\.pyi?$/.test(path)) {
    const [, from = '', names = ''] = PYTHON_IMPORT.exec(text) ?? [];
    const dots = /^\.*/.exec(from)![0].length;
    const parent = from.slice(dots).replaceAll('.', '/');
    const children = names.split(',').flatMap((name) => /[\w.]+/.exec(name)?.[0].replaceAll('.', '/') ?? []);
    const modules = [...(parent ? [parent] : []), ...children.map((child) => posix.join(parent, child))];
    return modules.map((module) => (dots > 0 ? beside('../'.repeat(dots - 1) + module) : fromSourceFolder(module)));
  }
  return [...text.matchAll(QUOTED_IMPORT)].map(([, keyword, name = '']) => {
    const isRelative = name.startsWith('.') || keyword === 'require_relative';
    return moduleOf(isRelative ? beside(name) : fromSourceFolder(name.replace(ALIAS, '')));
  });
}

async function readImportsBefore(tree: Tree, patch: readonly PatchFile[]): Promise<SourceLine[]> {
  const added = new Set(patch.flatMap((file) => file.added.map(({ line }) => `${line} ${file.path}`)));
  const kept = (await tree.linesMatching(IMPORT_WORDS)).filter(({ line, path }) => !added.has(`${line} ${path}`));
  return [...kept, ...patch.flatMap(({ oldPath, removed }) => removed.map(({ text }) => ({ path: oldPath, text })))];
}
