import { counted, groupBy, shorten } from '@swarph/base';
import { type Paint, costText, grid, plain } from '@swarph/report';
import { MINING_REASONS, type MineOptions, type MiningReport, mineHistory } from '@swarph/swe';
import type { CommandResult } from '../flags.ts';
import { interruptibly } from '../long-work.ts';
import { complain, note, printResult } from '../output.ts';
import { type InstanceFlags, instanceOptions } from './flags.ts';

type MineFlags = Omit<MineOptions, 'env'> & InstanceFlags & { timeout?: number; json?: boolean };

export default async function mine(flags: MineFlags): Promise<CommandResult> {
  const onCommit: MineOptions['onCommit'] = ({ commit, message }, dropped, kept) => {
    const verdict = dropped
      ? `${MINING_REASONS[dropped.reason]}${dropped.detail && ` (${shorten(dropped.detail, 100)})`}`
      : 'kept';
    note(plain(`[${kept} kept] ${commit.slice(0, 10)} ${shorten(message.split('\n')[0]!, 50)}: ${verdict}`));
  };
  const options = { ...flags, ...instanceOptions(flags), env: process.env, timeoutSeconds: flags.timeout, onCommit };
  const report = await interruptibly((signal) => mineHistory({ ...options, signal }));
  printResult(report, flags.json, miningText);
  report.errors.forEach(complain);
  return { outcome: report.ok ? 'passed' : 'not-run', summary: yieldText(report) };
}

function yieldText({ instances, candidates, out, cost_usd: usd }: MiningReport): string {
  const spent = usd === 0 ? '' : ` Cost: ${costText(usd)}.`;
  return plain(
    `${counted(instances, 'instance')} in ${out}, after a look at ${counted(candidates, 'commit')} with both source and tests.${spent}`,
  );
}

function miningText(report: MiningReport, paint: Paint): string {
  const rows = [...groupBy(report.dropped, ({ reason }) => reason)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([reason, { length }]) => [String(length), MINING_REASONS[reason]]);
  return [yieldText(report), ...(rows.length > 0 ? [grid([['dropped', 'why'], ...rows], 'rl', paint)] : [])].join('\n');
}
