import { counted, groupBy, shorten } from '@swarph/base';
import type { GoalResult, SwarmReport } from '@swarph/repo';
import { costText } from '../text/figures.ts';
import { grid } from '../text/grid.ts';
import { type Paint, plain } from '../text/terminal.ts';
import { spendText } from './gates.ts';

/** `3 merged, 1 rejected ($0.42 spent).` */
export function swarmSummary(report: SwarmReport): string {
  const counts = [...groupBy(report.goals, ({ state }) => state)].map(([state, { length }]) => `${length} ${state}`);
  return `${counted(report.goals.length, 'goal')}: ${counts.join(', ') || 'none taken up'} (${spendText(report)}).`;
}

export function goalLine({ id, state, reason }: GoalResult): string {
  const next = state === 'held' ? ` Run the same command with --approve ${id} or --reject ${id}.` : '';
  return plain(`${id}: ${state}.${reason === null ? '' : ` ${shorten(reason.replace(/\s+/g, ' '), 400)}`}${next}`);
}

export function swarmText(report: SwarmReport, paint: Paint): string {
  const { goals, bundle, branch } = report;
  const rows = goals.map(({ id, state, commit, critique, cost_usd, goal }) => [
    id,
    state,
    commit?.slice(0, 8) ?? '',
    String(critique?.score ?? ''),
    costText(cost_usd),
    shorten(goal, 50),
  ]);
  const details = goals.flatMap((goal) => {
    if (goal.state === 'merged')
      return (goal.critique?.flags ?? []).map((flag) => plain(`${goal.id}: flagged. ${flag}`));
    // One outage strikes many goals alike, and the errors below name them together.
    if (goal.state === 'not-run') return [];
    return [goalLine(goal), ...(goal.patch_file ? [`  Patch: ${plain(goal.patch_file)}`] : [])];
  });
  return [
    grid([['goal', 'state', 'commit', 'critic', 'cost', ''], ...rows], 'lllrrl', paint),
    ...(details.length > 0 ? ['', ...details] : []),
    '',
    swarmSummary(report),
    ...(branch === null ? [] : [`Branch: ${plain(branch)}`]),
    ...(bundle === null ? [] : [`Bundle: ${plain(bundle)}`]),
    ...(bundle !== null && branch === null
      ? ['To get it as a branch, run the same command with --branch NAME. That pays for no step twice.']
      : []),
  ].join('\n');
}
