import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isRecord } from '@swarph/base';
import { wordsIn } from '../headings.ts';
import { parseList } from '../keys/answers.ts';
import { type Cell, type Table, shareOf, textOf, valuesIn } from '../table.ts';
import { hasImageEnding, isEmbedded } from './image-files.ts';

const IMAGE_HEADING =
  /^(?:image|img|picture|photo|figure|screenshot)s?(?: ?\d+| (?:path|url|file|file ?name|name)s?)?$/;
/** Such an image shows the answer. */
const ANSWER_HEADING = /answer|solution|explanation|rationale|target|output|label|mask/;

/** The paths, URLs or contents that a cell gives, alone or in a list. */
export function listImages(cell: Cell): string[] {
  const items = typeof cell === 'string' && !cell.startsWith('[') ? [cell] : (parseList(cell) ?? [cell]);
  return items.map((item) => textOf(isRecord(item) ? (item.src ?? item.url ?? item.path) : item)).filter(Boolean);
}

/** The columns that hold images, told by their cells. A name counts only under an image's heading, or if the file exists. */
export function findImageColumns(table: Table, taken: readonly number[]): number[] {
  const { headings, folder } = table;
  const mostly = (column: number, passes: (source: string) => boolean): boolean =>
    shareOf(valuesIn(table, column).flatMap(listImages), passes) > 0.5;
  const exists = (source: string): boolean =>
    folder !== undefined && hasImageEnding(source) && existsSync(resolve(folder, source));
  const free = [...headings.keys()].filter(
    (column) => !taken.includes(column) && !ANSWER_HEADING.test(wordsIn(headings[column]!)),
  );
  const isNamedAsImage = (column: number): boolean =>
    IMAGE_HEADING.test(wordsIn(headings[column]!)) &&
    mostly(column, (source) => hasImageEnding(source) || /^https?:/.test(source));
  // A dataset often gives the same image twice: embedded, and by the name or address that it once had.
  const kinds = [
    (column: number) => mostly(column, isEmbedded),
    (column: number) => mostly(column, exists),
    isNamedAsImage,
  ];
  return kinds.map((isOfKind) => free.filter(isOfKind)).find((columns) => columns.length > 0) ?? [];
}

/** Whether a column states the key in most rows, as a caption or a transcript of the image does. */
export function givesKeyAway(table: Table, column: number, expected: number): boolean {
  const spaced = (cell: Cell | undefined): string =>
    ` ${textOf(cell)
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `;
  const filled = table.rows.filter(({ cells }) => cells[column]);
  return (
    shareOf(filled, ({ cells }) =>
      [cells[expected]].flat().some((key) => spaced(cells[column]).includes(spaced(key as Cell))),
    ) > 0.5
  );
}
