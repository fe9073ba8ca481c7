import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  CLI,
  TEST_KEY,
  answer,
  byName,
  chatServer,
  cleanEnv,
  expectToMatchSchema,
  failure,
  folder,
  jsonLines,
  productIn,
  products,
  repliesTo,
  rightAnswer,
  swarph,
} from '../tooling/src/index.ts';

async function bench(pack, script = byName) {
  const [server, cwd] = [await chatServer(script), folder({ 'p.json': pack })];
  const run = (flags, env = {}) =>
    swarph(['bench', 'run', '--pack', 'p.json', ...flags], { cwd, env: { ...server.env, ...env } });
  return { ...server, cwd, run };
}
const replay = (pack, replies, flags = ['--json']) =>
  swarph(['bench', 'run', '--pack', 'p.json', '--replies', 'r.jsonl', ...flags], {
    cwd: folder({ 'p.json': pack, 'r.jsonl': replies }),
  });

describe('live models', () => {
  test('are ranked, compared and saved, in the normative formats', async () => {
    const { run, cwd } = await bench(products(12));
    const { code, json } = await run([
      '--models',
      'v/bad:free,good:8b:openai:Good',
      '--json',
      '--ledger',
      'l.jsonl',
      '--out',
      'out',
    ]);
    expect([code, json.board.map((row) => [row.label, row.mean_distance, row.cost_usd])]).toEqual([
      0,
      [
        ['Good', 0, null],
        ['v/bad:free', 1, 0],
      ],
    ]);
    expect(json.pairs).toMatchObject([{ a: 'Good', difference: -1, significant: true }]);
    const saved = (file) => readFileSync(join(cwd, file), 'utf8');
    expect(JSON.parse(saved('out/run.json'))).toEqual(json);
    expectToMatchSchema(json, 'run-report');
    expectToMatchSchema(JSON.parse(saved('out/cost-attribution.json')), 'cost-attribution');
    expectToMatchSchema(JSON.parse(saved('l.jsonl').split('\n')[0]), 'ledger-record');
  });

  test('get the system text and the settings verbatim', async () => {
    const system = ' Keep {{this}}.\r\nü ';
    const { run, calls } = await bench(products(12, { system }));
    await run([
      '--models',
      'good',
      '--tasks',
      't0,t1*',
      '--repeats',
      '2',
      '--temperature',
      '0.5',
      '--max-tokens',
      '64',
      '--reasoning-effort',
      'low',
    ]);
    expect(calls).toHaveLength(8);
    expect(calls[0].body).toMatchObject({
      temperature: 0.5,
      max_tokens: 64,
      reasoning_effort: 'low',
      messages: [{ content: system }, {}],
    });
  });

  test.each([
    [['--tasks', 'nope*'], 'no id fits'],
    [['--concurrency', '0'], '--concurrency must be'],
    [['--repeats', 'two'], 'plain number'],
    [['--ledger', 'p.json'], 'not a ledger'],
    [['--max-usd', '1'], '--allow-unpriced'],
  ])('are not called after %j', async (flags, cause) => {
    const { run, calls } = await bench(products(2));
    expect(await run(['--models', 'good', ...flags])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(calls).toEqual([]);
  });

  test('with no key show as not run, or stop the run under --strict', async () => {
    const { run, calls } = await bench(products(2));
    expect([(await run(['--models', 'good,a/b', '--strict'], { OPENROUTER_API_KEY: '' })).code, calls.length]).toEqual([
      2, 0,
    ]);
    expect(await run(['--models', 'good,a/b'], { OPENROUTER_API_KEY: '' })).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/good +100.0%[^]*a\/b +incomplete/),
      stderr: expect.stringContaining('OPENROUTER_API_KEY'),
    });
  });

  test('never see an invalid pack, and a leak earns a warning', async () => {
    expect((await (await bench(products(0))).run(['--models', 'good'])).code).toBe(1);
    const pack = products(3);
    pack.tasks[0].prompt += ' The answer is 77.';
    expect((await (await bench(pack)).run(['--models', 'good'])).stderr).toContain('leaks 1 answer (t0)');
  });

  test('leave no credential on disk or in the output, even when the server repeats it', async () => {
    const { run, cwd } = await bench(products(2), ({ model, headers }) =>
      model === 'a' ? { content: headers.authorization } : failure(401, { message: `bad ${headers.authorization}` }),
    );
    const { stdout, stderr } = await run(['--models', 'a,v/b', '--json']);
    const files = readdirSync(cwd, { recursive: true }).filter((file) => /\.jsonl?$/.test(file));
    expect(files.length).toBeGreaterThan(3);
    expect([stdout, stderr, ...files.map((file) => readFileSync(join(cwd, file), 'utf8'))].join()).not.toContain(
      TEST_KEY,
    );
  });
});

describe('the table', () => {
  test('shows a model that hides behind its mean', async () => {
    const tasks = Array.from({ length: 20 }, (_, i) => ({
      id: `t${i}`,
      type: 'categorical',
      prompt: `Lot ${i}?`,
      expected: i < 2 ? 'BUY' : 'SKIP',
    }));
    const replies = tasks.map(({ id }) => ({ model: 'm', task_id: id, reply: '{"answer": "SKIP"}' }));
    const { stdout } = await replay({ theme: 'lots', tasks }, jsonLines(replies), []);
    expect(stdout).toMatch(/Recorded replies[^]*by always answering "SKIP"[^]*Not shown to beat it: m[^]*BUY +0\/2/);
  });

  test('gives advice on replies that were cut off', async () => {
    const { run } = await bench(products(2), () => ({ content: null, finish: 'length' }));
    expect(await run(['--models', 'm'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('a token limit that you did not set'),
    });
    expect((await run(['--models', 'm', '--max-tokens', '9'])).stdout).toMatch(/Truncated: 2 replies.*--max-tokens/);
  });
});

describe('recorded replies', () => {
  const pack = products(4);
  const lines = repliesTo(pack, 'good', '__proto__');

  test('give the same output every time, whatever the line ends, a BOM or empty rows', async () => {
    const { stdout, json } = await replay(pack, jsonLines(lines));
    expect(Object.keys(json.detail)).toEqual(['good', '__proto__']);
    expect((await replay(pack, `\ufeff${jsonLines(lines).replaceAll('\n', '\r\n\r\n')}`)).stdout).toBe(stdout);
  });

  test('that miss a task leave that model incomplete and last', async () => {
    const { code, json } = await replay(pack, jsonLines(lines.slice(1)));
    expect([code, json.board.map(({ complete }) => complete), json.pairs]).toEqual([2, [true, false], []]);
  });

  test.each([
    [`${jsonLines(lines)}{"model"`, 'r.jsonl:9: not valid JSON'],
    [jsonLines([{ model: 'm', task_id: 't0' }]), 'r.jsonl:1: "reply" is missing'],
    [jsonLines([...lines, lines[0]]), 'r.jsonl:9: a duplicate reply'],
    [jsonLines([{ ...lines[0], task_id: 'other' }]), 'no reply to a task of this pack'],
    [jsonLines([{ ...lines[0], version: 2, prompt_hash: '' }]), 'later swarph'],
  ])('that are unfit name the cause: %#', async (replies, cause) => {
    expect(await replay(pack, replies)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });
});

describe('diff', () => {
  test('fails only on a regression that the paired test supports', async () => {
    let wrongUpTo = 0;
    const { run, cwd } = await bench(products(20), (call) =>
      products(wrongUpTo).tasks.some(({ expected }) => expected === productIn(call.prompt))
        ? answer(0)
        : rightAnswer(call),
    );
    for (wrongUpTo of [0, 2, 12])
      writeFileSync(join(cwd, `${wrongUpTo}.json`), (await run(['--models', 'm', '--no-cache', '--json'])).stdout);
    const diff = (...args) => swarph(['bench', 'diff', ...args], { cwd });

    const slight = await diff('0.json', '2.json', '--json');
    expect([
      slight.code,
      slight.json.models[0].verdict,
      slight.json.models[0].flips.map(({ task_id }) => task_id),
    ]).toEqual([0, 'unproven', ['t0', 't1']]);
    expect(await diff('previous', 'latest')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('10 got worse and 0 better'),
    });
    const [newest] = (await swarph(['bench', 'runs', '--json'], { cwd })).json;
    expect(await diff(newest.id, '0.json')).toMatchObject({ code: 0, stdout: expect.stringContaining('improvement') });
    expect(await diff('p.json', 'latest')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not a valid run report'),
    });
  });

  test('gives no verdict on an incomplete run', async () => {
    const { run, cwd } = await bench(products(3), (call, calls) =>
      calls.length === 1 ? failure(400, { message: 'no' }) : rightAnswer(call),
    );
    await run(['--models', 'm']);
    await run(['--models', 'm']);
    expect((await swarph(['bench', 'diff', 'previous', 'latest'], { cwd })).code).toBe(2);
  });
});

test('a long report reaches a slow reader whole, and a reader may leave early', async () => {
  const pack = products(1500);
  const cwd = folder({ 'p.json': pack, 'r.jsonl': jsonLines(repliesTo(pack, 'good')) });
  const command = `"${process.execPath}" "${CLI}" bench run --pack p.json --replies r.jsonl --report json`;
  const piped = (rest) => execFileSync('bash', ['-o', 'pipefail', '-c', command + rest], { cwd, env: cleanEnv(cwd) });
  // Sharing the pipe with standard error makes it refuse what it has no room for.
  const output = piped(' 2>&1 | (sleep 1; cat)').toString();
  const report = JSON.parse(output.slice(output.indexOf('{'), output.lastIndexOf('}') + 1));
  expect(report.detail.good).toHaveLength(1500);
  expect(piped(' 2>/dev/null | head -c 1').toString()).toBe('{');
});

test.each([
  ['Answer as the help desk of acme.com', 0],
  ['请只回答数字。', 0],
  ['prompts/sytem.txt', 2],
  ['My Prompts/v2.prompt', 2],
])('--system %s is a text, or a file that is missing', async (system, exitCode) => {
  const { env, calls } = await chatServer(rightAnswer);
  const cwd = folder({ 'p.json': products(1) });
  const { code } = await swarph(['bench', 'run', '--pack', 'p.json', '--model', 'm', '--system', system], { cwd, env });
  expect([code, calls.map(({ body }) => body.messages[0].content)]).toEqual([exitCode, exitCode === 0 ? [system] : []]);
});

test('a system text cannot be laid over recorded replies', async () => {
  const { code, stderr } = await swarph(['bench', 'run', '--pack', 'support_triage', '--system', 'Be brief.'], {
    cwd: folder(),
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining('no recorded reply was given to that')]);
});

test('`diff previous latest` keeps to the pack of the latest run', async () => {
  const cwd = folder();
  for (const pack of ['support_triage', 'invoice_arithmetic', 'support_triage'])
    await swarph(['bench', 'run', '--pack', pack], { cwd });
  expect((await swarph(['bench', 'diff', 'previous', 'latest'], { cwd })).code).toBe(0);
});
