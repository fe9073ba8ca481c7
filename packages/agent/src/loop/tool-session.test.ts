import { connect, loadBackends, parseModelList } from '@swarph/models';
import { createJournal } from '@swarph/runs';
import { callerFor, chatServer, failure, folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { openSession } from './open-session.ts';
import { DEFAULT_LIMITS, createMeter } from './agent.ts';

const bash = (command) => ({ tool: 'bash', input: { command } });
const counting = (_, calls) => bash(`echo ${calls.length}`);

/** A session whose every command prints `output`. */
async function work(script, { spec = 'm', mode = 'edit', output = 'ok', limits, settings = {} } = {}) {
  const { calls, env } = await chatServer(script);
  const backends = await loadBackends({ env });
  const [model] = await connect(parseModelList(spec, backends), backends, { home: folder() });
  const agent = {
    model,
    settings,
    ...callerFor(model),
    journal: createJournal([], () => {}),
    limits: { ...DEFAULT_LIMITS, ...limits },
    meter: createMeter(),
  };
  const workspace = { exec: async () => ({ exitCode: 0, output, isCut: false }) };
  const toolContext = { workspace, prelude: '', commandTimeoutMs: 1000 };
  const session = await openSession(agent, { system: 'S', prompt: 'P', toolContext, mode });
  return { ...(await session.work()), calls };
}

test.each(['m', 'gpt-5', 'vendor/m'])('%s survives broken JSON, an unknown tool and a wrong type', async (spec) => {
  const replies = [
    { tool: 'bash', input: '{"command": ' },
    { tool: 'teleport', input: {} },
    bash(7),
    bash('ls'),
    { content: 'Done.' },
  ];
  const { ending, calls } = await work(() => replies.shift(), { spec });
  expect(ending).toBe('finished');
  expect(calls.slice(1).map(({ prompt }) => prompt)).toEqual([
    expect.stringContaining('not valid JSON'),
    expect.stringContaining('There is no tool "teleport"'),
    expect.stringContaining('expected string'),
    'ok\n[exit code 0]',
  ]);
  // llama.cpp refuses a dialogue that holds the broken JSON.
  expect(calls[1].body.messages[2].tool_calls[0].function.arguments).toBe('{}');
});

test.each([
  [500, 'Failed to parse input at pos 41: <tool_call>'],
  [500, "error parsing tool call: raw='{'"],
  [400, 'Failed to call a function. Please adjust your prompt.'],
])("a call that the server cannot parse is the model's fault, and no outage: %i %s", async (status, message) => {
  const { ending, calls } = await work(() => failure(status, { message }));
  expect([ending, calls.length]).toEqual(['malformed', 3]);
  expect(calls[1].prompt).toContain('Your tool call was malformed');
});

test.each([
  ['repeating', () => bash('ls'), 5],
  ['malformed', (_, calls) => ({ tool: `tool${calls.length}`, input: {} }), 4],
])('a model that gets nowhere ends as %s', async (ending, script, requests) => {
  expect(await work(script)).toMatchObject({ ending, calls: { length: requests } });
});

test('an editor that only looks is reminded, and a long output keeps its ends', async () => {
  const { ending, calls } = await work(counting, { output: `HEAD${'x'.repeat(20_000)}TAIL`, limits: { steps: 13 } });
  expect(ending).toBe('step-limit');
  expect(calls[1].prompt).toMatch(/^HEADx+\n\[\.\.\. \d+ characters left out \.\.\.\]\nx+TAIL/);
  expect(calls[12].prompt).toContain('no file has changed yet');
});

test('the prefix stays the same, but for rare batches of masking', async () => {
  const { calls } = await work(counting, { output: 'x'.repeat(11_000), limits: { steps: 36 } });
  const sent = calls.map(({ body }) => JSON.stringify(body.messages).slice(0, -1));
  expect(sent.filter((messages, index) => index > 0 && !messages.startsWith(sent[index - 1]))).toHaveLength(1);
});

test('a dialogue that is too long is masked and sent again', async () => {
  const tooLong = failure(400, { message: 'no', code: 'context_length_exceeded' });
  const script = (call, calls) => (JSON.stringify(call.body).length > 30_000 ? tooLong : counting(call, calls));
  const { ending, calls } = await work(script, { output: 'x'.repeat(6000), limits: { steps: 7 } });
  expect(ending).toBe('step-limit');
  expect(JSON.stringify(calls.at(-1).body)).toContain('old output removed');
});

test('a reader at its limit is asked for its answer', async () => {
  const script = (call, calls) =>
    call.body.tool_choice === 'none' ? { content: 'The cause.' } : counting(call, calls);
  expect(await work(script, { mode: 'read', limits: { steps: 2 } })).toMatchObject({
    ending: 'step-limit',
    text: 'The cause.',
  });
});

test('the time limit ends a session', async () => {
  expect(await work(counting, { limits: { minutes: 1e-6 } })).toMatchObject({ ending: 'time-limit' });
});

test("Anthropic's models are asked to cache the prefix", async () => {
  const { calls } = await work(() => ({ content: 'Done.' }), { spec: 'anthropic/claude' });
  expect(calls[0].body.cache_control).toEqual({ type: 'ephemeral' });
});

test("replies that are cut off count against the model only at the user's own limit", async () => {
  const cut = () => ({ ...bash('ls'), finish: 'length' });
  expect(await work(cut, { settings: { maxTokens: 50 } })).toMatchObject({ ending: 'malformed', calls: { length: 3 } });
  await expect(work(cut)).rejects.toThrow('a token limit that you did not set');
});
