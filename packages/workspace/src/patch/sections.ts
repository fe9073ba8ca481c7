import { type Header, readHeader } from './header-paths.ts';

export interface PatchLine {
  /** An added line counts in the new file, and a removed one in the old. It is 0 outside a unified hunk. */
  line: number;
  text: string;
}

/** The part of a patch that concerns one file. */
export interface Section {
  firstLine: number;
  headers: Header[];
  mode?: 'new' | 'deleted';
  modeChange?: { from: string; to: string };
  isBinary: boolean;
  hasBody: boolean;
  added: PatchLine[];
  removed: PatchLine[];
}

export interface Sections {
  sections: Section[];
  /** Only well-formed unified hunks, on whose extent `git apply` and `patch` agree. */
  isPlain: boolean;
}

const UNIFIED_HUNK = /^([ \tX]*)@@ -(\d+)(?:,(\d+))? ?\+(\d+)(?:,(\d+))? ?@/;
/** The start of any hunk that `patch` knows: unified, context, normal or an ed script. */
const ANY_HUNK = /^[ \tX]*(?:- )*(@@ -|\*{8}|(\d[\d,]*)?([acdi][\d, ]*|s\/\.\/\/)$)/;
const CONTEXT_RANGE = /^[ \tX]*(\*\*\*|---) \d+(,\d+)?( \*+| -+)?$/;

/** A line's header, unless it only looks like one. */
export const headerIn = (line: string): Header | undefined => (CONTEXT_RANGE.test(line) ? undefined : readHeader(line));

/** `lines` have no line ends. */
export function readSections(lines: readonly string[]): Sections {
  const sections: Section[] = [];
  let isPlain = true;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const header = headerIn(line);
    let section = sections.at(-1);
    if (header) {
      if (!section || startsAnother(section, header)) {
        section = { firstLine: at, headers: [], isBinary: false, hasBody: false, added: [], removed: [] };
        sections.push(section);
      }
      section.headers.push(header);
    } else if (section && UNIFIED_HUNK.test(line)) {
      const hunk = readHunk(lines, at, section);
      section.hasBody = true;
      isPlain &&= hunk.isPlain;
      at = hunk.lastLine;
    } else if (ANY_HUNK.test(line)) {
      if (section) section.hasBody = true;
      isPlain = false;
    } else if (section && !section.hasBody) {
      readGitHeader(line, section);
    } else if (section && !isPlain) {
      readOtherChange(line, section);
    }
  }
  return { sections, isPlain };
}

function readGitHeader(line: string, section: Section): void {
  if (line.startsWith('new file mode ')) section.mode = 'new';
  if (line.startsWith('deleted file mode ')) section.mode = 'deleted';
  if (line.startsWith('old mode ')) section.modeChange = { from: line.slice('old mode '.length), to: '' };
  if (line.startsWith('new mode ') && section.modeChange) section.modeChange.to = line.slice('new mode '.length);
  if (line === 'GIT binary patch' || line.startsWith('Binary files ')) section.isBinary = true;
}

function startsAnother(section: Section, header: Header): boolean {
  if (section.hasBody || header.keyword === 'diff --git') return true;
  return section.headers.some(({ keyword }) => keyword === header.keyword);
}

/** Goes by the hunk's counts, as a removed line `-- x` cannot otherwise be told from a header. */
function readHunk(lines: readonly string[], start: number, section: Section): { lastLine: number; isPlain: boolean } {
  const [, indent = '', oldStart, oldCount = '1', newStart, newCount = '1'] = UNIFIED_HUNK.exec(lines[start]!)!;
  let [oldLeft, newLeft] = [Number(oldCount), Number(newCount)];
  const oldEnd = Number(oldStart) + oldLeft;
  const newEnd = Number(newStart) + newLeft;
  let at = start;
  while ((oldLeft > 0 || newLeft > 0) && at + 1 < lines.length) {
    const line = lines[at + 1]!.slice(indent.length);
    const sign = line[0] ?? ' ';
    if (!' +-\\\t'.includes(sign)) break;
    at++;
    if (sign === '\\') continue;
    if (sign === '+') section.added.push({ line: newEnd - newLeft, text: line.slice(1) });
    if (sign === '-') section.removed.push({ line: oldEnd - oldLeft, text: line.slice(1) });
    if (sign !== '+') oldLeft--;
    if (sign !== '-') newLeft--;
  }
  return { lastLine: at, isPlain: indent === '' && oldLeft === 0 && newLeft === 0 };
}

/** Context and normal diffs. Their lines are not numbered here, and `!` lines count as added on either side. */
function readOtherChange(line: string, section: Section): void {
  const [, sign, text = ''] = /^[ \tX]*([-+!<>]) ?(.*)/s.exec(line) ?? [];
  if (sign === undefined || CONTEXT_RANGE.test(line) || line === '---') return;
  if ('-<'.includes(sign)) section.removed.push({ line: 0, text });
  else section.added.push({ line: 0, text });
}
