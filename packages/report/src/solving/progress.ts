import { counted, shorten } from '@swarph/base';
import type { Attempt, SolveProgress } from '@swarph/swe';
import { plain } from '../text/terminal.ts';
import { costText } from './cost.ts';

const MOST_ACTIVE_SHOWN = 12;

/** A line for the whole run, then each job's stage, turns and spend. */
export function solveProgressLines({ total, ended, active }: SolveProgress): string[] {
  const count = (outcome: Attempt['outcome']): number => ended.filter((attempt) => attempt.outcome === outcome).length;
  const facts = [
    `${ended.length}/${total} attempts ended`,
    `${count('resolved')} resolved`,
    count('error') > 0 && `${count('error')} did not run`,
    count('held') > 0 && `${count('held')} held`,
  ];
  const shown = active.slice(0, MOST_ACTIVE_SHOWN);
  const idWidth = Math.max(...shown.map(({ instance_id }) => instance_id.length));
  const jobs = shown.map(
    ({ instance_id, label, stage, spend }) =>
      `  ${instance_id.padEnd(idWidth)}  ${stage.padEnd(9)}  ${counted(spend.turns, 'turn')}, ${costText(spend.usd)}  ${shorten(label, 50)}`,
  );
  const more = active.length > shown.length ? [`  and ${active.length - shown.length} more`] : [];
  return [facts.filter(Boolean).join(', '), ...jobs, ...more].map(plain);
}
