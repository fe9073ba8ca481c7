// The pages that only the viewer has of single runs, and of two.
import type { Progress } from '@swarph/runs';
import { type Blocks, group, link, markup, notice, paragraph, section, title, toned } from '../../blocks/blocks.ts';
import { toHtml } from '../../blocks/to-html.ts';
import { listingOf } from '../../runs/listing.ts';
import { type SavedRun, hasEnded, linkTo, startOf } from '../../runs/saved-run.ts';
import { progressFacts } from '../../text/progress.ts';
import { type Page, pageOf } from '../document.ts';
import { html } from '../markup.ts';

/** How far a run has got. Nothing once it has ended. */
export function describeStatus({ id, kind, state, progress }: SavedRun): Blocks {
  if (hasEnded(state)) return null;
  const rows = progress?.rows ?? [];
  const hasReplies = kind === 'unfinished' && progress.kind === 'pack' && rows.some(({ done }) => done > 0);
  const advice = 'It never ended, so these figures are not final. The same command carries on from here, as a new run.';
  return [
    state === 'running'
      ? notice('busy', 'Running', ['These figures count only what has ended, and are not final.'])
      : notice('bad', 'Killed', [advice]),
    section(
      'Progress',
      rows.map(describeProgress),
      hasReplies && paragraph(link(`${linkTo(id)}/so-far`, 'Replies and scores so far')),
    ),
  ];
}

function describeProgress(row: Progress): Blocks {
  const { label, done, total } = row;
  return group(
    paragraph({ text: label, style: 'strong' }, ' ', progressFacts(row)),
    total !== null && markup(html`<progress value="${done}" max="${total}" aria-label="${label}"></progress>`),
  );
}

/** The part of a page that its script keeps up to date. */
export function liveRegion(blocks: Blocks): Blocks {
  return blocks && markup(html`<div id="live">${toHtml(blocks)}</div>`);
}

export function progressPage(run: SavedRun, status: Blocks): Page {
  const { subject, kind } = listingOf(run);
  return pageOf(subject, [title(subject, null, [kind]), status]);
}

export function faultPage(name: string, reason: string): Page {
  return pageOf(name, title(name, `The reason: ${reason}`));
}

export function comparisonPage(before: SavedRun, after: SavedRun, change: Blocks): Page {
  const name = `${listingOf(after).subject}: two runs compared`;
  const caveats = Object.entries({ Before: before, After: after }).map(([side, run]) => {
    const { caveat } = listingOf(run);
    return caveat && toned('warn', `${side}: ${caveat}`);
  });
  const [first, second] = [before, after].map(({ id }) => link(linkTo(id), startOf(id)));
  return pageOf(name, [title(name, ['Before: ', first, '. After: ', second, '.'], caveats), change]);
}
