// The script of a page that can change: the list of runs, or a run under way. It asks the viewer for news.
import { byId } from './dom.ts';

const POLL_MS = 2000;
const shownVersion = JSON.parse(byId('version', HTMLScriptElement).text) as string;
let shownStatus: string | undefined;

/** Loading the page again would close what the reader has opened, or clear what is being typed. */
function isReaderBusy(): boolean {
  return document.querySelector('.when-linked:target, input:focus, select:focus') !== null;
}

async function check(): Promise<void> {
  const query = new URLSearchParams(location.search);
  query.set('live', '');
  // An address may carry the viewer's password, and `fetch` refuses one that does.
  const response = await fetch(`${location.origin}${location.pathname}?${query.toString()}`);
  // A run that fails before it saves anything leaves no folder.
  if (response.status === 404) return location.reload();
  const { version, status } = (await response.json()) as { version: string; status: string };
  if (version !== shownVersion && !isReaderBusy()) return location.reload();
  const region = document.getElementById('live');
  // The viewer has escaped all text in it, as in the rest of the page.
  if (region && status !== shownStatus) region.innerHTML = status;
  shownStatus = status;
}

/** The viewer may have been stopped, and may come back, so a failure only waits for the next turn. */
function checkSoon(): void {
  setTimeout(() => void check().then(checkSoon, checkSoon), POLL_MS);
}

checkSoon();
