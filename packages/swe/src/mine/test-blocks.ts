// Finds the code of single tests in a test file.
import type { ChangedFile } from './changed-files.ts';
import { endOfBlock } from './outline.ts';

/** `it('title'`, also as `test.only(`, after `.each(rows)`, and after `require('node:test')`. */
const TITLED = /(?:\b(?:it|test)(?:\.\w+)*(?:'\)|\([^'"`]*\))?|^\s*\]\))\(\s*(['"`])((?:\\.|(?!\1)[^\\])+)\1/;
const FUNCTION = /^\s*(?:async )?(?:def|func|fn) (?:\([^)]*\) )?(\w+)/;
const TEST_NAME = /^([Tt]est|Example|Fuzz)/;
const TEST_ATTRIBUTE = /^\s*#\[(\w+::)*\w*test\b/;
/** Where a title that is filled in for each case stops being fixed. */
const PLACEHOLDER = /[$%]/;
const JOINED_TITLE = /['"] \+ /;

export interface TestBlock {
  /** Indexes of its first and last line, with its decorators. */
  start: number;
  end: number;
  isChanged: boolean;
  /** Whether a runner's id is of this test, or of one of its cases. */
  hasId(id: string): boolean;
}

export function findTestBlocks({ lines, touched }: ChangedFile): TestBlock[] {
  const blocks: TestBlock[] = [];
  for (const [index, line] of lines.entries()) {
    const previousEnd = blocks.at(-1)?.end ?? -1;
    const head = index > previousEnd && line.length < 500 ? readHead(lines, index, previousEnd) : undefined;
    if (!head) continue;
    const end = endOfBlock(lines, index);
    blocks.push({ ...head, end, isChanged: touched.some((each) => each >= head.start && each <= end) });
  }
  return blocks;
}

function readHead(
  lines: readonly string[],
  index: number,
  previousEnd: number,
): Pick<TestBlock, 'start' | 'hasId'> | undefined {
  const title = TITLED.exec(lines[index]!)?.[2]?.replace(/\\(.)/g, '$1').trim();
  if (title) {
    const [fixedPart = ''] = title.split(PLACEHOLDER);
    const isFilledIn = fixedPart !== title || JOINED_TITLE.test(lines[index]!);
    // mocha's TAP leaves out each `#` of a title.
    const hasId = (id: string): boolean =>
      id.endsWith(title) ||
      id.endsWith(title.replaceAll('#', '')) ||
      (isFilledIn && fixedPart !== '' && id.includes(fixedPart));
    return { start: index, hasId };
  }
  const name = FUNCTION.exec(lines[index]!)?.[1];
  if (!name) return undefined;
  let start = index;
  while (start - 1 > previousEnd && /\S/.test(lines[start - 1]!) && !/^\s*(class|mod) /.test(lines[start - 1]!))
    start -= 1;
  const isTest = TEST_NAME.test(name) || lines.slice(start, index).some((line) => TEST_ATTRIBUTE.test(line));
  return isTest ? { start, hasId: (id) => new RegExp(`::${name}($|[[/])`).test(id) } : undefined;
}
