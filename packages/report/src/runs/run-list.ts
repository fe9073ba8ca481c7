import { counted, listSome, shorten } from '@swarph/base';
import { type Blocks, type Text, type Tone, faint, link, table, toned } from '../blocks/blocks.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import type { Paint } from '../text/terminal.ts';
import type { Listing } from './listing.ts';
import { RUN_STATES, type RunState, hasEnded, linkTo, startOf } from './saved-run.ts';

/** That a run is complete says nothing of its verdict, so it is not green. */
const TONES: Record<RunState, Tone> = {
  complete: 'neutral',
  incomplete: 'bad',
  running: 'busy',
  killed: 'bad',
  unreadable: 'neutral',
};

/** `ended` is complete or incomplete, and `held` awaits a person. */
export const RUN_STATUSES: readonly string[] = [...RUN_STATES, 'ended', 'held'];

export interface RunFilter {
  /** Words that must all be there. */
  search?: string;
  kind?: string;
  /** One of `RUN_STATUSES`. */
  status?: string;
  subject?: string;
}

export function fits(run: Listing, { search = '', kind, status, subject }: RunFilter): boolean {
  const statuses = [run.state, hasEnded(run.state) && 'ended', run.awaits_person && 'held'];
  if (status !== undefined && !statuses.includes(status)) return false;
  if ((kind ?? run.kind) !== run.kind || (subject ?? run.subject) !== run.subject) return false;
  const parts = [
    run.id,
    startOf(run.id),
    run.kind,
    run.state,
    run.subject,
    run.result?.text,
    run.caveat,
    ...run.models,
  ];
  const text = parts.join(' ').toLowerCase();
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word));
}

export function runListText(runs: readonly Listing[], paint: Paint): string {
  return toTerminal(describeRunList(runs), paint);
}

/** `actionsOf` gives a page's links for a run. */
export function describeRunList(runs: readonly Listing[], actionsOf?: (run: Listing) => Text): Blocks {
  const rows = runs.map((run) => {
    const { id, kind, subject, size, models, result } = run;
    return [
      kind === null ? id : link(linkTo(id), id),
      kind === null ? subject : shorten(subject, 80),
      size === null ? kind : sizeText(size, kind === 'pack'),
      leaderOf(run) ?? faint(shorten(listSome(models, 2), 60)),
      result,
      statusOf(run),
      ...(actionsOf ? [actionsOf(run)] : []),
    ];
  });
  const header = ['run (UTC)', 'subject', 'kind', 'leader', 'result', 'status', ...(actionsOf ? [''] : [])];
  return table({ name: 'Saved runs', header, rows, align: 'l' });
}

const sizeText = (size: number, isPack: boolean): string =>
  isPack ? `pack, ${counted(size, 'task')}` : counted(size, 'instance');

function leaderOf({ leaders, models }: Listing): Text {
  if (leaders.length === 0) return models.length > 1 ? faint(`none of ${models.length}`) : null;
  const name = leaders.length > 1 ? `tie: ${listSome(leaders, 2)}` : leaders[0]!;
  return [shorten(name, 60), models.length > leaders.length && faint(` (of ${models.length})`)];
}

function statusOf({ state, caveat, awaits_person }: Listing): Text {
  return [
    toned(TONES[state], state),
    awaits_person && ['  ', toned('warn', 'awaits a person')],
    // A rejection is in the result.
    caveat !== null && caveat !== 'rejected' && ['  ', toned('warn', caveat)],
  ];
}
