import { createJournal, withRun } from '@swarph/runs';
import { chatServer, folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS, createMeter } from './agent.ts';
import { openSession } from './open-session.ts';

const PRICE = { inPerMtok: 10, outPerMtok: 100 };

/** A session under a limit of $1, with a model that wants `tokens` for each reply, and never finishes by itself. */
async function work({ tokens, tokensIn = 1000, mode = 'edit', usd = 1, earlier = [], hangsUp = false, spent = 0 }) {
  let billedUsd = 0;
  const { calls, env } = await chatServer(({ body }, { length }) => {
    const out = Math.min(tokens, body.max_tokens ?? body.max_completion_tokens);
    billedUsd += (tokensIn * PRICE.inPerMtok + out * PRICE.outPerMtok) / 1e6;
    if (hangsUp) return 'hang up';
    const usage = { prompt_tokens: tokensIn, completion_tokens: out };
    if (out < tokens) return { content: 'Let me', finish: 'length', usage };
    return body.tool_choice === 'none'
      ? { content: 'Found.', usage }
      : { tool: 'bash', input: { command: `echo ${length}` }, usage };
  });
  const home = folder({
    'providers.toml': `[lab]\nbase_url = "${env.OPENAI_BASE_URL}"\nprice = { in_per_mtok = 10, out_per_mtok = 100 }\n`,
  });
  const entries = [];
  const meter = { ...createMeter(), usd: spent };
  const options = { env: { SWARPH_HOME: home }, providers: `${home}/providers.toml` };
  const result = await withRun({ kind: null, subject: 's', models: ['m:lab'] }, options, async ({ models, caller }) => {
    const agent = {
      model: models[0],
      settings: {},
      caller,
      account: () => ({ subject: 's', step: 'implement' }),
      journal: createJournal(earlier, (entry) => void entries.push(entry)),
      limits: { ...DEFAULT_LIMITS, usd },
      meter,
    };
    const workspace = { exec: async () => ({ exitCode: 0, output: 'ok', isCut: false }) };
    const toolContext = { workspace, prelude: '', commandTimeoutMs: 1000 };
    return (await openSession(agent, { system: 'S', prompt: 'P', toolContext, mode })).work();
  });
  return { ...result, billedUsd, calls, entries, meter };
}

test.each([1500, 4000, 50_000])('replies of %i tokens end at the limit, and so does their replay', async (tokens) => {
  const { ending, billedUsd, meter, entries } = await work({ tokens });
  expect(ending).toBe('cost-limit');
  expect(billedUsd).toBeLessThanOrEqual(1);
  expect(billedUsd).toBeGreaterThan(0.9);
  expect(meter.usd).toBeCloseTo(billedUsd);
  expect(await work({ tokens, earlier: entries })).toMatchObject({ ending, billedUsd: 0, meter: { usd: meter.usd } });
});

test('the limit holds for a model that takes over from one whose cost is unknown', async () => {
  const { ending, billedUsd, meter } = await work({ tokens: 1500, spent: null });
  expect([ending, meter.usd]).toEqual(['cost-limit', null]);
  expect(billedUsd).toBeLessThanOrEqual(1);
});

test('a reader keeps enough to give its answer', async () => {
  const { ending, text, billedUsd } = await work({ tokens: 1000, mode: 'read' });
  expect([ending, text, billedUsd <= 1]).toEqual(['cost-limit', 'Found.', true]);
});

test('a limit that the model never got to use is no result', async () => {
  await expect(work({ tokens: 10, usd: 0.001 })).rejects.toThrow(/too low to start/);
  await expect(work({ tokens: 10, hangsUp: true })).rejects.toThrow(/may have used up/);
});
