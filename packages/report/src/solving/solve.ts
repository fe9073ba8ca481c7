import { counted, dollars, groupBy, hasVerdict, hashOf, shorten, sum, sumCosts } from '@swarph/base';
import type { CostAttribution } from '@swarph/runs';
import type { Attempt, SolveFigures, SolveReport, SolveSummary } from '@swarph/swe';
import {
  type Blocks,
  type Span,
  group,
  link,
  list,
  paragraph,
  paragraphs,
  section,
  table,
  toned,
} from '../blocks/blocks.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import { worstFirst } from '../repository/gates.ts';
import { costText, spentText } from '../text/figures.ts';
import { percentIntervalText } from '../text/intervals.ts';
import type { Paint } from '../text/terminal.ts';
import { describePairs, resultTable } from './comparison.ts';
import { describeRecommendation } from './recommendation.ts';

const MOST_FINDINGS_SHOWN = 3;

const OUTCOMES: Record<Attempt['outcome'], Span> = {
  resolved: toned('good', 'resolved'),
  unresolved: toned('bad', 'unresolved'),
  empty: toned('bad', 'no patch'),
  error: toned('neutral', 'did not run'),
  held: toned('warn', 'held for review'),
};

export const isRejected = ({ outcome, ending }: Attempt): boolean => outcome === 'empty' && ending === 'rejected';

export function outcomeOf(attempt: Attempt): Span {
  if (isRejected(attempt)) return toned('bad', 'rejected by a person');
  const outcome = OUTCOMES[attempt.outcome];
  return attempt.suspect.length > 0 ? toned('warn', `${outcome.text}, suspect`) : outcome;
}

/** The same for an instance and a configuration, wherever the attempt stands in its run. */
export function anchorOfAttempt({ instance_id, configuration }: Attempt): string {
  return `attempt-${instance_id}-${hashOf(configuration).slice(0, 6)}`;
}

export function attemptsOf({ attempts }: SolveReport, label: string): Attempt[] {
  return attempts.filter(({ configuration }) => configuration === label);
}

/** An unverified patch failed no check, but the checks that ran could not have shown it wrong. */
export function verificationText({ verified, findings, critique, patch, rejected_patch }: Attempt): string | null {
  if (verified) return 'verified';
  if ((rejected_patch ?? patch) === '' || critique === null) return null;
  return findings.some(({ rule }) => rule === 'runtime/verification') ? 'failed' : 'unverified';
}

export function solveText(figures: SolveFigures, costs: CostAttribution, paint: Paint): string {
  const { configurations, source, differences, recommendation } = describeSolve(figures, costs);
  const results = figures.pairs.length > 0 && resultTable(figures.results);
  return toTerminal([configurations, group(source), results, differences, recommendation], paint);
}

export function describeSolve(
  { report, summaries, pairs }: SolveFigures,
  costs: CostAttribution | null,
): Record<'configurations' | 'source' | 'differences' | 'recommendation', Blocks> {
  const [{ not_comparable: caveat = null } = {}] = summaries.values();
  const requests = counted(sum(costs?.rows.map(({ actual }) => actual.requests) ?? []), 'request');
  const statements = statementsText(report.attempts);
  return {
    configurations: [...summaries].map(([label, summary]) => {
      const attempts = attemptsOf(report, label);
      return section(
        { title: label, lead: scoreOf(summary, attempts), display: 'closed' },
        attemptTable(label, attempts),
        attempts.map(remarksOn),
        paragraph(agreementText(summary)),
      );
    }),
    source: paragraphs([
      [
        `Instances: ${report.instances}; tests ${report.tests}; sandbox ${report.sandbox}.`,
        costs && ` This run: ${requests}, ${spentText(costs.actual_usd)}.`,
      ],
      statements && `Statements: ${statements}.`,
      caveat && toned('warn', caveat),
    ]),
    differences: [describePairs(pairs), describeStopping(report)],
    recommendation: report.recommendation && describeRecommendation(report.recommendation),
  };
}

function describeStopping({ stopping, attempts, recommendation }: SolveReport): Blocks {
  if (!stopping) return null;
  const needed = recommendation ? null : stopping.instances_needed;
  const asked = new Set(attempts.map(({ instance_id }) => instance_id)).size;
  return group(
    describePairs(stopping.pairs),
    paragraph(
      `${stopping.decided ? 'Decided' : 'Not decided'} after ${attempts.length} of `,
      `${counted(stopping.attempts_in_full, 'attempt')}. Intervals allow for the stopping.`,
    ),
    needed ? paragraph(`About ${counted(needed - asked, 'more instance')} would settle it.`) : null,
  );
}

/** Statements of different origins are not equally hard to work from. Null where no instance records one. */
function statementsText(attempts: readonly Attempt[]): string | null {
  if (attempts.every(({ statement_by: origin }) => origin === undefined)) return null;
  const origins = new Map(attempts.map(({ instance_id: id, statement_by: origin = 'not recorded' }) => [id, origin]));
  const counts = [...groupBy([...origins.values()], (origin) => origin)].map(
    ([origin, { length }]) => `${origin} ${length}`,
  );
  return counts.join(', ');
}

function scoreOf({ resolved_instances: resolved, interval }: SolveSummary, attempts: readonly Attempt[]): string {
  if (!interval) return 'no verdict.';
  const unsure = attempts.filter((attempt) => !hasVerdict(attempt)).length;
  const usd = sumCosts(attempts);
  const perResolve = usd && resolved > 0 ? `, ${dollars(usd / resolved)} per resolve` : '';
  const range = percentIntervalText(interval);
  return `${resolved} of ${attempts.length} resolved${unsure > 0 ? `, ${unsure} unsure` : ''} (95% interval ${range})${perResolve}.`;
}

function attemptTable(label: string, attempts: readonly Attempt[]): Blocks {
  const rows = attempts.map((attempt) => {
    const { critique, cost_by_stage: stages, ending } = attempt;
    const loop = [verificationText(attempt), 'escalate' in stages && 'escalated', ending !== 'finished' && ending];
    return [
      link(`#${anchorOfAttempt(attempt)}`, attempt.instance_id),
      outcomeOf(attempt),
      ...[attempt.turns, attempt.tool_calls, attempt.repairs].map(String),
      costText(attempt.cost_usd),
      critique && `${critique.score} ${critique.decision}`,
      loop.filter(Boolean).join(', '),
    ];
  });
  const header = ['instance', 'verdict', 'turns', 'tool calls', 'repairs', 'cost', 'critic', 'loop'];
  return table({ name: `Attempts of ${label}`, header, rows, align: 'llrrrrl' });
}

function remarksOn({ instance_id: id, suspect, findings, outcome, error }: Attempt): Blocks {
  const found = worstFirst(findings).map(({ rule, file, line, message }) => {
    const place = file === undefined ? '' : ` ${file}${line === undefined ? '' : `:${line}`}`;
    return `${rule}${place}: ${message.split('\n')[0]}`;
  });
  const reasons = [
    ...(outcome === 'unresolved' && error ? [error] : []),
    ...suspect.map((reason) => `suspect: ${reason}`),
  ];
  const lines = [...reasons, ...found].map((remark) => `${id}: ${shorten(remark, 200)}`);
  return section({ isIndented: true }, list(lines, { most: reasons.length + MOST_FINDINGS_SHOWN }));
}

function agreementText({ verification }: SolveSummary): string | null {
  if (!verification) return null;
  const { agreed, verified_but_unresolved: missed, resolved_but_unverified: doubted } = verification;
  const details =
    missed + doubted > 0 ? ` Verified but unresolved: ${missed}. Resolved but unverified: ${doubted}.` : '';
  return `Blind verification agreed with the grade on ${agreed} of ${agreed + missed + doubted}.${details}`;
}
