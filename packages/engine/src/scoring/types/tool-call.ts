import type { AnswerKey, FullReply, JsonObject, JsonValue, KeyOfType, NamedCall } from '../../pack.ts';
import { roundTo4 } from '../../round.ts';
import { checkAgainstSchema } from '../json/json-schema.ts';
import { type FormOf, type Match, distanceOf, joinMatches, matchValue, wrongAt } from '../json/match-value.ts';
import { exampleOf, fieldPathsOf } from '../json/matchers.ts';
import { pairUp } from '../json/pair-up.ts';
import { isObject, sortedJson } from '../json/values.ts';
import type { WholeReplyRules } from '../type-rules.ts';
import type { CallFault, Reason, Score } from '../verdict.ts';

type CallKey = KeyOfType<'tool_call'>;
type MadeCall = NonNullable<FullReply['toolCalls']>[number];
type Outcome = Match & { fault: CallFault | undefined };

const NO_CALL = '(no call)';
/** A minus sign, a decimal point, or marks between two digits. Otherwise one of the marks that are dropped. */
const LOOSE_MARKS =
  /(?<sign>(?<![\p{L}\p{N}])-(?=\.?\d))|(?<point>\.(?=\d))|(?<=\d)(?<between>[/_*^-]+)(?=\d)|[,./_*^-]/gu;

export const toolCall: WholeReplyRules<CallKey> = {
  traits: { hasMatchers: true, mayBeEmpty: true },
  fields: ['accept'],
  varietyAdvice: 'Vary the calls, and keep tasks that expect no call to a minority.',
  score,
  fieldPaths: (expected) => [...new Set(expected.flatMap((call) => fieldPathsOf(call.arguments ?? {}, call.name)))],
  keyText: showCalls,
  replyWith: (expected) => ({
    text: '',
    toolCalls: expected.map(({ name, arguments: wanted = {} }) => ({ name, arguments: exampleOf(wanted) })),
  }),
};

/** The calls that the key expects. None for a task of another type. */
export function callsOf(task: AnswerKey): NamedCall[] {
  return task.type === 'tool_call' ? task.expected : [];
}

function score(reply: FullReply, task: CallKey): Score {
  const { toolCalls: calls = [], hasMalformedCall = false } = reply;
  const areReadable = !hasMalformedCall && calls.every((call) => isObject(call.arguments ?? {}));
  const read = { parse_ok: areReadable, format_kept: areReadable, answer: hasMalformedCall ? null : showCalls(calls) };
  const unsure = (reason: Reason): Score => ({ correct: null, reason, distance: null, ...read });
  const wrong = (outcome: Outcome): Score => ({
    correct: false,
    reason: 'other-answer',
    distance: task.scoring?.partial_credit ? roundTo4(distanceOf(outcome)) : 1,
    ...read,
    wrong_paths: outcome.wrongPaths,
    call_fault: outcome.fault,
  });

  if (hasMalformedCall) {
    const wrongPaths = task.expected.map(({ name }) => name);
    const fault = wrongPaths.length === 0 ? 'needless-call' : 'wrong-arguments';
    return { ...wrong({ wrongPaths, right: 0, fault }), reason: 'format-not-kept', distance: 1 };
  }
  const nearest = [task.expected, ...(task.accept ?? [])]
    .map((wanted) => compareCalls(calls, wanted, task))
    .reduce((best, outcome) => (distanceOf(outcome) < distanceOf(best) ? outcome : best));
  if (nearest.fault) return wrong(nearest);
  // The model may have been about to call a tool.
  if (calls.length === 0 && reply.isTruncated) return unsure('cut-off');

  const rejected = task.scoring?.loose_arguments ? [] : findRejectedPaths(calls, task);
  if (rejected === null) return unsure('check-not-finished');
  if (rejected.length > 0) return wrong({ ...nearest, wrongPaths: rejected, fault: 'wrong-arguments' });
  return { correct: true, reason: 'whole-key', distance: 0, ...read, wrong_paths: [] };
}

/** Calls match in any order. */
function compareCalls(calls: readonly MadeCall[], wanted: readonly NamedCall[], task: CallKey): Outcome {
  const matches = wanted.map((key) =>
    calls.map((call) => (call.name === key.name ? compareArguments(call, key, task) : undefined)),
  );
  const partners = pairUp(matches.map((row) => row.map((match) => match?.wrongPaths.length ?? Infinity)));
  const paired = partners.flatMap((partner, index) => (partner === undefined ? [] : matches[index]![partner]!));
  const missing = wanted.filter((_, index) => partners[index] === undefined);
  const extra = calls.filter((_, index) => !partners.includes(index));
  const match = joinMatches([...paired, ...[...missing, ...extra].map(({ name }) => wrongAt(name))]);

  let fault: CallFault | undefined;
  if (missing.length > 0) fault = extra.length > 0 ? 'wrong-tool' : 'missing-call';
  else if (extra.length > 0) fault = 'needless-call';
  else if (match.wrongPaths.length > 0) fault = 'wrong-arguments';
  return { ...match, fault };
}

/** A program reads the arguments, so "5" is never 5. */
function compareArguments(call: MadeCall, { name, arguments: wanted = {} }: NamedCall, { scoring }: CallKey): Match {
  const given = call.arguments ?? {};
  if (!isObject(given)) return wrongAt(name);
  const formOf: FormOf = (value) => {
    if (typeof value !== 'string') return JSON.stringify(value);
    const text = scoring?.loose_arguments ? withoutPunctuation(value) : value.trim();
    return JSON.stringify(scoring?.case_sensitive ? text : text.toLowerCase());
  };
  return matchValue(given, wanted, formOf, { path: name, isBlank: scoring?.loose_arguments ? isEmpty : undefined });
}

/** What is part of a number stays, so that "-1.5" is not "15", and "1/2" is not "12". */
function withoutPunctuation(text: string): string {
  return text
    .replaceAll(' ', '')
    .replaceAll("'", '"')
    .replace(
      LOOSE_MARKS,
      (_, sign?: string, point?: string, between?: string) => sign ?? point ?? (between ? '/' : ''),
    );
}

function isEmpty(value: JsonValue): boolean {
  return value === '' || (Array.isArray(value) && value.length === 0);
}

/** A call can meet the key and still be one that the tool would refuse, as with "Plus" for the enum value "plus". */
function findRejectedPaths(calls: readonly MadeCall[], { tools = [] }: CallKey): string[] | null {
  const paths = new Set<string>();
  for (const call of calls) {
    const schema: JsonObject | undefined = tools.find(({ name }) => name === call.name)?.parameters;
    const violations = schema ? checkAgainstSchema(call.arguments ?? {}, schema) : [];
    if (violations === null) return null;
    for (const { path } of violations) paths.add(path === '' ? call.name : `${call.name}.${path}`);
  }
  return [...paths];
}

function showCalls(calls: readonly MadeCall[]): string {
  const texts = calls.map((call) => `${call.name}(${sortedJson(call.arguments ?? {})})`);
  return texts.sort().join(', ') || NO_CALL;
}
