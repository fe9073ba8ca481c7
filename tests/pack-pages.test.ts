import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { auditLogs, diffRuns, readRunSoFar, runPack } from '../packages/bench/src/index.ts';
import * as reports from '../packages/report/src/index.ts';
import { useChromium } from '../tooling/src/browser.ts';
import {
  ROOT,
  answer,
  chatServer,
  factsMissingFromPage,
  folder,
  jsonLines,
  products,
  repliesTo,
  swarph,
} from '../tooling/src/index.ts';

const open = useChromium();
const PHONE = { viewport: { width: 360, height: 700 }, colorScheme: 'dark' };
const MARKUP = `"'></script></pre><!--<img src=x onerror="document.title='ran'"><style>{a|b}\u202e`;

async function run(pack, options, cwd = folder()) {
  let texts = null;
  const env = { ...options.env, SWARPH_HOME: join(cwd, 'home') };
  const report = await runPack(pack, { ...options, env, onTexts: (collected) => (texts = collected) });
  return { report, texts };
}
const replay = (pack, replies, options = {}) => run(pack, { replies, ...options });
const pageOf = ({ report, texts }) => reports.documentOf(reports.packPage(report, texts));
const terminalOf = ({ report }) => reports.runText(report, reports.painter(false));
const statusOf = (page) => page.getByRole('status').innerText();
const tileOf = (page, title) => page.locator('.tile', { hasText: title });

const part = (page, title) => page.locator('section', { has: page.getByRole('heading', { name: title, exact: true }) });
const cellsOf = async (place) =>
  (await place.locator('tbody tr').allInnerTexts()).map((row) => row.trim().replace(/\s+/g, ' '));
const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

describe('the page of a pack', () => {
  const tasks = Array.from({ length: 60 }, (_, i) => ({
    id: `t${i}`,
    type: 'categorical',
    prompt: `Lot number ${i}?`,
    expected: i % 3 === 0 ? 'Buy' : 'Skip',
    meta: { class: i < 20 ? 'early' : 'late' },
  }));
  const says = (model, replyTo, more = {}) =>
    tasks.map((task) => ({ model, task_id: task.id, reply: replyTo(task), ...more }));
  const rightly = ({ expected }) => `{"answer": "${expected}"}`;
  let shared;
  const lots = () =>
    (shared ??= replay({ theme: 'lots', system: 'You buy laptops.', tasks }, [
      ...says('quitter', rightly, { cost_usd: 0.5 }).slice(1),
      ...says('lazy', ({ id }) => ({ t0: 'Hm.', t1: '{"answer": "maybe"}' })[id] ?? '{"answer": "skip"}'),
      ...says('careful', rightly, { cost_usd: 0.01 }),
    ]));

  test('shows the right figures, and ranks and prices only what it knows', async (context) => {
    const page = await open(context, pageOf(await lots()));
    expect(await page.locator('header').innerText()).toMatch(/Recorded replies[^]*Incomplete/);
    expect(await cellsOf(part(page, 'Figures'))).toEqual([
      expect.stringMatching(/^1 careful 100.0% .* 60\/60 100.0% .*\$0.60$/),
      expect.stringMatching(/^2 lazy 65.0% .* 60\/60 98.3% .*unknown$/),
      'quitter incomplete 59/60 100.0% $29.50',
    ]);
    const ranking = await part(page, 'Ranking').locator('.wide text').allTextContents();
    expect(ranking).toEqual(expect.arrayContaining(['1. careful', '2. lazy', '65.0%', 'trivial baseline 66.7%']));
    expect(ranking.join()).not.toContain('quitter');
    const cost = await part(page, 'Quality against cost').innerText();
    expect([cost.includes('Cost unknown, and not drawn: lazy.'), cost.includes('quitter')]).toEqual([true, false]);
    expect((await cellsOf(part(page, 'By class')))[0]).toBe('early 20/20 (100.0%) 12/20 (60.0%) 19/19 (100.0%)');
    expect(await cellsOf(page.getByLabel('Confusion matrix of lazy'))).toEqual(['buy 0 19 1 0', 'skip 0 39 1 0']);
  });

  test('filters, pages and opens tasks by keyboard, on a dark phone', async (context) => {
    const page = await open(context, pageOf(await lots()), PHONE);
    const count = () => page.getByRole('status').innerText();
    await page.getByRole('button', { name: 'Next' }).press('Enter');
    expect([await count(), await page.locator('.task').count()]).toEqual(['26–50 of 60', 25]);
    await page.locator('#outcome').selectOption('Any wrong');
    await page.locator('#class').selectOption('early');
    expect(await count()).toBe('1–8 of 8');
    await page.getByRole('searchbox').fill('HM.');
    await page.locator('#model').focus();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    expect(await page.locator('.opened').innerText()).toMatch(
      /Lot number 0\?\s+Key\s+Buy[^]*careful[^]*"Buy"[^]*lazy[^]*wrong.*\s+Hm\.[^]*quitter\s+did not run/,
    );
    await page.locator('#model').selectOption('careful');
    expect(await count()).toBe('No task matches');

    expect(await overflowOf(page)).toBe(0);
    const label = part(page, 'Ranking').locator('text:visible', { hasText: 'careful' });
    expect((await label.boundingBox()).height).toBeGreaterThan(11);
    expect(await label.evaluate((text) => getComputedStyle(text).fill)).toBe('rgb(232, 235, 241)');
  });

  test('gives filters, tasks and cells an address', async (context) => {
    const page = await open(context, pageOf(await lots()));
    const count = () => page.getByRole('status').innerText();
    await page.getByLabel('Confusion matrix of lazy').getByRole('link', { name: '19' }).click();
    await expect.poll(count).toBe('1–19 of 19, with the key buy and the answer skip');
    await page.locator('#class').selectOption('late');
    await page.getByRole('button', { name: 'Next' }).click();
    await page.getByRole('button', { name: 't50' }).click();
    expect(new URL(page.url()).hash).toBe('#class=late&model=lazy&task=t50');
    await page.reload();
    await expect.poll(count).toBe('26–40 of 40');
    expect(await page.locator('.opened').innerText()).toMatch(/^Prompt\s+Lot number 50\?(?![^]*careful)[^]*lazy/);
  });

  test('keeps its address true to the screen', async (context) => {
    const page = await open(context, pageOf(await lots()));
    const hash = () => new URL(page.url()).hash;
    await page.getByRole('link', { name: '12/20 (60.0%)' }).click();
    await expect.poll(() => statusOf(page)).toBe('1–20 of 20');
    await page.goBack();
    await expect.poll(() => statusOf(page)).toBe('1–25 of 60');
    for (const id of ['t1', 't2']) await page.getByRole('button', { name: id, exact: true }).click();
    expect([hash(), await page.locator('.opened').count()]).toEqual(['#task=t2', 1]);
    await page.evaluate(() => (location.hash = '#class=gone&model=nobody&task=t99&page=99'));
    await expect.poll(hash).toBe('#page=3');
    expect(await statusOf(page)).toBe('51–60 of 60');
  });

  test('opens the tasks of a matrix cell, with repeats and with a key called "other"', async (context) => {
    const own = ['cat', 'cat', 'cat', 'cat', 'other'].map((expected, i) => ({ ...tasks[i], expected }));
    const answers = {
      t0: ['cat', 'other'],
      t1: ['fish', 'cat'],
      t2: ['cat', 'cat'],
      t3: ['other', 'other'],
      t4: ['cat', 'other'],
    };
    const replies = Object.entries(answers).flatMap(([task_id, both]) =>
      both.map((text, repeat) => ({ model: 'm', task_id, repeat, reply: `{"answer": "${text}"}` })),
    );
    const page = await open(context, pageOf(await replay({ theme: 'pets', tasks: own }, replies)));
    const matrix = page.getByLabel('Confusion matrix of m');
    const shown = () => page.locator('.task button').allInnerTexts();
    expect(await cellsOf(matrix)).toEqual(['cat 4 3 1 0', 'other 1 1 0 0']);
    for (const [cell, ids] of [['t0', 't1', 't2'], ['t0', 't3'], ['t1']].entries()) {
      await matrix.getByRole('link').nth(cell).click();
      await expect.poll(shown).toEqual(ids);
    }
    await page.locator('#outcome').selectOption('All wrong');
    expect(await shown()).toEqual(['t3']);
  });

  test('says nothing false of the models that --until-decided dropped', async (context) => {
    const pack = products(200);
    const priced = (model, cost_usd, isRight) =>
      repliesTo(pack, 'good').map((line, i) => ({
        ...line,
        model,
        cost_usd,
        reply: isRight(i) ? line.reply : '{"answer": -1}',
      }));
    const replies = [
      ...priced('leader', 0.01, (i) => i % 10 < 6),
      ...priced('rival', 0.012, (i) => i % 10 < 4),
      ...priced('dropped', 0.011, () => false),
    ];
    const result = await replay(pack, replies, { untilDecided: true });
    const [leader, , dropped] = result.report.board;
    expect([dropped.cost_usd < leader.cost_usd, leader.beats_baseline]).toEqual([true, null]);
    const page = await open(context, pageOf(result));
    expect(await tileOf(page, 'trivial baseline').innerText()).toContain('Not tested');
    expect(await tileOf(page, "leader's cost").innerText()).toContain('No model is known to cost less per task');
    await page.locator('#outcome').selectOption('All wrong');
    const leaderMisses = result.report.detail.leader.filter(({ correct }) => !correct);
    expect(await statusOf(page)).toMatch(new RegExp(` of ${leaderMisses.length}$`));
    expect(factsMissingFromPage(terminalOf(result), pageOf(result))).toEqual([]);
  });

  test('filters unsure replies, and says why each is unsure', async (context) => {
    const own = ['World War II', 'Paris'].map((expected, i) => ({
      id: `t${i}`,
      type: 'text',
      prompt: `Question ${i}?`,
      expected,
    }));
    const replies = ['World War', 'Paris'].map((reply, i) => ({ model: 'm', task_id: `t${i}`, reply }));
    const result = await replay({ theme: 'facts', tasks: own }, replies);
    const page = await open(context, pageOf(result));
    await page.locator('#outcome').selectOption('Unsure');
    await page.locator('.task button').click();
    expect(await page.locator('.reply').innerText()).toContain('unsure · part of key');
  });

  test('has every fact of the terminal', async () => {
    const result = await lots();
    expect(factsMissingFromPage(terminalOf(result), pageOf(result))).toEqual([]);
    const shipped = await run('support_triage', { margin: 0.1 });
    expect(terminalOf(shipped)).toContain('Raise --max-tokens');
    expect(factsMissingFromPage(terminalOf(shipped), pageOf(shipped))).toEqual([]);
  });

  test('rounds a share once, and calls a weighted one weighted', async () => {
    const pack = products(38);
    const replies = repliesTo(pack, 'good').map((line, i) => (i < 8 ? { ...line, reply: '{"answer": -1}' } : line));
    const even = await replay(pack, replies);
    for (const text of [terminalOf(even), pageOf(even)]) {
      expect(text).toMatch(/share of right answers[^]*78\.9%/);
      expect(text).not.toContain('79.0%');
    }
    const diff = diffRuns(even.report, even.report, { minAccuracy: 0.9 });
    expect(reports.diffText(diff, reports.painter(false))).toMatch(/accuracy, 78\.9%, is below[^]*78\.9% → 78\.9%/);
    pack.tasks[0].weight = 5;
    expect(pageOf(await replay(pack, replies))).toMatch(/^(?![^]*share of right answers)[^]*Accuracy is weighted/);
  });

  test('tells a refused call from one that is yet to come', async (context) => {
    const { env } = await chatServer((_, calls) => {
      if (calls.length === 1) return { status: 400, body: { error: { message: 'This prompt is not allowed.' } } };
      return calls.length === 2 ? answer(1) : new Promise(() => {});
    });
    const [cwd, stop] = [folder(), new AbortController()];
    const running = run(products(3), { models: 'm', env, concurrency: 1, signal: stop.signal }, cwd).catch(() => {});
    const soFar = () => readRunSoFar(join(cwd, 'home/runs', readdirSync(join(cwd, 'home/runs'))[0]));
    await expect.poll(soFar, { timeout: 40_000 }).toBeTruthy();
    const { report, texts } = soFar();
    stop.abort();
    await running;
    const page = await open(context, reports.documentOf(reports.packPage(report, texts, null, true)));
    const marks = await page.locator('.task .mark').evaluateAll((all) => all.map(({ title }) => title));
    expect(marks).toEqual(['m: did not run', 'm: wrong', 'm: waiting']);
    await page.locator('.task button').first().click();
    expect(await page.locator('.reply').innerText()).toContain('This prompt is not allowed.');
  });

  test("shows each row its own system text and template, and never the pack's in their place", async () => {
    const variant = (label, more) => ({ label, answer: () => '1', ...more });
    const models = [
      variant('a', { system: 'Text A.' }),
      variant('b', { system: 'Text B.', template: 'Hi! {{prompt}}' }),
    ];
    const result = await run(products(2, { system: 'Text of the pack.' }), { models });
    expect(pageOf(result)).toMatch(
      /System text of a[^]*Text A\.[^]*System text of b[^]*Text B\.[^]*Template of b[^]*Hi! /,
    );
    const ofLastRelease = pageOf({ ...result, texts: { ...result.texts, variants: undefined } });
    expect(ofLastRelease).toContain('This text was not saved');
    expect(pageOf(result) + ofLastRelease).not.toContain('Text of the pack.');
  });

  test('shows tool calls, checks, fields and images', async (context) => {
    const pixel = 'data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';
    const tools = [
      {
        name: 'refund',
        description: 'Refunds.',
        parameters: { type: 'object', properties: { order: { type: 'number' } } },
      },
    ];
    const own = [
      {
        id: 'call',
        type: 'tool_call',
        tools,
        prompt: 'Refund my order, 7.',
        expected: [{ name: 'refund', arguments: { order: 7 } }],
      },
      {
        id: 'note',
        type: 'checks',
        prompt: 'Write to the customer.',
        expected: [{ contains: 'sorry' }, { words: { max: 9 } }],
      },
      { id: 'form', type: 'json', images: [pixel], prompt: 'Read the form.', expected: { city: 'Oslo', total: 3 } },
    ];
    const result = await replay({ theme: 'desk', tasks: own }, [
      { model: 'm', task_id: 'call', reply: '', tool_calls: [{ name: 'refund', arguments: { order: 8 } }] },
      { model: 'm', task_id: 'note', reply: 'No refund.' },
      { model: 'm', task_id: 'form', reply: '{"city": "Oslo", "total": 4}' },
    ]);
    expect(terminalOf(result)).toMatch(
      /By check[^]*sorry.* 0\/1[^]*By field[^]*city +1\/1[^]*total +0\/1[^]*wrong arguments +1/,
    );
    expect(factsMissingFromPage(terminalOf(result), pageOf(result))).toEqual([]);
    const page = await open(context, pageOf(result), PHONE);
    const opened = async (id) => {
      await page.getByRole('button', { name: id, exact: true }).click();
      return page.locator('.opened').innerText();
    };
    expect(await opened('call')).toMatch(/wrong arguments[^]*refund\(\{"order":8\}\)/);
    expect(await opened('note')).toMatch(/failed .*sorry[^]*passed .*words/);
    expect(await opened('form')).toMatch(/Wrong, missing or extra: .*total/);
    await expect.poll(() => page.locator('.opened img').evaluate((image) => image.naturalWidth)).toBe(1);
  });

  test("of an audit filters outages and disagreements, each with the other harness's verdict", async (context) => {
    let texts;
    const logs = ['steady', 'shaky'].map((name) => join(ROOT, `tests/fixtures/logs/inspect/pens-${name}.eval`));
    const [report] = await auditLogs(logs, { env: { SWARPH_HOME: folder() }, onTexts: (saved) => (texts = saved) });
    expect(factsMissingFromPage(terminalOf({ report }), pageOf({ report, texts }))).toEqual([]);
    const page = await open(context, pageOf({ report, texts }));
    for (const [title, calls, note] of [
      ['Outages', report.audit.outages, /Inspect says: (wrong|no score). Outage: ./],
      ['Disagreements', report.audit.disagreements, /Inspect says: (right|wrong). Our engine says: (?!\1)/],
    ]) {
      await part(page, title).getByRole('link', { name: 'Show these tasks' }).click();
      const ids = new Set(calls.map(({ task_id }) => task_id));
      await expect.poll(async () => new Set(await page.locator('.task button').allInnerTexts())).toEqual(ids);
      await page.locator('.task button').first().click();
      expect(await page.locator('.opened').innerText()).toMatch(note);
    }
  });

  test('draws no matrix for open answers', async () => {
    const own = tasks.map((task, i) => ({ ...task, expected: i < 5 ? 'common' : `rare ${i}`, meta: {} }));
    const replies = own.map((task) => ({ model: 'm', task_id: task.id, reply: rightly(task) }));
    const markup = pageOf(await replay({ theme: 'open', tasks: own }, replies));
    expect(markup).toContain('60 tasks have 56 different keys');
  });

  test('keeps markup in a pack or a reply as text, and says where a text is cut', async (context) => {
    const task = { id: MARKUP, type: 'categorical', prompt: MARKUP, expected: MARKUP, meta: { class: MARKUP } };
    const reply = `${MARKUP}${'x'.repeat(30_000)}the end`;
    const pack = { theme: MARKUP, description: MARKUP, system: MARKUP, tasks: [task] };
    const markup = pageOf(await replay(pack, [{ model: MARKUP, task_id: MARKUP, reply, cost_usd: 1 }]));
    expect(markup).toMatch(/default-src 'none'; style-src 'sha256-[^ ]+; script-src 'sha256-[^ ]+;/);
    const page = await open(context, markup, PHONE);
    await page.locator('.task button').click();
    expect(await page.locator('.opened pre').first().textContent()).toBe(MARKUP);
    expect(await page.locator('.reply pre').textContent()).toMatch(/x10,0\d\d characters cut here.*the end$/);
    expect(await page.locator('h1').textContent()).toBe(MARKUP.replace('\u202e', '\\u202e'));
    expect([await page.locator('img, body style').count(), await overflowOf(page)]).toEqual([0, 0]);
  });
});

describe('a comparison of two runs', () => {
  async function runOf(pack, misses) {
    const replies = repliesTo(pack, 'good').flatMap((line, i) =>
      [0, 1].map((repeat) => ({ ...line, repeat, cost_usd: 0.01, ...(i < misses && { reply: '{"answer": -1}' }) })),
    );
    return { href: '/runs/one', ...(await replay(pack, replies)) };
  }

  test('calls a fall that could be chance neutral, shows both prompts, and names what it left out', async (context) => {
    const edited = products(26, { system: 'Be brief.' });
    edited.tasks[3].prompt = 'Multiply the two, please.';
    edited.tasks[24].expected += 1;
    const [before, after] = [await runOf(products(27, { system: 'Be exact.' }), 3), await runOf(edited, 6)];
    const diff = diffRuns(before.report, after.report, {}, [before.texts, after.texts]);
    const body = reports.toHtml(reports.describePackComparison(before, after, diff));
    const page = await open(context, reports.documentOf({ title: 'two runs', body }), PHONE);
    const summary = tileOf(page, 'Is the second run worse?');
    expect([await summary.locator('b').innerText(), await summary.getAttribute('class')]).toEqual([
      'Not shown to be worse',
      'tile neutral',
    ]);
    expect(await page.locator('.good').count()).toBe(0);
    const text = await page.locator('main').innerText();
    expect(text).toContain('Cost of asking each of those tasks once: $0.25');
    expect(text).toMatch(
      /1 task whose key or scoring was edited \(t24\)[^]*1 task asked only in the first run \(t26\)/,
    );
    expect(text).toMatch(/Before\s+Be exact\.\s+After\s+Be brief\./);

    await page.getByRole('link', { name: 't3', exact: true }).click();
    await page.reload();
    expect(await page.locator('.when-linked:visible').innerText()).toMatch(
      /Prompt before\s+What is [^]*Prompt after\s+Multiply the two[^]*Before\s+right[^]*After\s+wrong/,
    );
    expect(await overflowOf(page)).toBe(0);
    const terminal = reports.diffText(diffRuns(before.report, after.report), reports.painter(false));
    // The viewer gives the page its heading.
    expect(factsMissingFromPage(terminal.replace(/.*/, ''), body.markup)).toEqual([]);
  });
});

describe('the texts of a run', () => {
  test('are the replies that were scored, whatever else the ledger holds', async () => {
    const cwd = folder();
    const [first, second] = [
      await chatServer(() => answer(1)),
      await chatServer(({ body }) => answer(body.temperature)),
    ];
    const ask = async ({ env }, temperature) => {
      const { texts } = await run(products(1), { models: 'm', env, temperature, ledger: join(cwd, 'l.jsonl') }, cwd);
      return texts.replies.m;
    };
    await ask(second, 0.5);
    await ask(second, 0.7);
    await ask(first, 0.5);
    expect(await ask(second, 0.5)).toEqual(['{"answer":0.5}']);
    expect(second.calls).toHaveLength(2);
  });

  test('follow repeats that have no number', async () => {
    const { texts } = await replay(
      products(1),
      ['one', 'two'].map((reply) => ({ model: '__proto__', task_id: 't0', reply })),
    );
    expect(Object.entries(texts.replies)).toEqual([['__proto__', ['one', 'two']]]);
  });

  test('are all that a live run leaves of its own ledger, and a refused run leaves nothing', async () => {
    const [cwd, { env }] = [folder(), await chatServer(() => answer(1))];
    await expect(run(products(2), { models: 'm', env, concurrency: 0 }, cwd)).rejects.toThrow('--concurrency');
    await run(products(2), { models: 'm', env }, cwd);
    const [id, ...others] = readdirSync(join(cwd, 'home/runs'));
    const saved = join(cwd, 'home/runs', id);
    expect([others, readdirSync(saved)]).toEqual([[], ['cost-attribution.json', 'run.json', 'texts.json']]);
    expect(JSON.parse(readFileSync(join(saved, 'texts.json'), 'utf8')).replies.m).toHaveLength(2);
  });
});

test.each([
  ['html', /^<!doctype html>[^]*What is 11 times 7[^]*<\/html>\n$/],
  ['markdown', /^## products\n/],
  ['csv', /^model,.*\ngood,/],
])('run --report %s prints that format alone', async (format, shape) => {
  const cwd = folder({ 'p.json': products(3), 'r.jsonl': jsonLines(repliesTo(products(3), 'good')) });
  const result = await swarph(['bench', 'run', '--pack', 'p.json', '--replies', 'r.jsonl', '--report', format], {
    cwd,
  });
  expect(result).toMatchObject({ code: 0, stdout: expect.stringMatching(shape) });
});
