import { COMMENT, type ChangedFile, type Line, type Warning } from './change.ts';
import type { Tree } from './tree.ts';

const BLOCK_LINES = 8;
/** Each costs a search of the repository. */
const MOST_PROBES = 20;
const MOST_FILES_PER_PROBE = 5;
const IMPORT = /^\s*(import|from|use|using|#include)\s/;

interface Block {
  file: string;
  line: number;
  lastLine: number;
  text: string;
}

const isCode = ({ text }: Line): boolean => /\w\w/.test(text) && !COMMENT.test(text) && !IMPORT.test(text);

/** Every run of so many lines of code, whatever its spacing, comments and blank lines. */
function blocksOf(file: string, lines: readonly Line[]): Block[] {
  const code = lines.flatMap((line, index) =>
    isCode(line) ? { line: line.line, run: line.line - index, text: line.text.replace(/\s/g, '') } : [],
  );
  return code.flatMap((first, index) => {
    const texts = code.slice(index, index + BLOCK_LINES).map(({ text }) => text);
    const last = code[index + BLOCK_LINES - 1];
    if (last?.run !== first.run || new Set(texts).size < BLOCK_LINES - 2) return [];
    return { file, line: first.line, lastLine: last.line, text: texts.join('\n') };
  });
}

/** The blocks of the files that share a long line with the added code. */
async function blocksNearby(files: readonly ChangedFile[], tree: Tree): Promise<Block[]> {
  const probes = files.flatMap(({ path, added }) => {
    const starts = blocksOf(path, added).filter((_, index) => index % BLOCK_LINES === 0);
    return starts.slice(0, MOST_PROBES).map(({ line, lastLine }) => {
      const texts = added
        .filter((at) => at.line >= line && at.line <= lastLine && isCode(at))
        .map(({ text }) => text.trim());
      return texts.reduce((longest, text) => (text.length > longest.length ? text : longest));
    });
  });
  const paths = new Set<string>();
  for (const probe of probes.slice(0, MOST_PROBES)) {
    for (const path of (await tree.filesWith(probe)).slice(0, MOST_FILES_PER_PROBE)) paths.add(path);
  }
  const blocks: Block[][] = [];
  for (const path of paths) {
    const lines = (await tree.read(path)).split('\n').map((text, index) => ({ line: index + 1, text }));
    blocks.push(blocksOf(path, lines));
  }
  return blocks.flat();
}

export async function duplicatesGate(files: readonly ChangedFile[], tree: Tree | undefined): Promise<Warning[]> {
  const sources = files.filter(({ kind }) => kind === 'source');
  const added = sources.flatMap(({ path, added: lines }) => blocksOf(path, lines));
  const placeOf = ({ file, line }: Block): string => `${file}:${line}`;
  const isAdded = new Set(added.map(placeOf));
  const existing = tree ? (await blocksNearby(sources, tree)).filter((block) => !isAdded.has(placeOf(block))) : [];

  const originals = new Map(existing.map((block) => [block.text, block]));
  const warnings: Warning[] = [];
  let lastCopy: Block | undefined;
  for (const block of added) {
    const original = originals.get(block.text);
    if (!original) originals.set(block.text, block);
    if (!original || overlaps(original, block)) continue;
    if (!lastCopy || !overlaps(lastCopy, block)) {
      const message = `${BLOCK_LINES} or more lines repeat those at ${placeOf(original)}.`;
      warnings.push({ rule: 'duplicates/block', message, file: block.file, line: block.line });
    }
    lastCopy = block;
  }
  return warnings;
}

function overlaps(one: Block, other: Block): boolean {
  return one.file === other.file && one.line <= other.lastLine && other.line <= one.lastLine;
}
