import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runPack } from '../packages/bench/src/index.ts';
import { startHeartbeat } from '../packages/runs/src/heartbeat.ts';
import { startViewer } from '../packages/viewer/src/index.ts';
import { appendToJournal, createJournal } from '../packages/runs/src/index.ts';
import {
  chatServer,
  factsMissingFromPage,
  folder,
  jsonLines,
  products,
  repliesTo,
  rightAnswer,
  swarph,
} from '../tooling/src/index.ts';
import { attempt, solveReport } from '../tooling/src/solve-reports.ts';

const TOKEN = 'a:long-sécret';
const WITHOUT_TAGS = /<style>[^]*?<\/style>|<[^>]*>/g;

/** Not `fetch`, which would not send a Host header of our choosing. */
async function ask(url, options = {}) {
  const [response] = await once(request(url, options).end(), 'response');
  const body = await text(response);
  const words = body.replace(WITHOUT_TAGS, ' ').replace(/\s+/g, ' ');
  return { status: response.statusCode, headers: response.headers, body, words };
}

async function view(home, token) {
  const faults = [];
  const onFault = (fault) => faults.push(fault);
  const viewer = await startViewer({ host: '127.0.0.1', port: 0, token, home, onFault });
  onTestFinished(() => viewer.close());
  const get = (path, options) => ask(viewer.url, { path, ...options });
  return { get, faults, url: viewer.url, runs: async () => JSON.parse((await get('/api/runs')).body).runs };
}

async function save(home, pack, model) {
  const cwd = folder({ 'p.json': pack, 'r.jsonl': jsonLines(repliesTo(pack, model)) });
  let id;
  const onSaved = (saved) => (id = basename(saved));
  await runPack(join(cwd, 'p.json'), { replies: join(cwd, 'r.jsonl'), env: { SWARPH_HOME: home }, onSaved });
  rmSync(cwd, { recursive: true });
  return id;
}

describe('saved runs', () => {
  test('open and compare after their pack and replies are gone', async () => {
    const home = folder();
    const { get, runs } = await view(home);
    expect((await get('/')).words).toContain('No run is saved yet');
    const [good, bad] = [await save(home, products(12), 'good'), await save(home, products(12), 'bad')];
    const other = await save(home, products(3, { theme: 'other' }), 'good');

    expect((await runs())[1]).toMatchObject({
      id: bad,
      state: 'complete',
      models: ['bad'],
      leaders: ['bad'],
      result: { text: '0.0%' },
      caveat: 'recorded replies',
    });
    expect((await get(`/compare?after=${bad}`)).body.match(/before=[^"]+/g)).toEqual([
      `before=${good}&amp;after=${bad}`,
    ]);
    expect([(await get('/?search=OTHER')).words.includes('products'), (await get('/?skip=100')).words]).toEqual([
      false,
      expect.stringContaining('No run is on this page'),
    ]);
    expect((await get(`/runs/${good}`)).body).toMatch(/What is 11 times 7.*answer\\":77/);
    expect((await get(`/compare?before=${good}&after=${bad}`)).words).toMatch(
      /1 of 1 model got worse.*good → bad regression.*12 got worse.*What is 11 times 7.*Before right · read as 77.*After wrong/,
    );
    expect(await get(`/compare?before=${good}&after=${other}`)).toMatchObject({
      status: 422,
      words: expect.stringContaining('different packs'),
    });
  });

  test('of one pack have a history, on a page and in the terminal', async () => {
    const home = folder();
    const first = await save(home, products(6), 'bad');
    await save(home, { ...products(8), system: 'Be exact.' }, 'good');
    const bench = (...args) => swarph(['bench', 'runs', ...args], { cwd: folder(), env: { SWARPH_HOME: home } });
    const [history, listed] = await Promise.all([bench('--pack', 'products'), bench('--search', 'bad')]);
    expect(history.stdout).toMatch(/the 6 tasks that 2 runs share[^]*bad +0.0%[^]*good +100.0%.* pack/);
    expect(listed.stdout).toMatch(new RegExp(`^run.*\\n${first} +products +pack, 6 tasks +bad +0.0% +complete.*\\n$`));
    const { get } = await view(home);
    const [page, list] = [await get('/history?pack=products'), await get('/')];
    expect(page.body).toContain('<svg');
    expect([factsMissingFromPage(history.stdout, page.body), factsMissingFromPage(listed.stdout, list.body)]).toEqual([
      [],
      [],
    ]);
    expect((await get('/history?pack=other')).words).toContain('no saved run is of a pack called');
  });

  test('that are damaged or lack their texts spoil nothing else', async () => {
    const home = folder({ 'runs/20200101-000000-000-aaaa/run.json': '{"version": 1, "boa' });
    const [old, odd] = [await save(home, products(3), 'good'), await save(home, products(3), 'good')];
    rmSync(join(home, 'runs', old, 'texts.json'));
    writeFileSync(join(home, 'runs', odd, 'run.json'), '{"version": 1, "pack": {}, "board": []}');
    const { get, runs } = await view(home);
    expect((await runs()).map(({ state }) => state)).toEqual(['unreadable', 'complete', 'unreadable']);
    expect((await get('/')).words).toContain('not valid JSON');
    expect((await get(`/runs/${old}`)).words).toContain('saved without its texts');
    writeFileSync(join(home, 'runs', old, 'texts.json'), '{"version": 1}');
    expect((await get(`/runs/${old}`)).words).toMatch(/replies cannot be shown.*100.0%/);
  });

  test('on instances open with their trajectories, compare, and are told running from killed', async () => {
    const ids = [1, 2, 3].map((day) => `2020010${day}-000000-000-aaaa`);
    const eight = (outcome) =>
      Array.from({ length: 8 }, (_, i) =>
        attempt(`bug-${i}`, 'small', outcome, { trajectories: ['trajectories/a.jsonl'] }),
      );
    const home = folder({
      [`runs/${ids[0]}/solve.json`]: solveReport(eight('unresolved')),
      [`runs/${ids[1]}/solve.json`]: solveReport(eight('resolved')),
      [`runs/${ids[2]}/solve.json`]: solveReport(eight('resolved'), { finished: false, ok: false }),
    });
    const keep = (entry) => appendToJournal(join(home, 'runs', ids[1], 'trajectories/a.jsonl'), entry);
    await createJournal([], keep).step('message', async () => 'Try again.');
    const { get, runs } = await view(home);
    expect((await get(`/runs/${ids[1]}`)).words).toMatch(/small 8 of 8 100.0% 63.0% to 100.0%.*Try again\./);
    expect((await get(`/runs/${ids[0]}`)).words).toContain('a.jsonl is missing');
    const compare = async (before, after) => (await get(`/compare?before=${ids[before]}&after=${ids[after]}`)).words;
    expect(await compare(0, 1)).toMatch(/improvement Resolved 0 → 8 Change in the rate \+100.0 points/);
    expect(await compare(1, 0)).toContain('regression');

    const stop = startHeartbeat(join(home, 'runs', ids[2]), () => {});
    expect((await get(`/runs/${ids[2]}`)).words).toMatch(/^(?!.*100.0%).*Running/);
    stop();
    expect((await runs()).map(({ state }) => state)).toEqual(['killed', 'complete', 'complete']);
  });

  test('in progress are told from killed ones, and neither is ranked', async () => {
    const server = await chatServer((call, calls) => (calls.length <= 3 ? rightAnswer(call) : new Promise(() => {})));
    const cwd = folder({ 'p.json': products(5) });
    const { get, runs } = await view(join(cwd, '.home/swarph'));
    let child;
    const args = ['bench', 'run', '--pack', 'p.json', '--models', 'good'];
    const ended = swarph(args, { cwd, env: server.env, onStart: (started) => (child = started) });
    onTestFinished(() => child.kill('SIGKILL'));

    const progress = async () => get(`/runs/${(await runs())[0]?.id}`);
    await expect
      .poll(async () => (await progress()).words, { timeout: 40_000, interval: 300 })
      .toMatch(/Running.* 3\/5/);
    const [{ id, state }] = await runs();
    expect([state, JSON.parse((await get(`/runs/${id}?live`)).body).status]).toEqual([
      'running',
      expect.stringContaining('3/5'),
    ]);

    child.kill('SIGKILL');
    await ended;
    expect((await runs())[0].state).toBe('killed');
    expect((await get(`/runs/${id}/so-far`)).words).toMatch(/Killed.*no model is ranked.*incomplete 3\/5/);
    expect((await get(`/compare?before=${id}&after=${id}`)).words).toContain('has not ended');
  });
});

describe('the server', () => {
  test('only reads, only serves runs, and only answers to loopback names', async () => {
    const { get } = await view(folder({ 'run.json': {} }));
    const statusOf = async (...args) => (await get(...args)).status;
    const withHost = (host) => statusOf('/', { headers: { host } });
    expect(await Promise.all(['LOCALHOST:8080', '[::1]:1', '127.0.0.1'].map(withHost))).toEqual([200, 200, 200]);
    const strangers = ['example.test', '127.0.0.1.example.test', 'example.test:80@localhost'];
    expect(await Promise.all(strangers.map(withHost))).toEqual([403, 403, 403]);
    const paths = ['/runs/..%2F', '/runs/%', '/runs/../run.json', '/compare'];
    expect(await Promise.all(paths.map((path) => statusOf(path)))).toEqual([404, 404, 404, 404]);
    expect([await statusOf('/', { method: 'DELETE' }), await statusOf('//')]).toEqual([405, 400]);
  });

  test('with a token wants it for everything but the health check', async () => {
    const { get } = await view(folder(), TOKEN);
    const statusOf = async (path, authorization) =>
      (await get(path, { headers: authorization && { authorization } })).status;
    const basic = (password) => `Basic ${Buffer.from(`me:${password}`).toString('base64')}`;
    expect([await statusOf('/api/health'), await statusOf('/', basic(TOKEN))]).toEqual([200, 200]);
    const refused = [['/'], ['/api/runs'], ['/nothing'], ['/api/health/../runs'], ['/', basic('')], ['/', 'Bearer a']];
    expect(await Promise.all(refused.map((args) => statusOf(...args)))).toEqual(refused.map(() => 401));
  });
});

describe('swarph view', () => {
  test('serves on 127.0.0.1 until it is stopped', async () => {
    let child;
    const env = { SWARPH_WEB_TOKEN: 'secret' };
    const ended = swarph(['view', '--port', '0'], { cwd: folder(), env, onStart: (started) => (child = started) });
    onTestFinished(() => child.kill());
    const url = String((await once(child.stdout, 'data'))[0]).trim();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const answers = [await ask(url), await ask(url, { headers: { authorization: 'Bearer secret' } })];
    expect(answers.map(({ status }) => status)).toEqual([401, 200]);
    child.kill('SIGINT');
    expect((await ended).code).toBe(0);
  });

  test('refuses another address without a token, and a port that it cannot have', async () => {
    const start = (host, port, token) => startViewer({ host, port, token, home: folder(), onFault() {} });
    await expect(start('0.0.0.0', 0)).rejects.toThrow('SWARPH_WEB_TOKEN');
    await expect(start('', 0, '')).rejects.toThrow('SWARPH_WEB_TOKEN');
    await expect(start('127.0.0.1', 70_000)).rejects.toThrow('--port must be');
    await expect(start('127.0.0.1', Number(new URL((await view(folder())).url).port))).rejects.toThrow('in use');
  });
});
