import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { runPack } from '../packages/library/src/index.ts';
import { batchServer } from '../tooling/src/batch-server.ts';
import { CLI, chatServer, cleanEnv, folder, products, rightAnswer, swarph } from '../tooling/src/index.ts';

const RUN = ['bench', 'run', '--pack', 'p.json', '--models', 'm', '--json', '--concurrency', '4'];

async function library() {
  const [{ env, calls }, cwd] = [await chatServer(rightAnswer), folder()];
  /** Gives the report, and how many calls it took. */
  const run = async (pack, options = {}) => {
    const before = calls.length;
    const { vars, ...rest } = options;
    const report = await runPack(pack, { models: 'm', env: cleanEnv(cwd, { ...env, ...vars }), ...rest });
    return { ...report, calls: calls.length - before };
  };
  return { run, cwd };
}

test.each([
  ['SIGINT', 2],
  ['SIGKILL', null],
])('after %s the same command makes only the missing calls', async (signal, code) => {
  let child;
  const { env, calls } = await chatServer((call, all) => {
    if (all.length === 24) child.kill(signal);
    return all.length > 20 && child ? new Promise(() => {}) : rightAnswer(call);
  });
  const cwd = folder({ 'p.json': products(40) });
  expect((await swarph(RUN, { cwd, env, onStart: (started) => (child = started) })).code).toBe(code);
  child = undefined;
  calls.splice(20, 4, ...Array(5));
  expect([(await swarph(RUN, { cwd, env })).json.board[0].ran, calls.length - 25]).toEqual([40, 20]);
});

test('a disk that fills up stops the run, and what was written is kept', async () => {
  const [{ env, calls }, cwd] = [await chatServer(rightAnswer), folder({ 'p.json': products(200) })];
  const limited = ['-c', `trap '' XFSZ; ulimit -f 8; exec "$@"`, 'bash', process.execPath, CLI, ...RUN];
  const failed = await promisify(execFile)('bash', limited, { cwd, env: cleanEnv(cwd, env) }).catch((error) => error);
  expect(failed).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot write') });
  expect(calls.length).toBeLessThan(40);
  expect((await swarph(RUN, { cwd, env })).code).toBe(0);
  expect(calls.length).toBeLessThanOrEqual(205);
});

test('two runs at once leave one ledger whole', async () => {
  const [{ env }, cwd] = [await chatServer(rightAnswer), folder({ 'p.json': products(150) })];
  await Promise.all(
    ['a', 'b'].map((model) => swarph([...RUN, '--models', model, '--ledger', 'l.jsonl'], { cwd, env })),
  );
  const { code, json } = await swarph(['bench', 'run', '--pack', 'p.json', '--replies', 'l.jsonl', '--json'], { cwd });
  expect([code, json.warnings, json.board.map(({ ran }) => ran)]).toEqual([0, [], [150, 150]]);
});

test.each([1, 3, 30, 200])('a last line torn after %i bytes costs one call', async (kept) => {
  const { run, cwd } = await library();
  const ledger = join(cwd, 'l.jsonl');
  await run(products(3), { ledger });
  const lines = readFileSync(ledger, 'utf8').split('\n');
  writeFileSync(ledger, `${lines[0]}\n${lines[1]}\n${lines[2].slice(0, kept)}`);
  expect((await run(products(3), { ledger, vars: { SWARPH_HOME: folder() } })).calls).toBe(1);
  expect((await runPack(products(3), { replies: ledger, env: cleanEnv(cwd) })).ok).toBe(true);
});

test('the cache key holds what can change a reply, and nothing else', async () => {
  const { run } = await library();
  const pack = products(2);
  await run(pack);
  const renamed = {
    ...pack,
    theme: 'other',
    tasks: pack.tasks.map((task) => ({ ...task, id: `x${task.id}`, expected: -1 })),
  };
  expect(await run(renamed, { models: 'm:openai:Label', concurrency: 1 })).toMatchObject({
    calls: 0,
    board: [{ mean_distance: 1 }],
  });

  const elsewhere = await chatServer(rightAnswer);
  await run(pack, { vars: elsewhere.env });
  expect(elsewhere.calls).toHaveLength(2);
  expect((await run({ ...pack, system: 'Be terse.' })).calls).toBe(2);
  const changes = [
    { models: 'n' },
    { temperature: 0 },
    { maxTokens: 9 },
    { reasoningEffort: 'low' },
    { repeats: 2 },
    { cache: false },
  ];
  for (const change of changes) expect((await run(pack, change)).calls).toBe(2);
});

test('one model under two labels is two samples', async () => {
  const { run } = await library();
  const models = 'm:openai:A,m:openai:B';
  expect([(await run(products(3), { models })).calls, (await run(products(3), { models })).calls]).toEqual([6, 0]);
});

test('a ledger gets cached replies too, once', async () => {
  const { run, cwd } = await library();
  const ledger = join(cwd, 'l.jsonl');
  for (const options of [{}, { ledger }, { ledger }]) await run(products(3), options);
  expect(readFileSync(ledger, 'utf8').trim().split('\n')).toHaveLength(3);
});

test('a batch survives a restart without being submitted again, and only its gaps are', async () => {
  const [server, cwd] = [await batchServer(rightAnswer), folder({ 'p.json': products(5) })];
  const polls = () => server.requests.filter((line) => /^GET .*batches\/./.test(line)).length;
  let child;
  const first = swarph([...RUN, '--batch'], { cwd, env: server.env, onStart: (started) => (child = started) });
  await vi.waitFor(() => expect(polls()).toBeGreaterThan(0), 30_000);
  child.kill('SIGKILL');
  await first;

  await server.end({ status: 'expired', ran: 3 });
  const second = await swarph([...RUN, '--batch'], { cwd, env: server.env });
  expect([second.code, second.json.board[0].ran, server.submissions.length]).toEqual([2, 3, 1]);

  const third = swarph([...RUN, '--batch'], { cwd, env: server.env });
  await vi.waitFor(() => expect(server.submissions[1]?.requests).toHaveLength(2), 30_000);
  await server.end();
  expect((await third).json.board[0]).toMatchObject({ complete: true, mean_distance: 0 });
});
