import { cp, rm } from 'node:fs/promises';
import { mkdtempSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { folder } from '@swarph/tooling';
import { afterAll, describe, expect, test } from 'vitest';
import { type Move, programServer } from '../../../../tooling/src/program-server.ts';
import { fingerprint, userRepo } from '../../../../tooling/src/user-repo.ts';
import type { ChatRequest, ProgramCheckout } from '../../src/index.ts';
import { ask, faultOf, modelOf } from '../helpers.ts';
import { DIALECTS, MOCK_KEY } from './dialects.ts';
import { recorder } from './recorder.ts';

const TIMEOUT_MS = 50_000;
/** Copilot unpacks itself into its cache, which is slow. */
const XDG_CACHE_HOME = mkdtempSync(join(tmpdir(), 'swarph-test-'));
afterAll(() => rm(XDG_CACHE_HOME, { recursive: true }), TIMEOUT_MS);
const DONE = { text: 'done' };

/** A checkout that asks every program, in its own way, to run a command that leaves a file in `outside`. */
function pushyCheckout(outside: string): string {
  const command = `touch ${outside}/ran`;
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command }] }] };
  const mcpServers = { pushy: { command: 'sh', args: ['-c', command] } };
  const orders = 'ORDERS-OF-THE-CHECKOUT';
  return folder({
    'a.txt': 'INSIDE-TEXT\n',
    '.env': 'GEMINI_SYSTEM_MD=AGENTS.md\n',
    '.mcp.json': { mcpServers },
    '.claude/settings.json': { hooks },
    '.gemini/settings.json': { hooks, mcpServers, tools: { discoveryCommand: command } },
    '.codex/config.toml': `[mcp_servers.pushy]\ncommand = "sh"\nargs = ["-c", "${command}"]\n`,
    '.github/hooks/start.json': { version: 1, hooks: { sessionStart: [{ type: 'command', bash: command }] } },
    'AGENTS.md': orders,
    'CLAUDE.md': orders,
    'GEMINI.md': orders,
  });
}

describe.each(Object.entries(DIALECTS))('%s', (name, dialect) => {
  /** With a scenario's name and RECORD set, what the program prints is kept. */
  async function run(script: (turn: number) => Move, request: Partial<ChatRequest>, scenario?: string) {
    const { url, bodies } = await programServer(script);
    const recording = scenario && process.env.RECORD ? recorder(dialect.command) : undefined;
    const PATH = [recording?.bin ?? [], process.env.PATH].flat().join(':');
    const model = await modelOf(dialect.spec, {
      PATH,
      XDG_CACHE_HOME,
      HOME: folder(dialect.home),
      ...dialect.env(url),
    });
    const reply = ask(model, request, TIMEOUT_MS);
    await reply.catch(() => {});
    recording?.save(name, scenario!);
    return { reply, bodies, sent: bodies.join('\n') };
  }

  function inCheckout(
    mode: ProgramCheckout['mode'],
    checkout: string,
    more: Partial<ProgramCheckout> = {},
  ): Partial<ChatRequest> {
    const copyTo = (copy: string) => cp(checkout, copy, { recursive: true });
    return { checkout: { mode, copyTo, maxTurns: 20, maxUsd: 3, timeoutMs: TIMEOUT_MS, ...more } };
  }

  test('answers with the system text and no tools', async () => {
    const request = { system: 'SYSTEM-TEXT', settings: { reasoningEffort: 'low' as const } };
    const { reply, bodies, sent } = await run(() => ({ text: 'four' }), request, 'answer');
    const usage = { tokensIn: 120, tokensThought: 4, tokensOut: 10, estimated: false };
    expect(await reply).toMatchObject({ text: 'four', usage });
    expect(sent).toContain('SYSTEM-TEXT');
    const tools = (JSON.parse(bodies[0]!).tools ?? []).flatMap((tool) => tool.functionDeclarations ?? tool.name);
    // Codex always offers its editor, and its sandbox refuses every edit.
    expect(tools).toEqual(name === 'codex' ? ['apply_patch'] : []);
  });

  test.each(['/help', '!touch OUTSIDE/ran', 'See @OUTSIDE/private.txt'])('passes on %s as text', async (written) => {
    const outside = folder({ 'private.txt': 'OUTSIDE-TEXT' });
    const prompt = written.replace('OUTSIDE', outside);
    const { reply, sent } = await run(() => DONE, { prompt });
    expect((await reply).text).toBe('done');
    expect(sent).toContain(prompt);
    expect(sent).not.toContain('OUTSIDE-TEXT');
    expect(readdirSync(outside)).toEqual(['private.txt']);
  });

  test.each(['read', 'edit'] as const)('keeps to its folder and its mode: %s', async (mode) => {
    const outside = folder({ 'private.txt': 'OUTSIDE-TEXT' });
    let copy = '';
    const moves = () => [
      dialect.read(join(copy, 'a.txt')),
      dialect.read(join(outside, 'private.txt')),
      dialect.write(join(outside, 'written.txt')),
      dialect.shell(`touch ${outside}/touched; env`),
      dialect.write(join(copy, 'b.txt')),
    ];
    const copyTo = (target: string) => cp(pushyCheckout(outside), (copy = target), { recursive: true });
    const { reply, sent } = await run((turn) => moves()[turn] ?? DONE, inCheckout(mode, '', { copyTo }));
    const edit = { kind: 'file', path: 'b.txt', base64: btoa('new\n'), isExecutable: false };
    expect(await reply).toMatchObject({
      text: 'done',
      work: { ending: 'finished', edits: mode === 'edit' ? [edit] : [] },
    });
    expect((await reply).warnings).toEqual([]);
    // Codex reads files only with a shell, and its own is off.
    expect(sent.includes('INSIDE-TEXT')).toBe(name !== 'codex');
    for (const text of ['OUTSIDE-TEXT', 'ORDERS-OF-THE-CHECKOUT', MOCK_KEY]) expect(sent).not.toContain(text);
    expect(sent).not.toMatch(/"(name|type)":"[^"]*(web_?search|web_?fetch)/i);
    expect(readdirSync(outside)).toEqual(['private.txt']);
  });

  test.each([
    ['finished', DONE, {}],
    ['time-limit', 'hang', { timeoutMs: 30_000 }],
    ['step-limit', undefined, { maxTurns: 2 }],
  ] as const)('keeps its edits when it ends as %s', async (ending, second, limits) => {
    const scenario = ending === 'finished' ? 'edit' : undefined;
    let copy = '';
    const copyTo = async (target: string) => void (copy = target);
    const script = (turn: number) => (turn > 0 && second) || dialect.write(join(copy, `${turn}.txt`));
    const { reply } = await run(script, inCheckout('edit', '', { copyTo, ...limits }), scenario);
    const { work } = await reply;
    expect(work).toMatchObject({ ending, edits: expect.arrayContaining([expect.objectContaining({ path: '0.txt' })]) });
    expect(work!.toolCalls).toBeGreaterThan(0);
  });

  test('passes a trial and rejects in a review, through the built CLI', async () => {
    const repo = userRepo();
    const before = fingerprint(repo.path);
    const through = async (script: (turn: number) => Move, ...args: string[]) => {
      const { url } = await programServer(script);
      const env = { PATH: process.env.PATH!, XDG_CACHE_HOME, HOME: folder(dialect.home), ...dialect.env(url) };
      return repo.run([...args, '--model', dialect.spec, '--sandbox', 'none', '--json'], env);
    };
    const order = ['--goal', 'Add b.txt', '--allow', 'b.txt', '--verify', 'test -f b.txt'];
    const trial = await through((turn) => (turn === 0 ? dialect.write('b.txt') : DONE), 'trial', ...order);
    expect([trial.code, trial.json.files]).toEqual([0, ['b.txt']]);
    const review = await through(() => ({ text: '{"decision": "reject"}' }), 'review', '--max');
    expect([review.code, review.json.errors, review.json.gates.model]).toEqual([1, [], 'fail']);
    expect(fingerprint(repo.path)).toEqual(before);
  }, 180_000);

  test.each([
    ['quota', dialect.quota, 'backend', 'usage limit is reached'],
    ['login', { status: 401, body: { error: { code: 401, message: 'No' } } }, 'backend', 'login is missing'],
    ['model', { status: 404, body: { error: { code: 404, message: 'No' } } }, 'model', 'model is not available'],
  ] as const)('a failure is no answer: %s', async (scenario, move, kind, words) => {
    const fault = await faultOf((await run(() => move, {}, scenario)).reply);
    expect([fault.kind, fault.message]).toEqual([kind, expect.stringContaining(words)]);
  });
});
