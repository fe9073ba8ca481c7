import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { loadBackends, parseModelList } from '@swarph/models';
import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { readYaml } from '../../../../tooling/src/action-runner.ts';
import { ROOT } from '../../../../tooling/src/cli.ts';
import { initProject } from './init-project.ts';

const application = 'http://127.0.0.1:3000/ask';

test("the workflow names the action's inputs, and a model that the providers file defines", async () => {
  const cwd = folder();
  const start = 'echo "a: b" # c\nnpm start';
  const { written, pack } = await initProject({ folder: cwd, env: {}, application, start, action: 'owner/repo@v1' });
  const { steps } = readYaml(relative(ROOT, join(cwd, written.at(-1)))).jobs.compare;
  const inputs = steps[2].with;
  expect([steps[1].env.START, inputs['run-pack']]).toEqual([start, pack]);
  expect(Object.keys(readYaml('action.yml').inputs)).toEqual(expect.arrayContaining(Object.keys(inputs)));
  const backends = await loadBackends({ env: {}, providersFile: join(cwd, inputs.providers) });
  const [{ backend }] = parseModelList(inputs.models, backends);
  expect(backends.byName.get(backend).baseUrl).toBe(application);
});

test.each([
  [{ application }, '--start'],
  [{ start: 'npm start' }, '--application'],
  [{ application: 'localhost:3000' }, 'http or https URL'],
  [{ application: 'https://me:secret@example.com/ask' }, 'holds a login'],
])('%j is refused, and nothing is written', async (options, words) => {
  const cwd = folder();
  await expect(initProject({ folder: cwd, env: {}, ...options })).rejects.toThrow(words);
  expect(readdirSync(cwd)).toEqual([]);
});
