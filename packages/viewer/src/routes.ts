import { basename } from 'node:path';
import { unescape } from 'node:querystring';
import { SwarphError, quote } from '@swarph/base';
import { readRunSoFar } from '@swarph/bench';
import {
  type Page,
  describePackComparison,
  toHtml,
  documentOf,
  heading,
  notice,
  packPage,
  solvePage,
  type Content,
  badge,
  html,
} from '@swarph/report';
import { isRunning, listRunFolders } from '@swarph/runs';
import { solveComparison } from './compare-solves.ts';
import { choicePage, listPage } from './list-page.ts';
import { createLister, startOf, describeRun, linkTo } from './listing.ts';
import { progressPage, stateNotice } from './progress-page.ts';
import { repositoryPage, swarmPage } from './repository-pages.ts';
import { type SavedRun, openRun, readTexts, showSolve, hasEnded } from './saved-run.ts';

const PAGE_SIZE = 50;
const REFRESH_SECONDS = 3;
const RUN_PATH = /^\/runs\/([^/]+)(\/so-far)?$/;

export interface Answer {
  status: number;
  type: 'text/html' | 'text/plain' | 'application/json';
  body: string;
}

class NotFound extends SwarphError {}

export function jsonAnswer(value: unknown): Answer {
  return { status: 200, type: 'application/json', body: JSON.stringify(value) };
}

export function createRouter(home: string): (url: URL) => Answer {
  const listingOf = createLister();

  /** An id is looked up among the runs, and never joined to a path. */
  function folderOf(id: string | null): string {
    const folder = listRunFolders(home).find((known) => basename(known) === id);
    if (folder === undefined) throw new NotFound(`no saved run is called ${quote(id ?? '')}.`);
    return folder;
  }

  function listAnswer({ pathname: path, searchParams: query }: URL): Answer {
    const skip = Math.max(0, Math.floor(Number(query.get('skip'))) || 0);
    const search = query.get('search')?.trim() ?? '';
    const words = search.toLowerCase().split(/\s+/);
    const fits = (folder: string): boolean => {
      const { id, kind, state, subject, models } = listingOf(folder);
      const text = [id, startOf(id), kind, state, subject, ...models].join(' ').toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const all = listRunFolders(home);
    const folders = (search ? all.filter(fits) : all).slice(skip);
    const runs = folders.slice(0, PAGE_SIZE).map(listingOf);
    const next = new URLSearchParams({ skip: String(skip + PAGE_SIZE), ...(search && { search }) });
    const older = folders.length > PAGE_SIZE ? `${path}?${next.toString()}` : null;
    if (path !== '/') return jsonAnswer({ version: 1, runs, older });
    const running = runs.filter(({ state }) => state === 'running').map(({ id }) => id);
    return pageAnswer(listPage(runs, { search, older, isAnySaved: all.length > 0 }), { running });
  }

  function answerTo(url: URL): Answer {
    const { pathname: path, searchParams: query } = url;
    if (path === '/' || path === '/api/runs') return listAnswer(url);
    if (path === '/api/running')
      return jsonAnswer(
        listRunFolders(home)
          .filter(isRunning)
          .map((folder) => basename(folder)),
      );
    if (path === '/compare') {
      const after = folderOf(query.get('after'));
      if (!query.has('before')) return pageAnswer(choicePage(listingOf(after), listRunFolders(home).map(listingOf)));
      return pageAnswer(comparePage(openRun(folderOf(query.get('before'))), openRun(after)));
    }
    const [, id, soFar] = RUN_PATH.exec(path) ?? [];
    if (id === undefined) throw new NotFound(`there is no page at ${quote(path)}.`);
    // Unlike decodeURIComponent, `unescape` forgives a stray `%`.
    return runAnswer(openRun(folderOf(unescape(id))), soFar !== undefined);
  }

  return (url) => {
    try {
      return answerTo(url);
    } catch (error) {
      if (!(error instanceof SwarphError)) throw error;
      const [status, title] = error instanceof NotFound ? [404, 'Not found'] : [422, 'This cannot be shown'];
      return { ...pageAnswer({ title, body: heading(title, null, `The reason: ${error.message}`) }), status };
    }
  };
}

function runAnswer(run: SavedRun, wantsScores: boolean): Answer {
  const { id, folder, state } = run;
  const isLive = state === 'running';
  const served = { running: isLive ? [id] : [] };
  if (run.kind === 'pack') {
    const { texts, faults } = readTexts(run);
    return pageAnswer(packPage(run.report, texts, notice('warn', 'Prompts and replies cannot be shown', faults)));
  }
  if (run.kind === 'instances') return pageAnswer(solvePage(showSolve(run.report, folder), stateNotice(state)), served);
  if (run.kind === 'swarm') return pageAnswer(swarmPage(run.report, folder));
  if (run.kind !== 'unfinished') return pageAnswer(repositoryPage(run.report, folder));
  const soFar = wantsScores && readRunSoFar(folder);
  if (soFar) return pageAnswer(packPage(soFar.report, soFar.texts, stateNotice(state), isLive), served);
  // Only this page keeps reloading, as it has nothing that a reader could have open.
  return pageAnswer(progressPage(id, run.progress, state), { refreshSeconds: isLive ? REFRESH_SECONDS : undefined });
}

function pageAnswer(page: Page, served: Parameters<typeof documentOf>[1] = {}): Answer {
  return { status: 200, type: 'text/html', body: documentOf(page, served) };
}

function comparePage(before: SavedRun, after: SavedRun): Page {
  const open = [before, after].find(({ state }) => !hasEnded(state));
  if (open) throw new SwarphError(`run ${open.id} has not ended, so it cannot be compared.`);
  const title = `${describeRun(after).subject}: two runs compared`;
  const caveats = Object.entries({ Before: before, After: after }).map(([side, run]) => {
    const { caveat } = describeRun(run);
    return caveat && badge('warn', `${side}: ${caveat}`);
  });
  const [first, second] = [before, after].map(({ id }) => html`<a href="${linkTo(id)}">${startOf(id)}</a>`);
  return { title, body: [heading(title, caveats, html`Before: ${first}. After: ${second}.`), compare(before, after)] };
}

function compare(before: SavedRun, after: SavedRun): Content {
  if (before.kind === 'pack' && after.kind === 'pack') {
    const sideOf = (run: typeof before) => ({ href: linkTo(run.id), report: run.report, texts: readTexts(run).texts });
    return toHtml(describePackComparison(sideOf(before), sideOf(after)));
  }
  if (before.kind === 'instances' && after.kind === 'instances')
    return solveComparison(before.report, after.report, [before.id, after.id]);
  throw new SwarphError('only two runs of a pack, or two of instances, can be compared. Choose two of a kind.');
}
