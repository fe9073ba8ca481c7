import { SwarphError } from '@swarph/base';
import type { Page } from '../document.ts';
import { type Content, html } from '../markup.ts';
import { badge, heading } from '../parts.ts';
import { packComparison } from './compare-packs.ts';
import { solveComparison } from './compare-solves.ts';
import { type Listing, hasEnded, linkTo, startOf } from './listing.ts';
import type { RunReaders, SavedRun } from './saved-run.ts';

interface Side {
  listing: Listing;
  run: SavedRun;
}

export function comparePage(before: Side, after: Side, readers: RunReaders): Page {
  const open = [before, after].find(({ listing }) => !hasEnded(listing.state));
  if (open) throw new SwarphError(`run ${open.listing.id} has not ended, so it cannot be compared.`);
  const title = `${after.listing.subject}: two runs compared`;
  const caveats = Object.entries({ Before: before, After: after }).map(
    ([side, { listing }]) => listing.caveat && badge('warn', `${side}: ${listing.caveat}`),
  );
  const [first, second] = [before, after].map(
    ({ listing: { id } }) => html`<a href="${linkTo(id)}">${startOf(id)}</a>`,
  );
  const lead = html`Before: ${first}. After: ${second}.`;
  return { title, body: [heading(title, caveats, lead), comparisonOf(before.run, after.run, readers)] };
}

function comparisonOf(before: SavedRun, after: SavedRun, readers: RunReaders): Content {
  if (before.kind === 'pack' && after.kind === 'pack')
    return packComparison(readers.diffRuns(before.report, after.report));
  if (before.kind === 'instances' && after.kind === 'instances') {
    return solveComparison(before.report, after.report, readers.compareModels);
  }
  throw new SwarphError('one run is of a pack and the other of instances. Choose two of a kind.');
}
