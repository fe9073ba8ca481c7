import { basename } from 'node:path';
import { unescape } from 'node:querystring';
import { SwarphError, quote } from '@swarph/base';
import { type Page, documentOf } from '../document.ts';
import { packPage } from '../pack/pack-page.ts';
import { heading } from '../parts.ts';
import { solvePage } from '../solve/solve-page.ts';
import { comparePage } from './compare-page.ts';
import { listPage } from './list-page.ts';
import { createLister, openRun } from './listing.ts';
import { progressPage, stateNotice } from './progress-page.ts';
import type { RunReaders } from './saved-run.ts';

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

export function createRouter(readers: RunReaders): (url: URL) => Answer {
  const listingOf = createLister(readers);

  /** An id is looked up among the runs, and never joined to a path. */
  function folderOf(id: string | null): string {
    const folder = readers.folders().find((known) => basename(known) === id);
    if (folder === undefined) throw new NotFound(`no saved run is called ${quote(id ?? '')}.`);
    return folder;
  }

  function answerTo({ pathname: path, searchParams: query }: URL): Answer {
    if (path === '/' || path === '/api/runs') {
      const skip = Math.max(0, Math.floor(Number(query.get('skip'))) || 0);
      const folders = readers.folders().slice(skip);
      const runs = folders.slice(0, PAGE_SIZE).map(listingOf);
      const older = folders.length > PAGE_SIZE ? `${path}?skip=${skip + PAGE_SIZE}` : null;
      return path === '/' ? pageAnswer(listPage(runs, older)) : jsonAnswer({ version: 1, runs, older });
    }
    if (path === '/compare') {
      const [before, after] = [folderOf(query.get('before')), folderOf(query.get('after'))];
      const [first, second] = [before, after].map((folder) => ({
        run: readers.run(folder),
        listing: listingOf(folder),
      }));
      return pageAnswer(comparePage(first!, second!, readers));
    }
    const [, id, soFar] = RUN_PATH.exec(path) ?? [];
    if (id === undefined) throw new NotFound(`there is no page at ${quote(path)}.`);
    // Unlike decodeURIComponent, `unescape` forgives a stray `%`.
    return runAnswer(folderOf(unescape(id)), soFar !== undefined, readers);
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

function runAnswer(folder: string, wantsScores: boolean, readers: RunReaders): Answer {
  const { run, state } = openRun(folder, readers);
  if (run.kind === 'pack') return pageAnswer(packPage(run.report, readers.texts(folder)));
  if (run.kind === 'instances') return pageAnswer(solvePage(run, stateNotice(state)));
  const soFar = wantsScores && readers.soFar(folder);
  if (soFar) return pageAnswer(packPage(soFar.report, soFar.texts, stateNotice(state)));
  // Only this page reloads itself, as it has nothing that a reader could have open.
  return pageAnswer(
    progressPage(basename(folder), run.progress, state),
    state === 'running' ? REFRESH_SECONDS : undefined,
  );
}

function pageAnswer(page: Page, refreshSeconds?: number): Answer {
  return { status: 200, type: 'text/html', body: documentOf(page, { refreshSeconds }) };
}
