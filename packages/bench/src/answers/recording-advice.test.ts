import { expect, test } from 'vitest';
import { recordingAdvice } from './recording-advice.ts';

const missing = {
  spec: { id: 'llama3.2', backend: 'ollama', label: 'small' },
  settings: { temperature: 0, max_tokens: 100 },
  packFile: 'my packs/p.json',
  ledger: 'replies/p.jsonl',
  taskIds: ['t1', 't2'],
  repeats: 2,
};

test('the command names the pack, and repeats the settings of the recorded replies', () => {
  expect(recordingAdvice(missing)).toContain(
    "`swarph bench run --pack 'my packs/p.json' --models llama3.2:ollama:small --temperature 0 --max-tokens 100 " +
      '--repeats 2 --tasks t1,t2 --ledger replies/p.jsonl`',
  );
});

test.each([
  { ledger: undefined },
  { packFile: undefined },
  { system: 'Be brief.' },
  { spec: { id: 'app', backend: 'function', label: 'app' } },
])('no command is suggested that would not work: %o', (change) => {
  expect(recordingAdvice({ ...missing, ...change })).not.toContain('swarph');
});
