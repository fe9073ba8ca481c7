import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SwarphError } from '../packages/base/src/index.ts';
import * as report from '../packages/report/src/index.ts';
import { startHeartbeat } from '../packages/runs/src/heartbeat.ts';
import { writeProgress } from '../packages/runs/src/progress.ts';
import { figuresOf } from '../packages/swe/src/index.ts';
import { startViewer } from '../packages/viewer/src/index.ts';
import { useChromium } from '../tooling/src/browser.ts';
import { factsMissingFromPage, folder } from '../tooling/src/index.ts';
import { finding, goal, reviewReport, swarmReport, trialReport } from '../tooling/src/repository-reports.ts';
import { attempt, solveReport } from '../tooling/src/solve-reports.ts';

const open = useChromium();
const PHONE = { viewport: { width: 360, height: 700 }, colorScheme: 'dark' };
const MARKUP = `"'></script></pre><!--<img src=x onerror="document.title='ran'"><style>{a|b}\u202e`;
const NO_COLOUR = report.painter(false);
const COSTS = { actual_usd: 0.5, rows: [{ actual: { requests: 7 } }] };

const part = (page, title) => page.locator('section', { has: page.getByRole('heading', { name: title, exact: true }) });
const cellsOf = async (place) =>
  (await place.locator('tbody tr').allInnerTexts()).map((row) => row.trim().replace(/\s+/g, ' '));
const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

const FILES = {
  textOf: (file) => `+the text of ${file}\n`,
  trajectoryOf(file) {
    if (file === 'gone') throw new SwarphError('cannot read gone');
    return [{ role: 'tool', title: 'bash', input: 'cat sum.js', text: MARKUP, seconds: 1 }];
  },
};
const solveHtml = (solved, files = FILES) => report.documentOf(report.solvePage(figuresOf(solved), COSTS, files));
const reviewHtml = (review) => report.documentOf(report.reviewPage(review, FILES));

const TODOS = Array.from({ length: 25 }, (_, index) => finding('scaffold/todo', { line: index + 1 }));
const SECRET = finding('config/secret', { file: 'keys.js', message: 'This looks like a credential.' });
const OUTPUT = Array.from({ length: 200 }, (_, index) => `    not ok ${index}`).join('\n');
const FAILED = finding('runtime/failed', { severity: 'error', message: `The tests fail.\n${OUTPUT}` });
const REJECTED_TRIAL = trialReport({
  outcome: 'rejected',
  critique: { score: 40, decision: 'reject', flags: ['No file was changed.'], other_flags: ['No file was changed.'] },
});
const FIXED_REVIEW = reviewReport({
  model: 'reader',
  areas: [{ name: 'the change', files: ['sum.js'], decision: 'approve', summary: 'It adds now.' }],
  fix: { applied: true, confirmed: ['- It subtracts.'], files: ['sum.js'], unresolved: [], patch_file: '/p.diff' },
});

describe('every fact in the terminal is on the page', () => {
  const attempts = ['small', 'big'].flatMap((label) => [
    attempt('bug-1', label, 'resolved', { suspect: ['it edits a test'], statement_by: 'issue' }),
    attempt('bug-2', label, label === 'big' ? 'resolved' : 'unresolved', { findings: [...TODOS, SECRET] }),
    attempt('bug-3', label, 'held', { critique: { score: 80, decision: 'revise', flags: ['odd'] } }),
  ]);
  const recommendation = { margin: 0.1, instances: 3, configuration: null, reason: 'too-few-instances', unpriced: [] };
  const pairs = [{ a: 'big', b: 'small', difference: -0.3, interval: [-0.9, 0.4], p: 0.5, significant: false }];
  const stopping = { decided: false, instances_needed: 40, attempts_in_full: 6, critical_z: {}, pairs };

  test.each([{ recommendation }, { stopping }, { tests: 'visible' }])('of instances, %#', (more) => {
    const solved = solveReport(attempts, more);
    expect(factsMissingFromPage(report.solveText(figuresOf(solved), COSTS, NO_COLOUR), solveHtml(solved))).toEqual([]);
  });

  test.each([
    ['review', FIXED_REVIEW],
    ['review', reviewReport({ decision: 'reject', findings: [...TODOS, SECRET, FAILED] })],
    ['review', reviewReport({ decision: null, files: [] })],
    ['review', reviewReport({ decision: 'unverified', score: null, gates: { runtime: 'skipped' } })],
    ['trial', REJECTED_TRIAL],
    ['trial', trialReport({ outcome: 'not-run', critique: null })],
    ['swarm', swarmReport([goal('a', 'merged'), goal('b', 'held'), goal('c', 'rejected')], { bundle: '/b' })],
  ])('of a %s, %#', (kind, saved) => {
    const [textOf, pageOf] = {
      review: [report.reviewText, report.reviewPage],
      trial: [report.trialText, report.trialPage],
      swarm: [report.swarmText, report.swarmPage],
    }[kind];
    const page = report.documentOf(pageOf(saved, FILES));
    expect(factsMissingFromPage(textOf(saved, NO_COLOUR), page)).toEqual([]);
  });
});

describe('a review', () => {
  test('is green only when it approves', () => {
    const isGreen = (more) => reviewHtml(reviewReport(more)).includes('class="tile good"');
    const others = [
      { files: [], decision: null },
      { decision: 'revise', findings: [SECRET] },
      { decision: 'unverified' },
    ];
    expect([{}, ...others].map(isGreen)).toEqual([true, false, false, false]);
    expect(reviewHtml(reviewReport(others[0]))).not.toMatch(/badge good|passed/);
  });

  test('shows the worst finding first, every other within reach, and test output whole', async (context) => {
    const review = reviewReport({ decision: 'reject', findings: [...TODOS, SECRET, FAILED] });
    const page = await open(context, reviewHtml(review), PHONE);
    expect(await page.locator('.notice').innerText()).toMatch(/credential may have leaked\s+keys.js:1/);
    const rules = await page.locator('.findings b').allTextContents();
    expect(rules.slice(0, 3)).toEqual(['runtime/failed', 'config/secret', 'scaffold/todo']);
    expect(await page.locator('.findings pre').textContent()).toBe(OUTPUT);
    await page.getByText('5 more').click();
    expect([await page.locator('.findings li:visible').count(), await overflowOf(page)]).toEqual([27, 0]);
  });

  test("has its scope, its diff, the model's reason and what was repaired", () => {
    expect(reviewHtml(FIXED_REVIEW)).toMatch(
      /the uncommitted work[^]*It adds now[^]*It subtracts[^]*text of patch.diff[^]*text of reviewed.diff/,
    );
  });
});

test('a rejected trial says why, and has its trajectory', () => {
  expect(report.documentOf(report.trialPage(REJECTED_TRIAL, FILES))).toMatch(
    /Not verified[^]*No file was changed[^]*Trajectory of 1 step[^]*cat sum.js/,
  );
});

describe('the page of instances', () => {
  const flagged = {
    findings: [finding('scaffold/stub', { severity: 'error', message: MARKUP, line: 3 })],
    critique: { score: 40, decision: 'reject', flags: ['a repeat', 'a low score'], other_flags: ['a low score'] },
  };
  const hybrid = {
    diagnoses: [MARKUP],
    cost_by_stage: { diagnose: 0.3, implement: 0.02 },
    trajectories: ['a', 'gone'],
  };
  const attempts = [
    attempt('bug-1', 'big + small', 'unresolved', { ...hybrid, ...flagged, test_output: '\u001b[31mnot ok 1' }),
    attempt('bug-2', 'big + small', 'resolved', { suspect: ['it edits a test'] }),
    attempt('bug-1', 'small', 'resolved', { cost_usd: null, cost_by_stage: { implement: null } }),
    attempt('bug-2', 'small', 'error'),
    attempt('bug-1', 'wary', 'held', flagged),
    attempt('bug-2', 'wary', 'empty', { patch: '', rejected_patch: '+turned down\n', ending: 'rejected' }),
  ];

  test('opens from its grid to each attempt, and labels what is unknown or not comparable', async (context) => {
    const page = await open(context, solveHtml(solveReport(attempts, { tests: 'visible' })), PHONE);
    expect(await page.locator('header').innerText()).toContain('Not comparable');
    expect(await cellsOf(page.getByRole('region', { name: 'Results' }))).toEqual([
      'big + small 1 of 2 50.0% 1.2% to 98.8% $0.040 $0.040',
      'small 1 of 2, 1 unsure 50.0% 1.2% to 100.0% unknown unknown',
      'wary 0 of 2, 1 unsure 0.0% 0.0% to 98.8% $0.040 –',
    ]);
    expect(await cellsOf(part(page, 'Cost by stage'))).toEqual([
      'big + small $0.30 $0.040',
      'small $0 unknown',
      'wary $0 $0.040',
    ]);
    const grid = part(page, 'Instances');
    expect(await cellsOf(grid)).toEqual([
      'bug-1 unresolved critic 40 · 1 finding resolved held for review critic 40 · 1 finding',
      'bug-2 resolved, suspect did not run rejected by a person',
    ]);

    const shown = page.locator('.when-linked:visible');
    expect(await shown.count()).toBe(0);
    await grid.getByRole('link', { name: 'unresolved' }).press('Enter');
    await shown.getByText('Trajectory of 1 step').press('Enter');
    expect(await shown.innerText()).toMatch(
      /40 of 100: reject[^]*sums two numbers\s+Flagged for\s+a low score[^]*error scaffold\/stub sum.js:3\s+"'><[^]*Diagnosis\s+"'><[^]*\+a \+ b[^]*output\s+not ok 1[^]*cat sum.js[^]*cannot read gone/,
    );
    expect([await page.locator('img').count(), await overflowOf(page)]).toEqual([0, 0]);
    await grid.getByRole('link', { name: 'rejected by a person' }).click();
    expect(await shown.innerText()).toContain('+turned down');
  });

  test('stays small however long the trajectories are', async () => {
    const step = { role: 'tool', title: 'bash', text: 'x'.repeat(20_000), seconds: 0 };
    const steps = Array.from({ length: 30_000 }, (_, index) => (index % 100 === 0 ? step : { ...step, text: '' }));
    const many = Array.from({ length: 4 }, (_, i) => attempt(`bug-${i}`, 'small', 'resolved', { trajectories: ['a'] }));
    const markup = solveHtml(solveReport(many), { trajectoryOf: () => steps });
    expect(markup.length).toBeLessThan(3_000_000);
    expect([markup.includes('23,750 steps cut here'), markup.includes('19,800 characters cut here')]).toEqual([
      true,
      true,
    ]);
  });
});

describe('while the viewer is open', () => {
  const idOf = (day) => `2020010${day}-000000-000-aaaa`;

  async function view(home, port = 0) {
    const viewer = await startViewer({ host: '127.0.0.1', port, home, onFault: (fault) => expect.fail(fault) });
    onTestFinished(() => viewer.close());
    return viewer;
  }

  function save(home, day, file, content) {
    const path = join(home, 'runs', idOf(day), file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  }

  function start(home, day) {
    const stop = startHeartbeat(join(home, 'runs', idOf(day)), () => {});
    onTestFinished(stop);
    return stop;
  }

  test('a run on instances shows its progress, through a restart of the viewer, and then its result', async (context) => {
    const home = folder();
    const attempts = [attempt('bug-1', 'small', 'resolved')];
    const show = (done, usd, status) => {
      const rows = [
        { label: 'attempts', total: 2, done, errors: 0, usd },
        { label: 'bug-2 small', total: null, done: 0, errors: 0, usd, status },
      ];
      writeProgress(join(home, 'runs', idOf(1)), { kind: 'instances', subject: 'bugs.jsonl', rows });
    };
    save(home, 1, 'solve.json', solveReport(attempts, { finished: false, ok: false, attempts: [] }));
    show(0, 0.25, 'implement, 2 turns');
    const stop = start(home, 1);
    const first = await view(home);
    const page = await open(context, new URL(`runs/${idOf(1)}`, first.url));
    expect(await page.locator('#live').innerText()).toMatch(/0\/2 done, 0 errors, \$0.25[^]*implement, 2 turns/);

    const failure = page.waitForEvent('requestfailed');
    first.close();
    await failure;
    show(1, 0.75, 'repair, 5 turns');
    await view(home, Number(new URL(first.url).port));
    await page.getByText('1/2 done, 0 errors, $0.75').waitFor();

    save(home, 1, 'solve.json', solveReport(attempts));
    stop();
    await page.getByRole('heading', { name: 'Results' }).waitFor();
    expect(await page.locator('#live').count()).toBe(0);
  });

  test('the list gains a swarm whose held goal can be read, until a later run decides it', async (context) => {
    const home = folder();
    save(home, 1, 'review.json', reviewReport({ decision: 'revise', findings: [SECRET] }));
    const { url } = await view(home);
    const page = await open(context, new URL(url), PHONE);
    expect(await page.locator('.badge.good').count()).toBe(0);

    start(home, 2);
    save(home, 2, 'swarm.json', swarmReport([goal('tax', 'held')], { finished: false }));
    save(home, 2, 'patches/tax.diff', '+the held change\n');
    await page.getByText('awaits a person').waitFor();
    await page.getByLabel('Status').selectOption('held');
    await page.getByRole('button', { name: 'Search' }).click();
    await page.waitForURL(/status=held/);
    expect([(await cellsOf(page)).length, await overflowOf(page)]).toEqual([1, 0]);
    await page.getByRole('link', { name: idOf(2) }).click();
    await page.getByText('+the held change').waitFor();
    expect(await page.locator('main').innerText()).toMatch(/Running[^]*--approve tax or --reject tax/);

    save(home, 3, 'swarm.json', swarmReport([goal('tax', 'merged')]));
    const idsOf = async (query) => (await (await fetch(`${url}api/runs?${query}`)).json()).runs.map(({ id }) => id);
    expect([await idsOf('status=held'), await idsOf('kind=review')]).toEqual([[], [idOf(1)]]);
  });
});
