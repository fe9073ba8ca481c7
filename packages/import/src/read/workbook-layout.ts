import { MEGABYTE, SwarphError, decodeText, quote, withCommas } from '@swarph/base';
import { unzipSync } from 'fflate';
import { Parser } from 'htmlparser2';

const MAX_UNPACKED_MEGABYTES = 250;
const MAX_CELLS = 20_000_000;
/** Workbooks name these by id alone (ECMA-376, 18.8.30). Of the built-in formats, only they matter here. */
const BUILT_IN_FORMATS: [string, string][] = [
  ['9', '0%'],
  ['10', '0.00%'],
  ['45', 'mm:ss'],
  ['46', '[h]:mm:ss'],
];

type Attributes = Record<string, string | undefined>;

/** What a sheet has beside the values that read-excel-file gives. */
export interface SheetLayout {
  /** The number format of each cell that has one, and its value as stored, by its address. */
  formats: Map<string, { format: string; stored: string }>;
  /** The first and last cell of each merged range. */
  merges: [Position, Position][];
  hiddenRows: Set<number>;
}

/** Both count from 1. */
interface Position {
  row: number;
  column: number;
}

/** Gives the layout of each sheet, by its name. */
export function readLayouts(bytes: Buffer, file: string): Map<string, SheetLayout> {
  const parts = unpack(bytes, file);
  const visit = (
    path: string,
    onElement: (name: string, attributes: Attributes) => void,
    ontext?: (text: string) => void,
  ): void => {
    const onopentag = (name: string, attributes: Attributes): void => onElement(name.replace(/^\w+:/, ''), attributes);
    if (parts[path]) new Parser({ onopentag, ontext }, { xmlMode: true }).end(decodeText(parts[path], file));
  };

  const formatsById = new Map<string | undefined, string | undefined>(BUILT_IN_FORMATS);
  let styles: (string | undefined)[] = [];
  visit('xl/styles.xml', (name, { numFmtId, formatCode }) => {
    if (name === 'numFmt') formatsById.set(numFmtId, formatCode);
    // Named styles come first and use the same element. Cells count from this list.
    if (name === 'cellXfs') styles = [];
    if (name === 'xf') styles.push(formatsById.get(numFmtId));
  });

  const pathsById = new Map<string | undefined, string>();
  visit('xl/_rels/workbook.xml.rels', (_, { Id, Target = '' }) => {
    pathsById.set(Id, Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`);
  });

  const sheets = new Map<string, SheetLayout>();
  visit('xl/workbook.xml', (element, { name = '', 'r:id': id }) => {
    if (element !== 'sheet') return;
    const layout: SheetLayout = { formats: new Map(), merges: [], hiddenRows: new Set() };
    const checkExtent = createExtentCheck(`${file}, sheet ${quote(name)}`);
    let lastCell = '';
    let lastTag = '';
    const onElement = (tag: string, { r: address, s: style, ref = '', hidden }: Attributes): void => {
      lastTag = tag;
      if (tag === 'row' && (hidden === '1' || hidden === 'true')) layout.hiddenRows.add(Number(address));
      if (tag === 'c') lastCell = address ?? '';
      if (tag === 'v' || tag === 'is') checkExtent(lastCell);
      const format = tag === 'c' && styles[Number(style)];
      if (format && address) layout.formats.set(address, { format, stored: '' });
      const [first = '', last = first] = ref.split(':');
      if (tag === 'mergeCell') layout.merges.push([parseAddress(first), parseAddress(last)]);
    };
    visit(pathsById.get(id) ?? '', onElement, (text) => {
      const cell = lastTag === 'v' && layout.formats.get(lastCell);
      if (cell) cell.stored += text;
    });
    sheets.set(name, layout);
  });
  return sheets;
}

function parseAddress(address: string): Position {
  const [, letters = '', row = 0] = /^([A-Z]+)(\d+)$/.exec(address) ?? [];
  const column = letters.split('').reduce((total, letter) => total * 26 + parseInt(letter, 36) - 9, 0);
  return { row: Number(row), column };
}

/** read-excel-file fills the whole rectangle up to the farthest value, so one stray cell could use up the memory. */
function createExtentCheck(sheet: string): (address: string) => void {
  let width = 0;
  return (address) => {
    const { row, column } = parseAddress(address);
    width = Math.max(width, column);
    if (width * row <= MAX_CELLS) return;
    const limit = `the limit of ${withCommas(MAX_CELLS)} cells`;
    throw new SwarphError(`${sheet}: by ${address} it spans more than ${limit}. Clear stray cells, or split it.`);
  };
}

function unpack(bytes: Buffer, file: string): Record<string, Uint8Array> {
  let size = 0;
  return unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size <= MAX_UNPACKED_MEGABYTES * MEGABYTE) return true;
      throw new SwarphError(
        `${file}: unpacked, it is larger than the limit of ${MAX_UNPACKED_MEGABYTES} MB. Split it.`,
      );
    },
  });
}
