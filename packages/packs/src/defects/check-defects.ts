// Checks that no reply can pass, and checks that a reply passes with no work.
import { quote } from '@swarph/base';
import {
  type Bounds,
  type Check,
  boundsOf,
  checksOf,
  criteriaOf,
  nameOfCheck,
  runCheck,
  scoreReply,
} from '@swarph/engine';
import type { TaskStructure } from '../structure/read-tasks.ts';
import type { Hit, Rule } from '../structure/rule.ts';

const ASKS_FOR_TERMS = 'Tell the customer how long returns stay open.';
/** A pattern with any of these may match a text alone and not inside a longer one. */
const LOOKS_AROUND = /[$^]|\\[bB]|\(\?<?[=!]/;
/** Checks are compared in pairs, so a longer list is compared in part. */
const MOST_COMPARED = 200;

export const contradictoryChecks: Rule = {
  id: 'schema/contradictory-checks',
  description:
    "No reply can pass all of a task's checks: one forbids what another requires, or their counts cannot be met.",
  advice: 'Correct or remove one of the checks.',
  examples: {
    flagged: [
      [{ contains: 'no refund' }, { contains: 'Refund', ignore_case: true, not: true }],
      [{ words: { min: 50 } }, { words: { max: 20 } }],
      [{ regex: '^- ', min: 3, max: 2 }],
      [{ equals: 'Not covered' }, { json: true }],
      [{ contains: 'within 30 days' }, { words: { max: 2 } }],
      [{ contains: '30 days' }, { regex: '\\d+', not: true }],
      [{ rubric: 'It apologises.' }, { rubric: 'It apologises.', not: true }],
    ].map((expected) => ({ type: 'checks', prompt: ASKS_FOR_TERMS, expected: expected as Check[] })),
    clean: [
      [{ contains: 'refund' }, { contains: 'no refund', not: true }],
      [
        { contains: 'refund', ignore_case: true },
        { contains: 'REFUND', not: true },
      ],
      [{ contains: '30 days' }, { regex: '^\\d', not: true }],
    ].map((expected) => ({ type: 'checks', prompt: ASKS_FOR_TERMS, expected })),
  },
  find({ task }) {
    const checks = checksOf(task).slice(0, MOST_COMPARED);
    for (const first of checks) {
      const second = [first, ...checks].find((other) => excludes(first, other));
      if (!second) continue;
      const names = [...new Set([first, second])].map((check) =>
        quote(nameOfCheck({ ...check, name: undefined }), 100),
      );
      return [{ severity: 'error', message: `No reply can pass ${names.join(' and also ')}.` }];
    }
    return [];
  },
};

export const emptyReplyPasses: Rule = {
  id: 'schema/empty-reply-passes',
  description: "An empty reply passes all of a task's checks, so a model that says nothing scores on it.",
  advice: 'Add a check for something that the reply must say, or {"words": {"min": 1}}.',
  examples: {
    flagged: [
      { type: 'checks', prompt: ASKS_FOR_TERMS, expected: [{ contains: 'guarantee', not: true }] },
      { type: 'checks', prompt: ASKS_FOR_TERMS, expected: [{ rubric: 'It promises a refund.', not: true }] },
    ],
    clean: [{ type: 'checks', prompt: ASKS_FOR_TERMS, expected: [{ contains: '30 days' }, { words: { max: 40 } }] }],
  },
  find: (structure) => warnIf(passes(structure, ''), 'An empty reply passes every check.'),
};

export const echoPasses: Rule = {
  id: 'schema/echo-passes',
  description: "A copy of the prompt passes all of a task's checks, so they do not show that the reply answers it.",
  advice: 'Check for something that the prompt does not hold, or add a rubric.',
  examples: {
    flagged: [{ type: 'checks', prompt: ASKS_FOR_TERMS, expected: [{ contains: 'returns' }] }],
    clean: [{ type: 'checks', prompt: ASKS_FOR_TERMS, expected: [{ contains: 'returns' }, { contains: '30 days' }] }],
  },
  find: (structure) =>
    warnIf(
      passes(structure, structure.task.prompt) && !passes(structure, ''),
      'An echo of the prompt passes every check.',
    ),
};

function passes({ task }: TaskStructure, reply: string): boolean {
  const checks = checksOf(task);
  // An empty reply does nothing that a criterion describes. Only a judge could tell that of any other.
  const criteria = new Map(reply === '' ? criteriaOf(checks).map((criterion) => [criterion, false]) : []);
  return checks.length > 0 && scoreReply(task, { text: reply, criteria }).correct === true;
}

function warnIf(holds: boolean, message: string): Hit[] {
  return holds ? [{ severity: 'warning', message }] : [];
}

/** Whether it is certain that a reply which passes `first` fails `second`. */
function excludes(first: Check, second: Check): boolean {
  const [a, b] = [countOf(first), countOf(second)];
  if (a.subject === b.subject && !canMeetBoth(a, b)) return true;
  if (first.not || first === second) return false;

  const required = 'equals' in first ? first.equals : 'contains' in first ? first.contains : undefined;
  if (required === undefined || (ignoresCase(first) && !ignoresCase(second) && dependsOnCase(second))) return false;
  const holdsForLongerText = 'equals' in first || failsForLongerText(second, required);
  return holdsForLongerText && runCheck(second, { text: required }) === false;
}

interface Count {
  /** What is counted. A check that is not about a number counts 1 if it holds, and otherwise 0. */
  subject: string;
  bounds: Bounds;
  not: boolean;
}

function countOf(check: Check): Count {
  const { name: _name, not = false, ...test } = check;
  if ('words' in test) return { subject: 'words', bounds: test.words, not };
  if (!('regex' in test)) return { subject: JSON.stringify(test), bounds: { min: 1 }, not };
  return { subject: JSON.stringify([test.regex, test.flags, ignoresCase(test)]), bounds: boundsOf(test), not };
}

/** If any count meets both, one at the edge of a bound does. */
function canMeetBoth(...counts: Count[]): boolean {
  const edges = counts.flatMap(({ bounds: { min = 0, max = 0 } }) => [0, min, max + 1]);
  return edges.some((edge) =>
    counts.every(({ bounds: { min = 0, max = Infinity }, not }) => (edge >= min && edge <= max) !== not),
  );
}

/** Whether a text that fails the check does so by having too much, which more text around it cannot undo. */
function failsForLongerText(check: Check, text: string): boolean {
  if ('contains' in check) return Boolean(check.not);
  if ('words' in check) return !check.not && runCheck({ words: { max: check.words.max } }, { text }) === false;
  if (!('regex' in check) || LOOKS_AROUND.test(check.regex)) return false;
  const { min, max } = boundsOf(check);
  return check.not ? max === undefined : min === 0;
}

function ignoresCase(check: Check): boolean {
  return ('ignore_case' in check && check.ignore_case) === true;
}

function dependsOnCase(check: Check): boolean {
  return !('words' in check);
}
