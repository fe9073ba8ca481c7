import { counted, groupBy, shorten } from '@swarph/base';
import type { GoalResult, SwarmReport } from '@swarph/repo';
import { type Blocks, type Tone, facts, group, link, paragraph, paragraphs, table, toned } from '../blocks/blocks.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import { costText } from '../text/figures.ts';
import { type Paint, plain } from '../text/terminal.ts';
import { spendText } from './gates.ts';

export const GOAL_TONES: Record<GoalResult['state'], Tone> = {
  merged: 'good',
  rejected: 'bad',
  held: 'warn',
  blocked: 'neutral',
  'not-run': 'bad',
};

export const anchorOfGoal = ({ id }: GoalResult): string => `goal-${encodeURIComponent(id)}`;

/** `3 merged, 1 rejected` */
export function goalCounts({ goals }: SwarmReport): string {
  const counts = [...groupBy(goals, ({ state }) => state)].map(([state, { length }]) => `${length} ${state}`);
  return counts.join(', ') || 'none taken up';
}

export function swarmSummary(report: SwarmReport): string {
  return `${counted(report.goals.length, 'goal')}: ${goalCounts(report)} (${spendText(report)}).`;
}

export const howToDecide = (id: string): string => `Run the same command with --approve ${id} or --reject ${id}.`;

export function goalLine({ id, state, reason }: GoalResult): string {
  const next = state === 'held' ? ` ${howToDecide(id)}` : '';
  return plain(`${id}: ${state}.${reason === null ? '' : ` ${shorten(reason.replace(/\s+/g, ' '), 400)}`}${next}`);
}

export function swarmText(report: SwarmReport, paint: Paint): string {
  const { goals, remarks, result } = describeSwarm(report);
  return toTerminal([goals, group(remarks), group(result)], paint);
}

export function describeSwarm(report: SwarmReport): Record<'goals' | 'remarks' | 'result', Blocks> {
  const { goals, bundle, branch } = report;
  const rows = goals.map((goal) => [
    link(`#${anchorOfGoal(goal)}`, goal.id),
    toned(GOAL_TONES[goal.state], goal.state),
    goal.commit?.slice(0, 8),
    String(goal.critique?.score ?? ''),
    costText(goal.cost_usd),
    shorten(goal.goal, 50),
  ]);
  const hasOnlyBundle = bundle !== null && branch === null;
  return {
    goals: table({ name: 'Goals', header: ['goal', 'state', 'commit', 'critic', 'cost', ''], rows, align: 'lllrrl' }),
    remarks: paragraphs(goals.flatMap(remarksOn)),
    result: [
      paragraph(swarmSummary(report)),
      facts([
        ['Branch', branch],
        ['Bundle', bundle],
      ]),
      hasOnlyBundle &&
        paragraph('To get it as a branch, run the same command with --branch NAME. That pays for no step twice.'),
    ],
  };
}

function remarksOn(goal: GoalResult): string[] {
  if (goal.state === 'merged') return (goal.critique?.flags ?? []).map((flag) => `${goal.id}: flagged. ${flag}`);
  // One outage strikes many goals alike, and the run's errors name them together.
  if (goal.state === 'not-run') return [];
  return [goalLine(goal), ...(goal.patch_file ? [`  Patch: ${goal.patch_file}`] : [])];
}
