import { counted, listSome, shorten } from '@swarph/base';
import type { Page } from '../document.ts';
import { type Content, type Html, html } from '../markup.ts';
import { type Tone, badge, heading, section } from '../parts.ts';
import { type Listing, type RunState, hasEnded, linkTo, startOf } from './listing.ts';

const TONES: Record<RunState, Tone> = {
  complete: 'good',
  incomplete: 'bad',
  running: 'busy',
  killed: 'bad',
  unreadable: 'plain',
};

/** `older` is the address of the next page of the list, if there is one. */
export function listPage(runs: readonly Listing[], older: string | null): Page {
  const title = 'Saved runs';
  if (runs.length === 0) {
    const advice = html`<p class="empty">
      No run is saved yet. Try <code>swarph bench run --pack support_triage</code>.
    </p>`;
    return { title, body: [heading(title, null, null), html`<section>${advice}</section>`] };
  }
  const body = [
    heading(title, null, 'Newest first. Times are UTC.'),
    compareForm(runs.filter(({ state }) => hasEnded(state))),
    html`<section>
      <ul class="runs">
        ${runs.map(entryOf)}
      </ul>
      ${older && html`<p><a href="${older}">Older runs</a></p>`}
    </section>`,
  ];
  return { title, body };
}

function entryOf({ id, state, kind, subject, size, models, caveat }: Listing): Html {
  const name = kind === null ? html`<b>${id}</b>` : html`<a href="${linkTo(id)}">${shorten(subject, 80)}</a>`;
  const count = size !== null && `${counted(size, kind === 'pack' ? 'task' : 'instance')} · `;
  const contents = [count, shorten(listSome(models, 3), 200)];
  return html`<li>
    <div>
      ${name}
      <p class="lead">${kind === null ? subject : contents}</p>
    </div>
    <p class="badges">${caveat && badge('warn', caveat)} ${badge(TONES[state], state)}</p>
    <span class="lead">${startOf(id)}</span>
  </li>`;
}

/** It opens on the newest two runs of one subject. */
function compareForm(runs: readonly Listing[]): Content {
  if (runs.length < 2) return null;
  const earlierLike = (run: Listing): Listing | undefined =>
    runs.find(({ id, kind, subject }) => id < run.id && kind === run.kind && subject === run.subject);
  const after = runs.find(earlierLike);
  const menu = (title: string, chosen: Listing | undefined): Html => {
    const options = runs.map(({ id, subject, models }) => {
      return html`<option value="${id}" ${id === chosen?.id && 'selected'}>
        ${startOf(id)} ${shorten(`${subject}: ${models.join(', ')}`, 60)}
      </option>`;
    });
    return html`<label class="grow"
      >${title}
      <select name="${title.toLowerCase()}">
        ${options}
      </select></label
    >`;
  };
  return section(
    'Compare two runs',
    null,
    html`<form class="controls" action="/compare">
      ${menu('Before', after ? earlierLike(after) : runs[1])} ${menu('After', after ?? runs[0])}
      <button>Compare</button>
    </form>`,
  );
}
