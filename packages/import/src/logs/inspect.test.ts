import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readInspectArchive } from './inspect.ts';

test('NaN in an archive is no score, and stays as it is in a text', () => {
  const message = { role: 'assistant', content: 'It gives {"x": NaN}' };
  const sample = { id: 1, epoch: 1, input: 'Divide.', target: '', messages: [], output: { choices: [{ message }] } };
  const scores = '"scores": {"match": {"value": NaN, "metadata": {"steps": [NaN, -Infinity]}}}';
  const archive = zipSync({
    'header.json': Buffer.from('{"eval": {"task": "t", "model": "m"}}'),
    'samples/1_epoch_1.json': Buffer.from(`{${scores}, ${JSON.stringify(sample).slice(1)}`),
  });
  expect(readInspectArchive(archive, 'a.eval').samples).toMatchObject([{ score: null, reply: message.content }]);
});
