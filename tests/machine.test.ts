import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TEST_KEY, chatServer, folder, swarph } from '../tooling/src/index.ts';

test('clean removes a saved run, and names what it left alone', async () => {
  const cwd = folder({ 'runs/mine/notes.md': 'x' });
  const env = { SWARPH_HOME: cwd };
  await swarph(['bench', 'run', '--pack', 'support_triage'], { cwd, env });
  const { stdout } = await swarph(['clean', 'all'], { cwd, env });
  expect(stdout).toMatch(/Left alone.*runs\/mine/);
  expect(readdirSync(join(cwd, 'runs'))).toEqual(['mine']);
});

test("the home folder is its user's alone", async () => {
  const cwd = folder();
  await swarph(['bench', 'run', '--pack', 'support_triage'], { cwd });
  expect(statSync(join(cwd, '.home/swarph')).mode & 0o077).toBe(0);
});

test.each([
  ['calls the tool', true, 0, [false, true, true]],
  ['ignores the tool', false, 2, [false, true]],
])('doctor tries a model that %s, and shows no key', async (_, callsTool, exitCode, withTools) => {
  const { url, env, calls } = await chatServer(({ body }) =>
    callsTool && body.tools ? { tool: body.tools[0].function.name, input: {} } : { content: 'OK' },
  );
  const local = {
    OLLAMA_BASE_URL: url,
    LMSTUDIO_BASE_URL: url,
    LLAMACPP_BASE_URL: url,
    DOCKER_HOST: 'unix:///dev/null',
  };
  const { code, stdout } = await swarph(['doctor', '--models', 'm'], { cwd: folder(), env: { ...env, ...local } });
  expect([code, calls.map(({ body }) => Boolean(body.tools))]).toEqual([exitCode, withTools]);
  expect(stdout).not.toContain(TEST_KEY);
});
