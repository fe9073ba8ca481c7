import { groupBy, hashOf, listSome } from '@swarph/base';
import type { BoardRow, Excerpt, RunTexts } from '@swarph/bench';
import { type Blocks, paragraph, preformatted, section } from '../../blocks/blocks.ts';

/** What a row was sent: empty for no text, and null where the run did not save it. */
export function systemTextOf({ system_hash: hash }: BoardRow, texts: RunTexts | null): Excerpt | null {
  if (!texts) return null;
  const ofPack = texts.system ?? '';
  if (hash === undefined || (typeof ofPack === 'string' && hash === hashOf(ofPack))) return ofPack;
  return null;
}

export function describeSystemText(text: Excerpt | null): Blocks {
  if (text === null) return paragraph('This text was not saved with the run.');
  return text === '' ? paragraph('No system text was sent.') : preformatted(text);
}

/** Each text once, with the rows that it was sent to. */
export function describeSystemTexts(board: readonly BoardRow[], texts: RunTexts | null): Blocks {
  const groups = [...groupBy(board, ({ system_hash }) => system_hash).values()];
  return groups.map((rows) => {
    const text = systemTextOf(rows[0]!, texts);
    if (!texts || (groups.length === 1 && text === '')) return null;
    const labels = rows.map(({ label }) => label);
    const title = `System text${groups.length === 1 ? ', sent with every prompt' : ` of ${listSome(labels, 20)}`}`;
    return section({ title, display: 'closed' }, describeSystemText(text));
  });
}
