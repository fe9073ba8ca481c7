import { runPackOptions } from '@swarph/bench';
import { expect, test } from 'vitest';
import { checked, checkedForRun } from './options.ts';

test('declared options pass as they are', () => {
  const options = {
    maxUsd: 1,
    tasks: ['a'],
    models: ['m', { model: 'n', temperature: 0 }, { label: 'app', answer() {} }],
  };
  expect(checkedForRun(options, 'runPack')).toBe(options);
});

test.each([
  [{ max_usd: 1 }, 'runPack has no option "max_usd". Did you mean maxUsd?'],
  [{ maxUsd: '1' }, '--max-usd must be a number'],
  [{ cache: 'false' }, 'the option cache is not valid: expected boolean'],
  [{ tasks: 'a,b' }, 'the option tasks is not valid: expected array'],
  [{ models: [{ model: 'm', temp: 0 }] }, 'a model has no option "temp". Did you mean temperature?'],
  [{ models: { model: 'm' } }, 'the option models is not valid: expected names with commas between them, or a list'],
])('%j is refused', (options, message) => {
  expect(() => checkedForRun(options, 'runPack')).toThrow(message);
});

test.each(['budget', 'onTexts', 'onSaved'])('%s is internal', (name) => {
  expect(() => checked(runPackOptions, { [name]() {} }, 'runPack')).toThrow('has no option');
});
