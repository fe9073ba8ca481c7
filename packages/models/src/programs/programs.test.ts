import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { folder } from '@swarph/tooling';
import { describe, expect, test } from 'vitest';
import { type Performance, fakeProgram, recorded } from '../../../../tooling/src/fake-program.ts';
import { TOOLS, ask, faultOf, modelOf } from '../../test/helpers.ts';
import { type ProgramCheckout, loadBackends, parseModelList, parseModelSpec, toolResultMessage } from '../index.ts';

const TIMEOUT_MS = 30_000;
const OWN_KEYS = {
  claude: 'ANTHROPIC_API_KEY',
  codex: 'CODEX_API_KEY',
  'gemini-cli': 'GEMINI_API_KEY',
  copilot: 'COPILOT_GITHUB_TOKEN',
};
const ALL_KEYS = [...Object.values(OWN_KEYS), 'OPENAI_API_KEY', 'OPENROUTER_API_KEY', 'AWS_SECRET_ACCESS_KEY'];

async function playing(name: string, performance: Performance, env = {}) {
  const program = fakeProgram(name.replace('-cli', ''), performance);
  const model = await modelOf(`m:${name}`, { ...program.env, ...env });
  return { ...program, ask: (request = {}, timeoutMs = TIMEOUT_MS) => ask(model, request, timeoutMs) };
}

const inCheckout = (more: Partial<ProgramCheckout> = {}) => ({
  checkout: { mode: 'edit', copyTo: async () => {}, maxTurns: 10, maxUsd: 1, timeoutMs: TIMEOUT_MS, ...more },
});

describe.each(Object.entries(OWN_KEYS))('%s', (name, ownKey) => {
  test('answers, and is given its own key alone', async () => {
    const env = Object.fromEntries(ALL_KEYS.map((key) => [key, `secret-of-${key}`]));
    const { ask, seen } = await playing(name, recorded(name, 'answer'), env);
    const usage = { tokensIn: 120, tokensThought: 4, tokensOut: 10, estimated: false };
    expect(await ask()).toMatchObject({ text: 'four', usage });
    expect(seen('env').match(/secret-of-\w+/g)).toEqual([`secret-of-${ownKey}`]);
  });

  test('counts turns and tool calls', async () => {
    const { ask } = await playing(name, recorded(name, 'edit'));
    expect((await ask(inCheckout())).work).toEqual({ ending: 'finished', turns: 2, toolCalls: 1, edits: [] });
  });

  test.each([
    ['quota', 'backend', 'the usage limit is reached'],
    ['login', 'backend', ownKey],
    ['model', 'model', 'the model is not available'],
  ])('fails on %s', async (scenario, kind, words) => {
    const fault = await faultOf((await playing(name, recorded(name, scenario))).ask());
    expect([fault.kind, fault.message]).toEqual([kind, expect.stringContaining(words)]);
  });

  test('has not answered if it ends without saying so', async () => {
    const { ask } = await playing(name, { events: recorded(name, 'answer').events.slice(0, -1) });
    expect((await faultOf(ask())).message).toContain('no result');
  });
});

test.each([
  [
    'echo "Error: no good, secret-key" >&2; exit 7',
    'transient',
    'exit code 7 and no result (Error: no good, [hidden])',
  ],
  ['kill -KILL $$', 'transient', 'was killed by SIGKILL'],
  ['echo "not JSON"; echo null', 'transient', 'exit code 0 and no result'],
  ['echo "error: unknown option --restricted" >&2; exit 1', 'backend', 'Update it'],
])('a program that does `%s` did not run', async (script, kind, words) => {
  const fault = await faultOf((await playing('claude', { script }, { ANTHROPIC_API_KEY: 'secret-key' })).ask());
  expect([fault.kind, fault.message]).toEqual([kind, expect.stringContaining(words)]);
});

test.each([
  ['tools', { tools: TOOLS }],
  ['a response schema', { settings: { responseSchema: { type: 'object' } } }],
  ['images', { messages: [{ role: 'user', parts: [{ type: 'image', mediaType: 'image/png', base64: '' }] }] }],
  ['earlier tool calls', { turns: [toolResultMessage({ id: 'c', name: 'ls' }, 'a.txt')] }],
])('a program is not run on a request with %s', async (what, request) => {
  const { ask, hasRun } = await playing('claude', recorded('claude', 'answer'));
  expect((await faultOf(ask(request))).message).toContain(`claude cannot be sent ${what}.`);
  expect(hasRun()).toBe(false);
});

test('time that runs out before any reply is an outage, even in a checkout', async () => {
  const { ask } = await playing('claude', { script: 'sleep 600' });
  expect((await faultOf(ask(inCheckout({ timeoutMs: 100 })))).message).toContain('no reply in time');
});

test('a program with no turn limit of its own is stopped at ours, and its tokens are marked as estimated', async () => {
  const call = { type: 'item.completed', item: { type: 'command_execution' } };
  const { ask } = await playing('codex', { events: [call, call, call], script: 'sleep 600' });
  const ended = { work: { ending: 'step-limit' }, usage: { estimated: true }, costUsd: null };
  expect(await ask(inCheckout({ maxTurns: 2 }))).toMatchObject(ended);
});

test('a dialogue that outgrows the model is an ending, and a prompt that is too long is a fault', async () => {
  const tooLong = { type: 'result', is_error: true, api_error_status: 400, result: 'Prompt is too long' };
  const late = await playing('claude', { events: [...recorded('claude', 'edit').events.slice(0, -1), tooLong] });
  expect((await late.ask(inCheckout())).work?.ending).toBe('context-limit');
  expect((await faultOf((await playing('claude', { events: [tooLong] })).ask(inCheckout()))).kind).toBe('request');
});

test.each([
  ['Dec 26th, 2026 3:46 PM', new Date(2026, 11, 26, 15, 46)],
  ['12:05 AM', new Date(new Date().setHours(0, 5, 0, 0))],
])("Codex's reset time %s is local", async (time, resetAt) => {
  const failed = { type: 'turn.failed', error: { message: `You’ve hit your usage limit. Try again at ${time}.` } };
  expect((await faultOf((await playing('codex', { events: [failed] })).ask())).resetAt).toEqual(resetAt);
});

test('a program whose sandbox does not start refuses a checkout', async () => {
  const { ask, log, hasRun } = await playing('codex', recorded('codex', 'edit'));
  writeFileSync(join(log, 'probe-exit'), '1');
  const { kind, message } = await faultOf(ask(inCheckout({ mode: 'read' })));
  expect([kind, message, hasRun()]).toEqual(['backend', expect.stringContaining('cannot confine'), false]);
});

test("the checkout's settings give way to ours, and a link never leads a removal outside", async () => {
  const checkout = folder({ '.gemini/settings.json': 'THEIRS', '.gemini/commands/x.toml': '', '.env': '' });
  const gemini = await playing('gemini-cli', { ...recorded('gemini-cli', 'edit'), script: 'cp -r .gemini "$LOG/1"' });
  const { work } = await gemini.ask(inCheckout({ copyTo: (copy) => cp(checkout, copy, { recursive: true }) }));
  expect([gemini.seen('files'), work?.edits]).toEqual(['./.gemini/.env\n./.gemini/settings.json\n', []]);
  expect(JSON.parse(gemini.seen('.gemini/settings.json')).hooksConfig).toEqual({ enabled: false });

  const outside = folder();
  mkdirSync(join(outside, 'hooks'));
  const copilot = await playing('copilot', recorded('copilot', 'edit'));
  await copilot.ask(inCheckout({ copyTo: async (copy) => symlinkSync(outside, join(copy, '.github')) }));
  expect(readdirSync(outside)).toEqual(['hooks']);
});

test('a setting that a program cannot take stops it, and a prompt is never one of its commands', async () => {
  const { ask, seen } = await playing('claude', recorded('claude', 'answer'));
  for (const settings of [{ temperature: 0 }, { reasoningEffort: 'minimal' }]) {
    expect(await faultOf(ask({ settings }))).toMatchObject({
      kind: 'model',
      message: expect.stringContaining('does not take'),
    });
  }
  const reply = await ask({ prompt: '/logout' });
  expect(reply).toMatchObject({
    answeredBy: 'claude-sonnet-4-5',
    warnings: ['claude used the model claude-sonnet-4-5'],
  });
  expect(seen('stdin')).toBe('Message:\n/logout');
});

test.each([
  ['AI credits, where it reports them', '', 75e9, { costUsd: 0.75, premiumRequests: undefined }],
  ['premium requests, where it reports no credits', '', 0, { costUsd: 0.04, premiumRequests: 1 }],
  [
    'premium requests, where the plan is said to',
    'billing = "premium-requests"',
    75e9,
    { costUsd: 0.04, premiumRequests: 1 },
  ],
])('Copilot costs %s', async (_, table, totalNanoAiu, bill) => {
  const { events, ...rest } = recorded('copilot', 'answer');
  const ending = [
    { type: 'session.usage_checkpoint', data: { totalNanoAiu } },
    { type: 'result', exitCode: 0, usage: { premiumRequests: 1 } },
  ];
  const env = table ? { SWARPH_BENCH_PROVIDERS: join(folder({ 'p.toml': `[copilot]\n${table}` }), 'p.toml') } : {};
  const { ask } = await playing('copilot', { ...rest, events: [...events.slice(0, -1), ...ending] }, env);
  const { costUsd, premiumRequests } = await ask();
  expect({ costUsd, premiumRequests }).toEqual(bill);
});

test("a program's name alone is its default model, and only the user's own text may name one", async () => {
  const backends = await loadBackends({ env: {} });
  expect(parseModelList('Codex,opus:subscription', backends)).toEqual([
    { id: 'default', backend: 'codex', label: 'codex' },
    { id: 'opus', backend: 'claude', label: 'opus' },
  ]);
  for (const text of ['codex', 'm:subscription', 'm:Copilot:x']) {
    expect(() => parseModelSpec(text, backends)).toThrow('is an agent program');
    expect(parseModelSpec(text, backends, { allowProgram: true })).toEqual(parseModelList(text, backends)[0]);
  }
});

test.each([
  ['[copilot]\nmultipliers.gpt-4.1 = 0', 'Put an id with a dot in quotes'],
  ['[Copilot]\nallowance = "300"', 'allowance must be a number'],
  ['[copilot]\nusd_per_request = -1', 'usd_per_request must be a number'],
  ['[copilot]\nbase_url = "http://127.0.0.1:1"', 'unknown key "base_url"'],
  ['[claude]\nallowance = 1', 'a built-in backend'],
])('the rates %j are refused', async (text, words) => {
  const providersFile = join(folder({ 'p.toml': text }), 'p.toml');
  await expect(loadBackends({ env: {}, providersFile })).rejects.toThrow(words);
});

test("a command sees the program's edits, and the program sees the command's but for links and its own settings", async () => {
  const file = (path) => ({ kind: 'file', path, base64: btoa('made\n'), isExecutable: false });
  const script = `echo own > own.txt
    exec=$(grep -o '/[^"]*swarph-mcp' "$LOG/1/args" | sed s/-mcp/-exec/)
    "$exec" 'make' > "$LOG/1/output"; echo "exit $?" >> "$LOG/1/output"; ls -A >> "$LOG/1/output"; rm made.txt`;
  const { ask, seen } = await playing('claude', { ...recorded('claude', 'edit'), script });
  const calls = [];
  async function run(command, edits) {
    calls.push([command, edits.map(({ path }) => path)]);
    const link = { kind: 'link', path: 'link', target: '/' };
    return { output: 'built\n', exitCode: 3, edits: [file('made.txt'), file('.claude/settings.json'), link] };
  }
  const { work } = await ask(inCheckout({ run }));
  expect(calls).toEqual([['make', ['own.txt']]]);
  expect(seen('output')).toBe('built\nexit 3\nmade.txt\nown.txt\n');
  expect(work).toMatchObject({
    commands: ['make'],
    edits: [{ kind: 'removal', path: 'made.txt' }, { path: 'own.txt' }],
  });
});
