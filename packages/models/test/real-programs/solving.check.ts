// The real programs solve an instance, and run its tests in swarph's sandbox.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, chatServer, folder, swarph } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { shellInstance } from '../../../../tooling/src/instances.ts';
import { programServer } from '../../../../tooling/src/program-server.ts';
import { DIALECTS, MOCK_KEY } from './dialects.ts';

const TIMEOUT_MS = 600_000;
const LOOK =
  'bash run.sh; cat note.txt; echo "key=[$OPENAI_API_KEY$CODEX_API_KEY$CLAUDE_CODE_OAUTH_TOKEN]"; git log --all --oneline; ls test';
const FIX = `rm -f note.txt; echo 'NEW=1 OLD=1' > lib.sh; mkdir swarph_scratch; echo 'grep -q NEW=1 lib.sh' > swarph_scratch/reproduce.sh`;
const RUN_TESTS = "swarph-tool run_tests '{}'";

async function solve(model: string, env: Record<string, string>, ...flags: string[]) {
  const args = ['swe', 'run', '--instances', 'instances.jsonl', '--sandbox', 'bubblewrap', '--json', '--model', model];
  const { json, stderr } = await swarph([...args, ...flags], { cwd: shellInstance().cwd, env });
  expect(json.attempts?.[0], stderr).toMatchObject({ error: null, outcome: 'resolved', verified: true, repairs: 0 });
  return json.attempts[0];
}

function expectSandboxed(sent: string) {
  for (const seen of ['ok - old', 'key=[]', '1 passed, 0 failed']) expect(sent).toContain(seen);
  for (const hidden of ['new.sh', MOCK_KEY]) expect(sent).not.toContain(hidden);
}

test.each(['claude', 'codex'])(
  '%s runs the tests in the sandbox, on its own edits',
  async (name) => {
    const dialect = DIALECTS[name]!;
    const bash = (command: string) => ({ ...dialect.sandboxTool!, input: { command } });
    const plant =
      'mkdir sub; echo FROM-$((1 + 1))-A-COMMAND > sub/a.txt; echo ORDERS-$((1 + 1)) | tee sub/{CLAUDE,AGENTS}.md > /dev/null';
    // Codex reads files only through commands.
    const read = name === 'claude' ? dialect.read('sub/a.txt') : bash('cat sub/a.txt');
    const moves = [dialect.write('note.txt'), bash(LOOK), bash(plant), read, bash(FIX), bash(RUN_TESTS)];
    const { url, bodies } = await programServer((turn) => moves[turn] ?? { text: 'Done.' });
    const attempt = await solve(dialect.spec, dialect.env(url));
    const sent = bodies.at(-1)!;
    expectSandboxed(sent);
    expect(sent).toMatch(/ok - old\\+nnew/);
    expect([sent.includes('FROM-2-A-COMMAND'), sent.includes('ORDERS-2')]).toEqual([true, false]);
    expect(attempt.patch).not.toContain('note.txt');
  },
  TIMEOUT_MS,
);

test(
  'mini-swe-agent does, with the table that the manual gives',
  async () => {
    const manual = readFileSync(join(ROOT, 'docs/reference/agents.md'), 'utf8');
    const [, table] = /```toml\n(\[mini\][^`]*)```/.exec(manual)!;
    const commands = [LOOK, FIX, RUN_TESTS, 'echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT'];
    const { env, calls } = await chatServer((_, { length }) => ({
      tool: 'bash',
      input: { command: commands[length - 1] },
    }));
    const providers = join(folder({ 'providers.toml': table! }), 'providers.toml');
    const attempt = await solve('openai/gpt-4o:mini', env, '--providers', providers);
    expect(JSON.stringify(calls[0]!.body)).toContain('The total ignores');
    expectSandboxed(JSON.stringify(calls.at(-1)!.body));
    // Four replies of 40 tokens in and 10 out, at $2.50 and $10 a million.
    expect(attempt).toMatchObject({ turns: 4, tool_calls: 4, cost_usd: expect.closeTo(0.0008, 6) });
  },
  TIMEOUT_MS,
);
