import { chatServer } from '@swarph/tooling';
import { expect, onTestFinished, test, vi } from 'vitest';

const LIBRARIES = ['@ai-sdk/openai', '@ai-sdk/openai-compatible', '@openrouter/ai-sdk-provider', 'openai', 'smol-toml'];

test('no library loads before the first call, and then only those that it needs', async () => {
  const loaded: string[] = [];
  // Test files share their modules, so this one starts with none and leaves none.
  vi.resetModules();
  onTestFinished(() => {
    LIBRARIES.forEach((name) => vi.doUnmock(name));
    vi.resetModules();
  });
  for (const name of LIBRARIES) {
    vi.doMock(name, (original) => {
      loaded.push(name);
      return original();
    });
  }
  const { ask, modelOf } = await import('../test/helpers.ts');
  const { env, calls } = await chatServer(() => ({ content: '4' }));
  const model = await modelOf('m', env);
  expect([loaded, calls]).toEqual([[], []]);
  await ask(model);
  expect(loaded.toSorted()).toEqual(['@ai-sdk/openai-compatible']);
});
