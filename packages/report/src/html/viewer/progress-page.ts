import { counted, withCommas } from '@swarph/base';
import type { RunProgress } from '@swarph/bench';
import { costText } from '../../text/figures.ts';
import type { Page } from '../document.ts';
import { type Content, html } from '../markup.ts';
import { type Column, badge, heading, notice, section, shareText, table } from '../parts.ts';
import { type RunState, linkTo } from './listing.ts';

const COLUMNS: Column<RunProgress['models'][number]>[] = [
  { title: 'Model', cell: ({ label, status }) => [label, status && ` (${status})`] },
  {
    title: 'Progress',
    kind: 'text',
    cell: ({ label, done, calls }) => html`<progress value="${done}" max="${calls}" aria-label="${label}"></progress>`,
  },
  { title: 'Replies', cell: ({ done, calls }) => shareText(done, calls) },
  { title: 'Errors', cell: ({ errors }) => withCommas(errors) },
  { title: 'Spent', cell: ({ usd }) => costText(usd) },
];

export function progressPage(id: string, { theme, tasks_total, models }: RunProgress, state: RunState): Page {
  const hasReplies = models.some(({ done }) => done > 0);
  const body = [
    heading(
      theme,
      [badge('plain', counted(tasks_total, 'task')), badge('plain', counted(models.length, 'model'))],
      null,
    ),
    stateNotice(state),
    section('Progress', null, [
      table('Progress by model', COLUMNS, models),
      hasReplies && html`<p><a href="${linkTo(id)}/so-far">Replies and scores so far</a></p>`,
    ]),
  ];
  return { title: theme, body };
}

export function stateNotice(state: RunState): Content {
  if (state === 'running')
    return notice('busy', 'Running', ['These figures count only what has ended, and are not final.']);
  const advice = 'It never ended, so these figures are not final. The same command carries on from here, as a new run.';
  return state === 'killed' && notice('bad', 'Killed', [advice]);
}
