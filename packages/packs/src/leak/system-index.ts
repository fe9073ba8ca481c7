// Every task is looked up in `system`, so a long one is indexed to keep the time linear in the pack's size.
import { groupBy } from '@swarph/base';
import { findNumbers } from '@swarph/engine';
import { memoized } from '../structure/read-tasks.ts';
import { type Span, type Text, lineAfter, lineBefore, overlaps, spansOf } from '../structure/text.ts';
import { type AnswerForm, type Spelling, findSpellings } from './spellings.ts';

const SHORTEST_INDEXED = 4000;
const MOST_PLACES = 20;
const MOST_CANDIDATES = 200;

const wordIndexOf = memoized(({ folded }: Text) => groupBy(spansOf(folded), ({ text }) => text));
const numberIndexOf = memoized(({ plain }: Text) =>
  groupBy(
    findNumbers(plain).flatMap(({ start, end, values }) => values.map((value) => ({ start, end, value }))),
    ({ value }) => value,
  ),
);

/** Where a folded phrase appears word for word, before `end`. */
export function findCopies({ folded }: Text, phrase: string, end: number = Infinity): number[] {
  const starts: number[] = [];
  let at = folded.indexOf(phrase);
  while (at >= 0 && at + phrase.length <= end && starts.length < MOST_PLACES) {
    starts.push(at);
    at = folded.indexOf(phrase, at + phrase.length);
  }
  return starts;
}

export function findCopiesInSystem(system: Text, phrase: string): number[] {
  if (system.folded.length < SHORTEST_INDEXED) return findCopies(system, phrase);
  const { offset, places } = rarestWordOf(system, phrase);
  return places
    .slice(0, MOST_CANDIDATES)
    .map(({ start }) => start - offset)
    .filter((start) => start >= 0 && system.folded.startsWith(phrase, start))
    .slice(0, MOST_PLACES);
}

export function findSpellingsInSystem(system: Text, form: AnswerForm): Spelling[] {
  if (system.folded.length < SHORTEST_INDEXED) return findSpellings(system, form).slice(-MOST_PLACES);
  // Room for a phrase with a separator after each letter, and for the word that follows it.
  const reach = form.kind === 'phrase' ? 2 * form.phrase.length + 12 : Infinity;
  const spellings = placesOf(system, form)
    .slice(-MOST_PLACES)
    .flatMap((place) => {
      const from = place.start - Math.min(reach, lineBefore(system.folded, place.start).length);
      const to = place.end + Math.min(reach, lineAfter(system.folded, place.end).length);
      const line = { plain: system.plain.slice(from, to), folded: system.folded.slice(from, to) };
      return findSpellings(line, form)
        .map((found) => ({ ...found, start: from + found.start, end: from + found.end }))
        .filter((found) => form.kind !== 'phrase' || overlaps(found, place));
    });
  return [...new Map(spellings.map((spelling) => [spelling.start, spelling])).values()].slice(-MOST_PLACES);
}

function placesOf(system: Text, form: AnswerForm): Span[] {
  if (form.kind === 'number') return numberIndexOf(system).get(form.value) ?? [];
  if (form.kind === 'list') return rarestWordOf(system, form.members.join(' ')).places;
  return rarestWordOf(system, form.kind === 'letter' ? form.letter.toLowerCase() : form.phrase).places;
}

/** The places of the phrase's word that `system` has least often, and that word's offset in the phrase. */
function rarestWordOf(system: Text, phrase: string): { offset: number; places: Span[] } {
  let rarest: { offset: number; places: Span[] } | undefined;
  for (const { text, start } of spansOf(phrase)) {
    const places = wordIndexOf(system).get(text) ?? [];
    if (!rarest || places.length < rarest.places.length) rarest = { offset: start, places };
  }
  return rarest ?? { offset: 0, places: [] };
}
