// The names that a statement must give, and those that it must not.
import { posix } from 'node:path';
import { isSourceFile } from './history.ts';
import type { Change, ChangedFile } from './changed-files.ts';
import { blocksAround, boundBy, codeIn, declaredBy, namesIn } from './outline.ts';
import { findTestBlocks } from './test-blocks.ts';

const IMPORT = /\b(import|require|from|use)\b/;

const addedLines = (files: readonly ChangedFile[]): string[] =>
  files.flatMap(({ lines, added }) => added.map((index) => lines[index] ?? ''));
const matchesIn = (code: string, pattern: RegExp): string[] => code.match(pattern) ?? [];
const sourceOf = (files: readonly ChangedFile[]): ChangedFile[] => files.filter(({ path }) => isSourceFile(path));

/** What the fix defines and the new tests refer to. Those that the repository did not have before cannot be guessed. */
export function listSharedNames({ fix, tests }: Change): string[] {
  const [fixLines, testLines] = [addedLines(sourceOf(fix)), addedLines(sourceOf(tests))];
  const [fixCode, testCode] = [fixLines, testLines].map((lines) => lines.map(codeIn).join('\n')) as [string, string];
  const defined = new Set(fixLines.flatMap((line) => [...declaredBy(line), ...boundBy(line)]));

  const ownVariables = new Set(
    matchesIn(
      testCode,
      /(?<=\b(?:const|let|var|mut|for|as|def|function|fn|func) )\w+|(?<=^\s*)\w+(?=(?:, \w+)* :?= )/gm,
    ),
  );
  const members = matchesIn(testCode, /(?<=\.|::)\w+/g);
  const used = [...namesIn(testCode).filter((name) => !ownVariables.has(name)), ...members];

  // The fix defines an option by reading it.
  const read = new Set(matchesIn(fixCode, /(?<=\.)\w+\b(?!\()/g));
  const options = matchesIn(testCode, /(?<=(?:[{,]|^)\s*)\w+(?=: )/gm).filter((name) => read.has(name));

  const newFiles = new Set(sourceOf(fix).flatMap(({ path, isNew }) => (isNew ? [posix.parse(path).name] : [])));
  const imported = matchesIn(testLines.filter((line) => IMPORT.test(line)).join('\n'), /[\w-]+/g);
  const shared = [
    ...used.filter((name) => defined.has(name)),
    ...options,
    ...imported.filter((name) => newFiles.has(name)),
  ];
  return [...new Set(shared)].filter((name) => name.length > 2);
}

/**
 * The files, functions and types that the fix changes, apart from those that its tests use. A user who meets the bug
 * knows what they called, and only someone who has found the cause knows the rest.
 */
export function listInternalNames({ fix, tests }: Change): string[] {
  const changed = sourceOf(fix).flatMap(({ lines, touched }) =>
    touched
      .flatMap((index) => [index, ...blocksAround(lines, index)])
      .flatMap((index) => declaredBy(lines[index] ?? '')),
  );
  const visible = tests.flatMap((file) => [
    ...addedLines([file]),
    ...findTestBlocks(file).flatMap(({ start, end, isChanged }) => (isChanged ? file.lines.slice(start, end + 1) : [])),
  ]);
  const used = new Set(visible.map(codeIn).flatMap(namesIn));
  const files = sourceOf(fix).flatMap(({ path, isNew }) => (isNew ? [] : [posix.basename(path)]));
  return [...new Set([...changed.filter((name) => name.length > 2 && !used.has(name)), ...files])];
}

/** A name that is an ordinary word, such as `parse`, counts only where it is written as code. */
export function mentions(text: string, name: string): boolean {
  const escaped = name.replace(/[^\w]/g, '\\$&');
  const pattern = /^[a-z]+$/.test(name)
    ? String.raw`(?<=\x60|\w\.|::)${escaped}\b|\b${escaped}(?=[(\x60])`
    : String.raw`(?<!\w)${escaped}(?!\w)`;
  return new RegExp(pattern).test(text);
}
