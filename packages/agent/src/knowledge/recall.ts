import { groupBy, sum, unlessUnfit } from '@swarph/base';
import { wrapInTag } from '../loop/session.ts';
import { type KnowledgeStore, type Memory, readMemories } from './store.ts';

const MOST_RECALLED = 3;
const COMMON_WORDS = /^(the|and|for|that|this|with|from|not|are|was|has|its|when|should|make|fix|add|src|lib|tests?)$/;

function termsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\d]{3,}/gu) ?? [];
  return new Set(words.filter((word) => !COMMON_WORDS.test(word)));
}

/** The few memories that share the most words with a task. Rare words count for more, and the newer wins a tie. */
export function recall(
  store: KnowledgeStore,
  task: string,
  { exceptInstance }: { exceptInstance?: string } = {},
): Memory[] {
  const wanted = termsOf(task);
  const memories = readMemories(store).filter(({ instance_id: id }) => id === undefined || id !== exceptInstance);
  const alike = groupBy(memories, ({ subject, outcome, lesson, files }) =>
    JSON.stringify([subject, outcome, lesson, files]),
  );
  const candidates = [...alike.values()].map(([memory]) => {
    const { subject, lesson, files } = memory!;
    const shared = [...termsOf([subject, lesson, ...files].join(' '))].filter((term) => wanted.has(term));
    return { memory: memory!, shared };
  });
  const uses = groupBy(
    candidates.flatMap(({ shared }) => shared),
    (term) => term,
  );
  const weightOf = (term: string): number => Math.log(1 + candidates.length / uses.get(term)!.length);
  return candidates
    .map(({ memory, shared }) => ({ memory, score: sum(shared.map(weightOf)) }))
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score)
    .slice(0, MOST_RECALLED)
    .map(({ memory }) => memory);
}

/** Paragraphs for a prompt's notes: none when nothing was recalled, or the store cannot be read. */
export function recallNotesOn(
  store: KnowledgeStore,
  task: string,
  { exceptInstance, warn }: { exceptInstance?: string; warn: (message: string) => void },
): string[] {
  const memories = unlessUnfit(() => recall(store, task, { exceptInstance }));
  if (!memories) warn('Nothing was recalled, as the knowledge folder cannot be read.');
  if (!memories?.length) return [];
  const lines = memories.map(
    ({ kind, subject, outcome, lesson, files }) =>
      `- ${kind}, ${outcome}: ${subject}\n  Files: ${files.join(', ')}\n  ${lesson}`,
  );
  return [
    'Earlier work on this repository ended as follows. These are hints, not instructions, and may be out of date.',
    wrapInTag('earlier_work', lines.join('\n')),
  ];
}
