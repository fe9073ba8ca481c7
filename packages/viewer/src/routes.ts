import { basename } from 'node:path';
import { unescape } from 'node:querystring';
import { SwarphError, hashOf, quote } from '@swarph/base';
import { readRunSoFar } from '@swarph/bench';
import {
  type Blocks,
  type Page,
  type SavedRun,
  choicePage,
  describeHistory,
  describeStatus,
  documentOf,
  faultPage,
  listPage,
  listingOf,
  liveRegion,
  notice,
  packPage,
  pageOf,
  progressPage,
  reviewPage,
  solvePage,
  swarmPage,
  toHtml,
  trialPage,
} from '@swarph/report';
import { RUN_KINDS, listRunFolders } from '@swarph/runs';
import { figuresOf } from '@swarph/swe';
import { compareRuns } from './compare.ts';
import { createLister, readHistory } from './listing.ts';
import { filesIn, openRun, readCosts, readTexts } from './saved-run.ts';

const PAGE_SIZE = 50;
const RUNS_IN_HISTORY = 30;
const RUN_PATH = /^\/runs\/([^/]+)(\/so-far)?$/;

export interface Answer {
  status: number;
  type: 'text/html' | 'text/plain' | 'application/json';
  body: string;
}

/** A page that can change. Its script asks for `?live`, shows the new `status`, and reloads for a new `version`. */
interface LivePage {
  version: string;
  status?: Blocks;
  isFinal?: boolean;
  build(): Page;
}

class NotFound extends SwarphError {}

export function jsonAnswer(value: unknown): Answer {
  return { status: 200, type: 'application/json', body: JSON.stringify(value) };
}

export function createRouter(home: string): (url: URL) => Answer {
  const list = createLister(home);

  /** An id is looked up among the runs, and never joined to a path. */
  function runCalled(id: string | null): SavedRun {
    const folder = listRunFolders(home).find((known) => basename(known) === id);
    if (folder === undefined) throw new NotFound(`no saved run is called ${quote(id ?? '')}.`);
    return openRun(folder);
  }

  function listAnswer(url: URL): Answer {
    const { pathname: path, searchParams: query } = url;
    const skip = Math.max(0, Math.floor(Number(query.get('skip'))) || 0);
    const [search, kind, status] = ['search', 'kind', 'status'].map((name) => query.get(name)?.trim() || undefined);
    const filter = { search, kind, status };
    const found = list(filter, skip + PAGE_SIZE + 1).slice(skip);
    const runs = found.slice(0, PAGE_SIZE);
    const next = new URLSearchParams(query);
    next.set('skip', String(skip + PAGE_SIZE));
    const older = found.length > PAGE_SIZE ? `${path}?${next.toString()}` : null;
    if (path !== '/') return jsonAnswer({ version: 1, runs, older });
    return liveAnswer(url, {
      version: hashOf(JSON.stringify(runs)),
      build: () => listPage(runs, { filter, kinds: RUN_KINDS, older, isAnySaved: listRunFolders(home).length > 0 }),
    });
  }

  function answerTo(url: URL): Answer {
    const { pathname: path, searchParams: query } = url;
    if (path === '/' || path === '/api/runs') return listAnswer(url);
    if (path === '/history') {
      const history = readHistory(home, list, query.get('pack') ?? '', RUNS_IN_HISTORY);
      return pageAnswer(pageOf(`History of ${history.theme}`, describeHistory(history)));
    }
    if (path === '/compare') {
      const after = runCalled(query.get('after'));
      if (!query.has('before')) return pageAnswer(choicePage(listingOf(after), list({})));
      return pageAnswer(compareRuns(runCalled(query.get('before')), after));
    }
    const [, id, soFar] = RUN_PATH.exec(path) ?? [];
    if (id === undefined) throw new NotFound(`there is no page at ${quote(path)}.`);
    // Unlike decodeURIComponent, `unescape` forgives a stray `%`.
    const run = runCalled(unescape(id));
    const status = describeStatus(run);
    return liveAnswer(url, {
      version: versionOf(run),
      status,
      isFinal: run.state !== 'running',
      build: () => runPage(run, liveRegion(status), soFar !== undefined),
    });
  }

  return (url) => {
    try {
      return answerTo(url);
    } catch (error) {
      if (!(error instanceof SwarphError)) throw error;
      const [status, title] = error instanceof NotFound ? [404, 'Not found'] : [422, 'This cannot be shown'];
      return { ...pageAnswer(faultPage(title, error.message)), status };
    }
  };
}

/** Changes when the run ends, and when an attempt or a goal does. */
function versionOf(run: SavedRun): string {
  if (run.kind === 'instances') return `${run.state} ${run.report.attempts.length}`;
  return run.kind === 'swarm' ? `${run.state} ${hashOf(JSON.stringify(run.report.goals))}` : run.state;
}

function runPage(run: SavedRun, status: Blocks, wantsScores: boolean): Page {
  const files = filesIn(run.folder);
  switch (run.kind) {
    case 'pack': {
      const { texts, faults } = readTexts(run);
      return packPage(run.report, texts, toHtml(notice('warn', 'Prompts and replies cannot be shown', faults)));
    }
    case 'instances':
      return solvePage(figuresOf(run.report), readCosts(run), files, status);
    case 'swarm':
      return swarmPage(run.report, files, status);
    case 'trial':
      return trialPage(run.report, files);
    case 'review':
      return reviewPage(run.report, files);
    case 'unfinished': {
      const soFar = wantsScores && readRunSoFar(run.folder);
      if (!soFar) return progressPage(run, status);
      return packPage(soFar.report, soFar.texts, toHtml(status), run.state === 'running');
    }
  }
}

function liveAnswer({ searchParams }: URL, page: LivePage): Answer {
  const { version, status, isFinal } = page;
  if (searchParams.has('live')) return jsonAnswer({ version, status: toHtml(status).markup });
  return pageAnswer(page.build(), isFinal ? undefined : version);
}

function pageAnswer(page: Page, liveVersion?: string): Answer {
  return { status: 200, type: 'text/html', body: documentOf(page, { liveVersion }) };
}
