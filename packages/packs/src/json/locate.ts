import { type JSONVisitor, visit } from 'jsonc-parser';
import type { JsonPath } from '../finding.ts';
import type { Position } from './parse.ts';

export interface Place {
  path: JsonPath;
  /** An index into the string at `path`. */
  offset?: number;
}

/** A step in the tree of paths that are looked for. */
interface Wanted {
  children: Map<string | number, Wanted>;
  /** Of the field's name, or of the value where it has no name. */
  at?: Position;
  /** Where the value is written, if it is a string. */
  literal?: { at: Position; start: number; length: number };
}

/** Ends the pass before the tasks, if no place is among them. The parser has no other way to stop. */
class AllFound extends Error {}

/** Finds all places in one pass over the text. A path that leads nowhere gives the last step that exists. */
export function locateAll(text: string, places: readonly Place[]): Position[] {
  const root: Wanted = { children: new Map() };
  const chains = places.map(({ path }) => addPath(root, path));
  if (root.children.size > 0) fillIn(text, root);

  const escapesOf = new Map<Wanted, number[]>();
  return chains.map((chain, index) => {
    const target = chain.at(-1) ?? root;
    const offset = places[index]?.offset;
    if (offset === undefined || !target.literal) return chain.findLast(({ at }) => at)?.at ?? { line: 1, column: 1 };
    const { at, start, length } = target.literal;
    const widths = escapesOf.get(target) ?? writtenOffsets(text.slice(start, start + length));
    escapesOf.set(target, widths);
    return { line: at.line, column: at.column + (widths[offset] ?? 0) };
  });
}

function addPath(root: Wanted, path: JsonPath): Wanted[] {
  let node = root;
  return path.map((step) => {
    const child = node.children.get(step) ?? { children: new Map() };
    node.children.set(step, child);
    node = child;
    return child;
  });
}

function fillIn(text: string, root: Wanted): void {
  /** The open containers; `next` is the field being read, or the index of a list's next member. */
  const open: { node: Wanted | undefined; next: string | number }[] = [];
  const startValue = (line: number, character: number): Wanted | undefined => {
    const parent = open.at(-1);
    if (!parent) return root;
    const node = parent.node?.children.get(parent.next);
    if (typeof parent.next === 'number') {
      parent.next += 1;
      if (node) node.at = { line: line + 1, column: character + 1 };
    }
    return node;
  };

  const visitor: JSONVisitor = {
    onObjectBegin: (_start, _length, line, character) =>
      void open.push({ node: startValue(line, character), next: '' }),
    onArrayBegin: (_start, _length, line, character) => void open.push({ node: startValue(line, character), next: 0 }),
    onObjectEnd: () => void open.pop(),
    onArrayEnd: () => void open.pop(),
    onObjectProperty(key, _start, _length, line, character) {
      const parent = open.at(-1);
      if (open.length === 1 && [...root.children.values()].every(({ at }) => at) && !root.children.has(key))
        throw new AllFound();
      if (parent) parent.next = key;
      const node = parent?.node?.children.get(key);
      if (node) node.at = { line: line + 1, column: character + 1 };
    },
    onLiteralValue(value, start, length, line, character) {
      const node = startValue(line, character);
      if (node && typeof value === 'string')
        node.literal = { at: { line: line + 1, column: character + 1 }, start, length };
    },
  };
  try {
    visit(text, visitor);
  } catch (error) {
    if (!(error instanceof AllFound)) throw error;
  }
}

/** For each character of a string, how far into its quoted, escaped form it is written. */
function writtenOffsets(literal: string): number[] {
  const offsets: number[] = [];
  for (let index = 1; index < literal.length;) {
    offsets.push(index);
    if (literal[index] !== '\\') index += 1;
    else index += literal[index + 1] === 'u' ? 6 : 2;
  }
  return offsets;
}
