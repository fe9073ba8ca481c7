import { describe, expect, test } from 'vitest';
import { SwarphError } from '../packages/base/src/index.ts';
import { documentOf, solvePage } from '../packages/report/src/index.ts';
import { summariesOf } from '../packages/swe/src/index.ts';
import { useChromium } from '../tooling/src/browser.ts';
import { attempt, solveReport } from '../tooling/src/solve-reports.ts';

const open = useChromium();
const PHONE = { viewport: { width: 360, height: 700 }, colorScheme: 'dark' };
const MARKUP = `"'></script></pre><!--<img src=x onerror="document.title='ran'"><style>{a|b}\u202e`;

const part = (page, title) => page.locator('section', { has: page.getByRole('heading', { name: title, exact: true }) });
const cellsOf = async (place) =>
  (await place.locator('tbody tr').allInnerTexts()).map((row) => row.trim().replace(/\s+/g, ' '));
const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

describe('the page of instances', () => {
  const htmlOf = (report, trajectoryOf) =>
    documentOf(solvePage({ report, summaries: summariesOf(report), trajectoryOf }));
  const finding = {
    gate: 'scaffold',
    rule: 'scaffold/stub',
    severity: 'error',
    message: MARKUP,
    file: 'sum.js',
    line: 3,
  };
  const flagged = { findings: [finding], critique: { score: 40, decision: 'reject', flags: ['a low score'] } };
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
  ];
  const trajectoryOf = (file) => {
    if (file === 'gone') throw new SwarphError('cannot read gone');
    return [{ role: 'tool', title: 'bash', input: 'cat sum.js', text: MARKUP, seconds: 1 }];
  };

  test('opens from its grid to each attempt, and labels what is unknown or not comparable', async (context) => {
    const page = await open(context, htmlOf(solveReport(attempts, { tests: 'visible' }), trajectoryOf), PHONE);
    expect(await page.locator('header').innerText()).toContain('Not comparable');
    // Resolved, suspect, unresolved, held, did not run.
    expect(await cellsOf(part(page, 'Results'))).toEqual([
      'big + small 50.0% 1% to 99% 1 1 1 0 0 $0.040 $0.040',
      'small incomplete 1 0 0 0 1 unknown',
      'wary incomplete 0 0 0 1 0 $0.020',
    ]);
    expect(await part(page, 'Share resolved').innerText()).toMatch(/big \+ small\s+50.0%[^]*not drawn: small, wary/);
    expect(await cellsOf(part(page, 'Cost by stage'))).toEqual([
      'big + small $0.30 $0.040',
      'small $0 unknown',
      'wary $0 $0.020',
    ]);
    expect(await cellsOf(part(page, 'Instances'))).toEqual([
      'bug-1 unresolved critic 40 · 1 finding resolved held for review critic 40 · 1 finding',
      'bug-2 resolved, suspect did not run no attempt yet',
    ]);

    expect(await page.locator('.attempt:visible').count()).toBe(0);
    await page.getByRole('link', { name: 'unresolved' }).press('Enter');
    await page.locator('.attempt:visible').getByText('Trajectory of 1 step').press('Enter');
    expect(await page.locator('.attempt:visible').innerText()).toMatch(
      /Not passed: sums two numbers[^]*40 of 100: reject[^]*a low score[^]*error scaffold\/stub sum.js:3\s+"'><[^]*Diagnosis\s+"'><[^]*\+a \+ b[^]*output\s+not ok 1[^]*cat sum.js[^]*cannot read gone/,
    );
    expect([await page.locator('img').count(), await overflowOf(page)]).toEqual([0, 0]);
  });

  test('stays small however long the trajectories are', async () => {
    const step = { role: 'tool', title: 'bash', text: 'x'.repeat(20_000), seconds: 0 };
    const steps = Array.from({ length: 30_000 }, (_, index) => (index % 100 === 0 ? step : { ...step, text: '' }));
    const many = Array.from({ length: 4 }, (_, i) => attempt(`bug-${i}`, 'small', 'resolved', { trajectories: ['a'] }));
    const markup = htmlOf(solveReport(many), () => steps);
    expect(markup.length).toBeLessThan(3_000_000);
    expect([markup.includes('23,750 steps cut here'), markup.includes('19,800 characters cut here')]).toEqual([
      true,
      true,
    ]);
  });
});
