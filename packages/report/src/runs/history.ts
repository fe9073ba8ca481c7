import { counted, listSome } from '@swarph/base';
import type { PackHistory } from '@swarph/bench';
import {
  type Blocks,
  chart,
  group,
  link,
  notice,
  pageOnly,
  paragraph,
  section,
  table,
  title,
} from '../blocks/blocks.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import { percentIntervalText } from '../text/intervals.ts';
import { accuracyText } from '../text/measures.ts';
import type { Paint } from '../text/terminal.ts';
import { linkTo, startOf } from './saved-run.ts';

/** The style sheet has this many colours for series. */
const MOST_LINES = 5;

export function historyText(history: PackHistory, paint: Paint): string {
  return toTerminal(describeHistory(history), paint);
}

export function describeHistory(history: PackHistory): Blocks {
  const { theme, tasks, runs, left_out: leftOut } = history;
  const rows = runs.flatMap(({ id, changes, models }) =>
    models.map((model, index) => [
      index === 0 && link(linkTo(id), id),
      model.label,
      model.accuracy === null ? 'incomplete' : accuracyText(model),
      model.interval && percentIntervalText(model.interval),
      [...(index === 0 ? changes : []), ...model.changes].join(', '),
    ]),
  );
  const header = ['run (UTC)', 'model', 'accuracy', '95% interval', 'changed'];
  const scope = runs.length === 1 ? 'of its one run' : `that ${runs.length} runs share, oldest first`;
  const [before, after] = runs.slice(-2);
  return [
    title(theme, runs.length > 0 ? `accuracy on the ${counted(tasks, 'task')} ${scope}` : 'no run can be shown'),
    runs.length > 1 && describeChart(history),
    group(table({ name: 'Accuracy by run and model', header, rows, align: 'llrrl' })),
    runs.some(({ models }) => models.some(({ unsure }) => unsure)) &&
      paragraph('A range runs from all unsure replies wrong to all of them right.'),
    notice(
      'warn',
      'Left out',
      leftOut.map(({ id, reason }) => [link(linkTo(id), id), `: ${reason}`]),
    ),
    after && paragraph(`A difference may be chance. To test the last one: swarph bench diff ${before!.id} ${after.id}`),
  ];
}

function describeChart({ runs }: PackHistory): Blocks {
  const labels = [...new Set(runs.toReversed().flatMap(({ models }) => models.map(({ label }) => label)))];
  const lines = labels.slice(0, MOST_LINES).map((name) => ({
    name,
    values: runs.map(({ models }) => models.find(({ label }) => label === name)?.accuracy ?? null),
  }));
  const steps = runs.map(({ id, changes, models }) => ({
    name: startOf(id).slice(5, 16),
    changes: [...new Set([...changes, ...models.flatMap((model) => model.changes)])],
  }));
  const note = [
    'Unsure replies count as wrong. A dashed line marks a run in which something changed.',
    labels.length > MOST_LINES && ` Only in the table: ${listSome(labels.slice(MOST_LINES))}.`,
  ];
  return pageOnly(
    section({ title: 'Accuracy over time', lead: note }, chart({ type: 'history', data: [steps, lines] })),
  );
}
