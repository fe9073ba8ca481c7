import type { Finding } from '@swarph/base';
import type { PatchFile } from '@swarph/workspace';
import { isTestPath } from '../test-paths.ts';
import type { Tree } from './tree.ts';

export type FileKind = 'source' | 'test' | 'prose' | 'data' | 'generated';
export type Line = PatchFile['added'][number];

export interface ChangedFile extends Omit<PatchFile, 'removed'> {
  kind: FileKind;
  /** It has or had a test's name, but the product imports it. */
  isProductCode: boolean;
  removed: string[];
  /** Added lines that the patch did not merely move or indent. */
  fresh: Line[];
  /** The unchanged lines that the patch shows. */
  context: string[];
}

/** A pattern that matched. Its gate is the first part of its rule. */
export type Warning = Omit<Finding, 'gate' | 'severity'>;

export type StaticGate = (files: readonly ChangedFile[], tree: Tree | undefined) => Warning[] | Promise<Warning[]>;

/** A rule that one line can break. */
export interface LineRule {
  rule: string;
  kinds: readonly FileKind[];
  pattern: RegExp;
  unless?: RegExp;
  message: string;
}

/** Bounds the time of every pattern. Longer lines are data or minified code. */
const LONGEST_LINE = 1000;
const GENERATED = /(^|\/)(node_modules|vendor|third_party|dist)\/|[.-]lock(\.json|\.yaml)?$|\.(min\.\w+|map|sum|svg)$/;
const PROSE = /\.(mdx?|markdown|rst|txt|adoc)$|(^|\/)(README|CHANGELOG|CHANGES|LICENSE|NOTICE)$/i;
const DATA = /\.(jsonl?|ya?ml|toml|ini|cfg|conf|xml|[ct]sv|properties|snap|po)$|(^|\/)(\.[^/]+|Dockerfile[^/]*)$/i;
export const COMMENT: RegExp = /^\s*(#(?![[!])|\/\/|\/\*|\*\s|<!--|>>>)/;

export function classifyFile(path: string): FileKind {
  if (GENERATED.test(path)) return 'generated';
  if (PROSE.test(path)) return 'prose';
  if (DATA.test(path)) return 'data';
  return isTestPath(path) ? 'test' : 'source';
}

export function readChange(files: readonly PatchFile[], productCode: ReadonlySet<string>): ChangedFile[] {
  const cut = (text: string): string => text.slice(0, LONGEST_LINE).trimEnd();
  const removed = new Set(files.flatMap((file) => file.removed.map(({ text }) => cut(text).trim())));
  return files.map((file) => {
    const added = file.added.map(({ line, text }) => ({ line, text: cut(text) }));
    const kind = classifyFile(file.path);
    const isProductCode = productCode.has(file.path);
    return {
      ...file,
      kind: kind === 'test' && isProductCode ? 'source' : kind,
      isProductCode,
      added,
      removed: file.removed.map(({ text }) => cut(text)),
      fresh: added.filter(({ text }) => !removed.has(text.trim())),
      context: file.text.split('\n').flatMap((line) => (line.startsWith(' ') ? cut(line.slice(1)) : [])),
    };
  });
}

/** Messages never quote the line, which may hold a secret. */
export function lineWarnings(files: readonly ChangedFile[], rules: readonly LineRule[]): Warning[] {
  return rules.flatMap(({ rule, kinds, pattern, unless, message }) =>
    files
      .filter(({ kind }) => kinds.includes(kind))
      .flatMap(({ path, fresh }) =>
        fresh
          .filter(({ text }) => pattern.test(text) && !unless?.test(text))
          .map(({ line }) => ({ rule, message, file: path, line })),
      ),
  );
}

/** The fresh lines at which a pattern of several lines starts. It sees added lines only, without their indentation. */
export function linesStarting({ added, fresh }: ChangedFile, pattern: RegExp): Line[] {
  const isFresh = new Set(fresh);
  return added.filter((first, index) => {
    const run = added.slice(index, index + 5).filter(({ line }, offset) => line === first.line + offset);
    return run.some((line) => isFresh.has(line)) && pattern.test(run.map(({ text }) => `${text.trim()}\n`).join(''));
  });
}
