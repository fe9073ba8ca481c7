import { type Text, group, link, markup, paragraph, section, title } from '../../blocks/blocks.ts';
import type { Listing } from '../../runs/listing.ts';
import { RUN_STATUSES, type RunFilter, describeRunList } from '../../runs/run-list.ts';
import { hasEnded, startOf } from '../../runs/saved-run.ts';
import { type Page, pageOf } from '../document.ts';
import { type Html, html } from '../markup.ts';

export interface ListOptions {
  filter: RunFilter;
  /** Those that can be searched for. */
  kinds: readonly string[];
  /** The address of the next page of the list, if there is one. */
  older: string | null;
  isAnySaved: boolean;
}

export function listPage(runs: readonly Listing[], { filter, kinds, older, isAnySaved }: ListOptions): Page {
  const name = 'Saved runs';
  if (!isAnySaved) {
    const advice = html`<p class="empty">
      No run is saved yet. Try <code>swarph bench run --pack support_triage</code>.
    </p>`;
    return pageOf(name, [title(name), group(markup(advice))]);
  }
  return pageOf(name, [
    title(name, 'Newest first. A leader is ranked first, but its lead may be chance.'),
    section(
      { id: 'runs' },
      markup(searchForm(filter, kinds)),
      describeRunList(runs, actionsOf),
      runs.length === 0 && paragraph('No run is on this page. ', link('/', 'See the newest.')),
      older !== null && paragraph(link(older, 'Older runs')),
    ),
  ]);
}

function searchForm({ search, kind, status }: RunFilter, kinds: readonly string[]): Html {
  const choice = (label: string, name: string, values: readonly string[], chosen: string | undefined): Html => {
    const options = values.map((value) => html`<option ${value === chosen && 'selected'}>${value}</option>`);
    return html`<label
      >${label}
      <select name="${name}">
        <option value="">any</option>
        ${options}
      </select></label
    >`;
  };
  return html`<form class="controls" action="/" role="search">
    <label class="grow"
      >Search <input name="search" type="search" value="${search}" placeholder="Subject, model or date"
    /></label>
    ${choice('Kind', 'kind', kinds, kind)} ${choice('Status', 'status', RUN_STATUSES, status)}
    <button>Search</button>
  </form>`;
}

const isScored = ({ kind, state }: Listing): boolean => hasEnded(state) && (kind === 'pack' || kind === 'instances');

function actionsOf(run: Listing): Text {
  return (
    isScored(run) && [
      link(`/compare?after=${encodeURIComponent(run.id)}`, 'Compare…'),
      run.kind === 'pack' && [' ', link(`/history?pack=${encodeURIComponent(run.subject)}`, 'History')],
    ]
  );
}

/** Offers every run that can be compared with the chosen one, however old. The older of two is the one before. */
export function choicePage(chosen: Listing, runs: readonly Listing[]): Page {
  const name = `${chosen.subject}: choose a run to compare`;
  const compareLink = ({ id }: Listing): Text => {
    const [before, after] = [id, chosen.id].sort() as [string, string];
    return link(`/compare?${new URLSearchParams({ before, after }).toString()}`, 'Compare');
  };
  const others = runs.filter((run) => areComparable(run, chosen));
  return pageOf(name, [
    title(name, `With the run of ${startOf(chosen.id)}.`),
    section(
      { title: 'Runs that can be compared', id: 'runs' },
      describeRunList(others, compareLink) ||
        paragraph('No other run has ended on this subject with any of these models.'),
    ),
  ]);
}

function areComparable(a: Listing, b: Listing): boolean {
  const shareModels = a.models.some((model) => b.models.includes(model)) || a.models.length + b.models.length === 2;
  return a.id !== b.id && isScored(a) && isScored(b) && a.kind === b.kind && a.subject === b.subject && shareModels;
}
