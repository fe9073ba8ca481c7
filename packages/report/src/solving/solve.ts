import { counted, dollars, groupBy, hasVerdict, shorten, sum, sumCosts } from '@swarph/base';
import type { CostAttribution } from '@swarph/runs';
import type { Attempt, SolveReport, SolveSummary } from '@swarph/swe';
import { costText, spentText } from '../text/figures.ts';
import { grid } from '../text/grid.ts';
import { percentIntervalText } from '../text/intervals.ts';
import { type Paint, plain } from '../text/terminal.ts';
import { pairsText } from './comparison.ts';

const MOST_FINDINGS_SHOWN = 3;

const OUTCOMES: Record<Attempt['outcome'], string> = {
  resolved: 'resolved',
  unresolved: 'unresolved',
  empty: 'no patch',
  error: 'did not run',
  held: 'held for review',
};

export function outcomeText({ outcome, suspect }: Attempt): string {
  return OUTCOMES[outcome] + (suspect.length > 0 ? ', suspect' : '');
}

/** An unverified patch failed no check, but the checks that ran could not have shown it wrong. */
export function verificationText({ verified, findings, critique, patch }: Attempt): string | null {
  if (verified) return 'verified';
  if (patch === '' || critique === null) return null;
  return findings.some(({ rule }) => rule === 'runtime/verification') ? 'failed' : 'unverified';
}

/** Statements of different origins are not equally hard to work from. Null where no instance records one. */
export function statementsText(attempts: readonly Attempt[]): string | null {
  if (attempts.every(({ statement_by: origin }) => origin === undefined)) return null;
  const origins = new Map(attempts.map(({ instance_id: id, statement_by: origin = 'not recorded' }) => [id, origin]));
  const counts = [...groupBy([...origins.values()], (origin) => origin)].map(
    ([origin, { length }]) => `${origin} ${length}`,
  );
  return counts.join(', ');
}

export function solveText(
  report: SolveReport,
  summaries: ReadonlyMap<string, SolveSummary>,
  costs: CostAttribution,
  paint: Paint,
): string {
  const attemptsOf = groupBy(report.attempts, ({ configuration }) => configuration);
  const sections = [...summaries].map(([label, summary]) => {
    const attempts = attemptsOf.get(label) ?? [];
    return [
      `${paint('bold', plain(label))}: ${scoreOf(summary, attempts)}`,
      table(attempts, paint),
      ...attempts.flatMap(remarksOn),
      ...verificationLines(summary),
    ].join('\n');
  });
  const [{ not_comparable: caveat = null } = {}] = summaries.values();
  const requests = counted(sum(costs.rows.map(({ actual }) => actual.requests)), 'request');
  const statements = statementsText(report.attempts);
  const footer = [
    `Instances: ${plain(report.instances)}; tests ${report.tests}; sandbox ${report.sandbox}. This run: ${requests}, ${spentText(costs.actual_usd)}.`,
    ...(statements ? [`Statements: ${plain(statements)}.`] : []),
    ...(caveat ? [paint('yellow', caveat)] : []),
  ];
  const { stopping } = report;
  if (stopping) {
    const ending = stopping.decided ? 'Decided' : 'Not decided';
    sections.push(
      `${pairsText(stopping.pairs, paint)}\n${ending} after ${report.attempts.length} of ` +
        `${counted(stopping.attempts_in_full, 'attempt')}. Intervals allow for the stopping.`,
    );
    const needed = report.recommendation ? null : stopping.instances_needed;
    const asked = new Set(report.attempts.map(({ instance_id }) => instance_id)).size;
    if (needed) sections.push(`About ${counted(needed - asked, 'more instance')} would settle it.`);
  }
  return [...sections, footer.join('\n')].join('\n\n');
}

function scoreOf({ resolved_instances: resolved, interval }: SolveSummary, attempts: readonly Attempt[]): string {
  if (!interval) return 'no verdict.';
  const unsure = attempts.filter((attempt) => !hasVerdict(attempt)).length;
  const usd = sumCosts(attempts);
  const perResolve = usd && resolved > 0 ? `, ${dollars(usd / resolved)} per resolve` : '';
  const range = percentIntervalText(interval);
  return `${resolved} of ${attempts.length} resolved${unsure > 0 ? `, ${unsure} unsure` : ''} (95% interval ${range})${perResolve}.`;
}

function table(attempts: readonly Attempt[], paint: Paint): string {
  const rows = attempts.map((attempt) => [
    attempt.instance_id,
    outcomeText(attempt),
    String(attempt.turns),
    String(attempt.tool_calls),
    String(attempt.repairs),
    costText(attempt.cost_usd),
    attempt.critique ? `${attempt.critique.score} ${attempt.critique.decision}` : '',
    [
      verificationText(attempt),
      'escalate' in attempt.cost_by_stage && 'escalated',
      attempt.ending !== 'finished' && attempt.ending,
    ]
      .filter(Boolean)
      .join(', '),
  ]);
  return grid(
    [['instance', 'verdict', 'turns', 'tool calls', 'repairs', 'cost', 'critic', 'loop'], ...rows],
    'llrrrrl',
    paint,
  );
}

function remarksOn({ instance_id: id, suspect, findings, outcome, error }: Attempt): string[] {
  const shown = findings.slice(0, MOST_FINDINGS_SHOWN).map(({ rule, file, line, message }) => {
    const place = file === undefined ? '' : ` ${file}${line === undefined ? '' : `:${line}`}`;
    return `${rule}${place}: ${message.split('\n')[0]}`;
  });
  const remarks = [
    ...(outcome === 'unresolved' && error ? [error] : []),
    ...suspect.map((reason) => `suspect: ${reason}`),
    ...shown,
    ...(findings.length > shown.length
      ? [`and ${counted(findings.length - shown.length, 'more finding')}, in --json`]
      : []),
  ];
  return remarks.map((remark) => plain(`  ${id}: ${shorten(remark, 200)}`));
}

function verificationLines({ verification }: SolveSummary): string[] {
  if (!verification) return [];
  const { agreed, verified_but_unresolved: missed, resolved_but_unverified: doubted } = verification;
  const details =
    missed + doubted > 0 ? ` Verified but unresolved: ${missed}. Resolved but unverified: ${doubted}.` : '';
  return [`Blind verification agreed with the grade on ${agreed} of ${agreed + missed + doubted}.${details}`];
}
