import type { AnswerKey, Check, FullReply, KeyOfType } from '../../pack.ts';
import { roundTo4 } from '../../round.ts';
import { criteriaOf, hasUnchecked, nameOfCheck, runCheck } from '../checks/run-check.ts';
import type { WholeReplyRules } from '../type-rules.ts';
import { type CheckResult, type Reason, type Score, VERDICTS } from '../verdict.ts';

type ChecksKey = KeyOfType<'checks'>;

export const checks: WholeReplyRules<ChecksKey> = {
  traits: { mayBeEmpty: true },
  fields: [],
  varietyAdvice: 'Add to each task a check for something that only a real answer has.',
  score,
  needsJudge: ({ expected }) => criteriaOf(expected).length > 0,
  keyText: (expected) => [...new Set(expected.map(nameOfCheck))].join('; '),
};

/** None for a task of another type. */
export function checksOf(task: AnswerKey): Check[] {
  return task.type === 'checks' ? task.expected : [];
}

function score(reply: FullReply, { expected, scoring }: ChecksKey): Score {
  const results = expected.map((check) => runCheck(check, reply));
  const byName = new Map<string, boolean | null>();
  for (const [index, check] of expected.entries()) {
    const name = nameOfCheck(check);
    byName.set(name, passesAll([byName.has(name) ? byName.get(name)! : true, results[index]!]));
  }
  const named: CheckResult[] = [...byName].map(([name, passed]) => ({ name, passed }));

  // Partial credit rests on every check, so one that is undecided leaves the distance unknown.
  const isDistanceUnknown = scoring?.partial_credit && named.some((result) => result.passed === null);
  // A truncated reply can fail, but never pass.
  const passed = isDistanceUnknown ? null : passesAll([...results, reply.isTruncated ? null : true]);
  const undecided = expected.filter((_, index) => results[index] === null);
  const reason: Reason = passed === null ? whyUnsure(undecided, reply) : passed ? 'all-checks' : 'failed-check';
  const share = named.filter((result) => !result.passed).length / named.length;
  const distance = scoring?.partial_credit ? roundTo4(share) : Number(!passed);
  return {
    correct: VERDICTS[reason],
    reason,
    distance: passed === null ? null : distance,
    parse_ok: true,
    format_kept: true,
    answer: reply.text.trim(),
    checks: named,
  };
}

function whyUnsure(undecided: readonly Check[], reply: FullReply): Reason {
  if (hasUnchecked(undecided)) return 'unchecked';
  if (reply.isTruncated) return 'cut-off';
  return criteriaOf(undecided).some((each) => !reply.criteria?.has(each)) ? 'rubric-needs-judge' : 'check-not-finished';
}

function passesAll(results: readonly (boolean | null)[]): boolean | null {
  if (results.includes(false)) return false;
  return results.includes(null) ? null : true;
}
