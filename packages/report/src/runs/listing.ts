// What a list says of one run.
import { hasVerdict, isResolved } from '@swarph/base';
import type { RunReport } from '@swarph/bench';
import type { RunKind } from '@swarph/runs';
import type { SolveReport } from '@swarph/swe';
import type { Span } from '../blocks/blocks.ts';
import { reviewVerdict } from '../repository/review.ts';
import { goalCounts } from '../repository/swarm.ts';
import { TRIAL_VERDICTS } from '../repository/trial.ts';
import { countText } from '../rubric/table.ts';
import { attemptsOf } from '../solving/solve.ts';
import { withExactFigures } from '../text/exact-figures.ts';
import { distanceText } from '../text/figures.ts';
import { accuracyText } from '../text/measures.ts';
import type { RunState, SavedRun } from './saved-run.ts';

export interface Listing {
  id: string;
  state: RunState;
  kind: RunKind | null;
  /** The theme, the instances' name, the goal or the repository, or why the run cannot be read. */
  subject: string;
  /** How many tasks or instances, where that is known. */
  size: number | null;
  models: string[];
  /** Those ranked first, whether or not their lead is more than chance. */
  leaders: string[];
  /** The first leader's score, or the verdict on a trial, review or swarm. */
  result: Span | null;
  caveat: 'recorded replies' | 'visible tests' | 'outcomes recalled' | 'rejected' | null;
  /** A patch is held, and no later run has taken up its goal or instance. */
  awaits_person: boolean;
}

const labelsOf = (models: readonly { label: string }[]): string[] => models.map(({ label }) => label);

export function blankListing(id: string, state: RunState, subject: string): Listing {
  const nothing = { kind: null, size: null, models: [], leaders: [], result: null, caveat: null };
  return { id, state, subject, ...nothing, awaits_person: false };
}

export function listingOf(run: SavedRun): Listing {
  return { ...blankListing(run.id, run.state, ''), ...factsOf(run) };
}

function factsOf(run: SavedRun): Partial<Listing> {
  if (run.kind === 'unfinished') {
    const { kind, subject, rows } = run.progress;
    return { kind, subject, models: kind === 'swarm' ? [] : labelsOf(rows) };
  }
  if (run.kind === 'pack') return packFacts(run.report);
  if (run.kind === 'instances') return solveFacts(run.report);
  const { model, repository: subject, outcome } = run.report;
  const shared: Partial<Listing> = {
    kind: run.kind,
    subject,
    models: model === null ? [] : [model],
    caveat: outcome === 'rejected' ? outcome : null,
  };
  if (run.kind === 'trial') return { ...shared, subject: run.report.goal, result: TRIAL_VERDICTS[outcome] };
  return { ...shared, result: run.kind === 'review' ? reviewVerdict(run.report) : { text: goalCounts(run.report) } };
}

function packFacts(report: RunReport): Partial<Listing> {
  const { theme, tasks_total, board, recorded } = withExactFigures(report);
  const leaders = board.filter(({ rank }) => rank === 1);
  const [first] = leaders;
  // Engine 1 measured distance alone.
  const score =
    first && (first.accuracy === null ? `distance ${distanceText(first.mean_distance!)}` : accuracyText(first));
  return {
    kind: 'pack',
    subject: theme,
    size: tasks_total,
    models: labelsOf(board),
    leaders: labelsOf(leaders),
    result: score ? { text: score } : null,
    caveat: recorded ? 'recorded replies' : null,
  };
}

function solveFacts(report: SolveReport): Partial<Listing> {
  const { instances, attempts, configurations, tests, knowledge, finished } = report;
  const caveat = tests === 'visible' ? 'visible tests' : knowledge ? 'outcomes recalled' : null;
  const facts: Partial<Listing> = { kind: 'instances', subject: instances, models: labelsOf(configurations), caveat };
  if (!finished) return facts;
  const size = new Set(attempts.map(({ instance_id }) => instance_id)).size;
  const results = configurations
    .map(({ label }) => {
      const own = attemptsOf(report, label);
      const unsure = own.length - own.filter(hasVerdict).length;
      return { label, instances: own.length, resolved: own.filter(isResolved).length, unsure };
    })
    .filter((result) => result.instances > result.unsure)
    .sort((a, b) => b.resolved - a.resolved);
  const [best] = results;
  if (!best) return { ...facts, size };
  const leaders = labelsOf(results.filter(({ resolved }) => resolved === best.resolved));
  return { ...facts, size, leaders, result: { text: countText(best.resolved, best.instances, best.unsure) } };
}
