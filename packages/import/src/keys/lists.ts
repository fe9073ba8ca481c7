import { isRecord, quote } from '@swarph/base';
import { labelOf } from '@swarph/engine';
import { type Diagnostics, RowError } from '../diagnostics.ts';
import type { Draft } from '../drafts.ts';
import { SET_HEADINGS, isAmong } from '../headings.ts';
import { shareOf, textOf, toCell } from '../table.ts';
import { parseList, splitItems } from './answers.ts';
import { areFewAndRepeated } from './labels.ts';
import { isNumber } from './numbers.ts';

const ASKS_FOR_ORDER = /\b(sort|order|rank|arrange|sequence|ordne|trie[rz]|clasifica)|\b(ascending|descending)\b/i;
/** "How do I track my order?" asks for no ranking. */
const PURCHASE = /\b(?:my|your|our|an?|this|(?:do|can) I) (?:\w+ )?order/gi;
const ASKS_FOR_ALL = /\b(list|extract|enumerate|(name|find|give|select|choose) (all|every|both))\b/i;
/** Brackets and signs are not things to put in order. */
const NAME = /[\p{L}\p{N}]/u;
/** OpenAI's evals and Inspect define a list under these headings as answers of which any will do. */
const ANY_OF_HEADINGS = ['ideal', 'target'];
const LIST_TYPES =
  'Pass --type text if any one item is right, --type set if all are wanted, or --type ranking if their order counts.';

/** What is known of the column that holds the keys. */
export interface KeyColumn {
  heading: string;
  /** The file can store a list as a list, so that text in brackets is likely to be just text. */
  storesLists: boolean;
  /** A comma in a key may be a decimal mark. */
  hasDecimalCommas: boolean;
}

/** Settles whether keys of several items are rankings, sets, or answers of which any will do. */
export function resolveLists(drafts: readonly Draft[], column: KeyColumn, diagnostics: Diagnostics): Draft[] {
  const isUntyped = ({ type }: Draft): boolean => type === undefined;
  const areAllLists = shareOf(drafts, ({ key }) => parseList(key)) === 1;
  const parsed = drafts.map((draft): Draft => {
    const list = parseList(draft.key);
    const isQuoted = !column.storesLists && list?.every((item) => typeof item === 'string');
    const isLiteral = draft.type === 'expression' || draft.type === 'json' || list?.length === 0;
    return list && !isLiteral && (areAllLists || isQuoted) ? { ...draft, key: list } : draft;
  });
  const rankings = findRankings(parsed.filter(isUntyped));
  const others = parsed.filter((draft) => isUntyped(draft) && !rankings.has(draft));
  const areSets = isAmong(SET_HEADINGS, column.heading) && others.some(({ key }) => splitItems(key).length > 1);
  if (areSets) diagnostics.note('Read each key as a set of labels, all of which are wanted.');
  else {
    refuseJoinedLabels(others, column, diagnostics);
    checkAlternatives(others, column, diagnostics);
  }

  return diagnostics.mapRows(parsed, (draft): Draft => {
    const ranking = rankings.get(draft);
    if (ranking) return { ...draft, type: 'ranking', key: ranking };
    const type = draft.type ?? (areSets ? 'set' : undefined);
    if (type === 'set') return { ...draft, type, key: splitItems(draft.key) };
    if (type === 'ranking') return { ...draft, key: splitRanking(draft) };
    if (!Array.isArray(draft.key)) return draft;
    if (draft.key.some((item) => typeof item === 'object' && item !== null)) {
      throw new RowError('the key is a list of lists or objects. Name a plainer field with --expected-column.');
    }
    const [key, ...accept] = draft.key.map(toCell).filter((item) => item !== '');
    if (key === undefined) throw new RowError('the list of answers is empty, and a task needs a key.');
    return { ...draft, key, accept: [...accept.map(textOf), ...draft.accept] };
  });
}

/** With no other separator, spaces part the items. */
function splitRanking({ key }: Draft): string[] {
  const items = splitItems(key);
  return items.length === 1 ? items[0]!.split(/\s+/) : items;
}

/** Commas alone prove nothing: "Paris, France" is no ranking. The prompt must ask for an order. */
function findRankings(drafts: readonly Draft[]): Map<Draft, string[]> {
  const lists = drafts.filter(({ key }) => Array.isArray(key) && key.length > 1);
  const doListsAsk = shareOf(lists, ({ prompt }) => ASKS_FOR_ORDER.test(prompt)) > 0.5;
  const ordered = new Set(drafts.filter(ordersPromptItems));
  const isSortingTask = ordered.size * 2 > drafts.length;

  const isRanking = (draft: Draft): boolean => {
    const { key, prompt } = draft;
    if (Array.isArray(key)) return key.length > 1 && doListsAsk && ASKS_FOR_ORDER.test(prompt);
    const items = splitItems(key);
    const areNames = items.every((item) => NAME.test(item));
    // "Settings > Security > Reset" is a menu path, unless the prompt offers those items or asks for an order.
    const isChain = items.length > 2 && areNames && textOf(key).includes(' > ');
    if (isChain && (offersAll(prompt, items) || ASKS_FOR_ORDER.test(prompt.replace(PURCHASE, '')))) return true;
    // In a column of other questions, words or a phrase from the prompt are far likelier a plain answer.
    return ordered.has(draft) && (isSortingTask || (items.length > 1 && !prompt.includes(textOf(key))));
  };
  return new Map(drafts.filter(isRanking).map((draft) => [draft, splitRanking(draft)]));
}

function ordersPromptItems(draft: Draft): boolean {
  const { key, prompt } = draft;
  if (isRecord(key) || !ASKS_FOR_ORDER.test(prompt)) return false;
  const items = splitRanking(draft);
  // `100,200,300` may be either, while `3,5` is far likelier a number.
  if (items.length < (isNumber(key) ? 3 : 2) || new Set(items).size < items.length) return false;
  return offersAll(prompt, items);
}

function offersAll(prompt: string, items: readonly string[]): boolean {
  const offered = prompt.toLowerCase();
  return items.every((item) => NAME.test(item) && offered.includes(item.toLowerCase()));
}

/** `3,10` among the keys `3` and `10` may be two labels, one label, or a number. */
function refuseJoinedLabels(drafts: readonly Draft[], column: KeyColumn, diagnostics: Diagnostics): void {
  const keys = drafts.map(({ key }) => textOf(key));
  const singles = new Set(keys.filter((key) => !/[,;|]/.test(key)).map(labelOf));
  const joined = drafts.filter(({ key }) => typeof key === 'string' && /[,;|]/.test(key));
  const areKnown = ({ key }: Draft): boolean => splitItems(key).every((item) => singles.has(labelOf(item)));
  if (shareOf(joined, areKnown) <= 0.5 || (column.hasDecimalCommas && joined.every(({ key }) => isNumber(key)))) return;
  if (joined.length * 50 < keys.length || !areFewAndRepeated(keys.flatMap((key) => splitItems(key)))) return;
  const { key, row } = joined.find(areKnown)!;
  const other = isNumber(key) ? '--decimal comma if it is a number' : '--type categorical if it is one';
  throw diagnostics.refuse(`the key ${quote(key)} may be several labels. Pass --type set if so, or ${other}.`, row);
}

/** Lists are alternatives if some rows have just one answer or the items are alike, and nothing points to a set. */
function checkAlternatives(drafts: readonly Draft[], { heading }: KeyColumn, diagnostics: Diagnostics): void {
  const lists = drafts
    .filter(({ key }) => Array.isArray(key))
    .map((draft) => ({ ...draft, items: [...new Set(splitItems(draft.key).map(labelOf))] }));
  const several = lists.filter(({ items }) => items.length > 1);
  const [first] = several;
  if (!first) return;
  const areAlike = shareOf(several, ({ items }) => shareAWord(items)) > 0.5;
  const seemWhole =
    several.length === drafts.length ||
    shareOf(several, ({ prompt }) => ASKS_FOR_ALL.test(prompt)) > 0.5 ||
    shareOf(several, ({ items }) => items.every((item) => isNumber(item))) > 0.5 ||
    areFewAndRepeated(lists.flatMap(({ items }) => items));
  if (seemWhole && !areAlike && !isAmong(ANY_OF_HEADINGS, heading)) {
    throw diagnostics.refuse(
      `the key ${quote(first.key)} is a list, which can be read in several ways. ${LIST_TYPES}`,
      first.row,
    );
  }
  diagnostics.note('Read each list as answers of which any one is right. If all are wanted, pass --type set.');
}

function shareAWord(items: readonly string[]): boolean {
  const words = items.flatMap((item) => [...new Set(item.match(/[\p{L}\p{N}]+/gu))]);
  return new Set(words).size < words.length;
}
