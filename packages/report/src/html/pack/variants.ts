// What each row of a board was sent besides the tasks: its system text, and the template around its prompts.
import { groupBy, hashOf, listSome } from '@swarph/base';
import type { BoardRow, Excerpt, RunTexts } from '@swarph/bench';
import { type Blocks, paragraph, preformatted, section } from '../../blocks/blocks.ts';

export interface VariantPart {
  name: string;
  /** Rows with one hash were sent one text. */
  hashOf(row: BoardRow): string | undefined;
  /** Empty for no text, and null where the run did not save it. */
  textOf(row: BoardRow, texts: RunTexts): Excerpt | null;
}

export const VARIANT_PARTS: VariantPart[] = [
  { name: 'System text', hashOf: ({ system_hash }) => system_hash, textOf: systemTextOf },
  {
    name: 'Template',
    hashOf: ({ template_hash }) => template_hash,
    textOf: ({ label, template_hash }, { variants }) => (template_hash ? (variants?.[label]?.template ?? null) : ''),
  },
];

/** An older run saved only the pack's own text, whichever was sent. Its hash tells whether that is the one. */
function systemTextOf({ label, system_hash: hash }: BoardRow, { system, variants }: RunTexts): Excerpt | null {
  const ofPack = system ?? '';
  const isOfPack =
    variants !== undefined || hash === undefined || (typeof ofPack === 'string' && hash === hashOf(ofPack));
  return variants?.[label]?.system ?? (isOfPack ? ofPack : null);
}

export function describeVariantPart(part: VariantPart, row: BoardRow, texts: RunTexts | null): Blocks {
  const text = texts && part.textOf(row, texts);
  if (text === null) return paragraph('This text was not saved with the run.');
  return text === '' ? paragraph('None was used.') : preformatted(text);
}

/** Each text once, with the rows that it was sent to. */
export function describeVariants(board: readonly BoardRow[], texts: RunTexts): Blocks {
  return VARIANT_PARTS.map((part) => {
    const groups = [...groupBy(board, (row) => part.hashOf(row)).values()];
    const isShared = groups.length === 1;
    if (isShared && part.textOf(board[0]!, texts) === '') return null;
    return groups.map((rows) => {
      const labels = rows.map(({ label }) => label);
      const title = isShared ? `${part.name}, used for every prompt` : `${part.name} of ${listSome(labels, 20)}`;
      return section({ title, display: 'closed' }, describeVariantPart(part, rows[0]!, texts));
    });
  });
}
