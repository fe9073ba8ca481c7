import { expect, test } from 'vitest';
import { officialRecipe } from './official-environments.ts';

test('an official version gets its own Python and packages, and no other version does', () => {
  expect(officialRecipe({ repo: 'pallets/flask', version: '2.3' })?.python).toBe('3.11');
  expect(officialRecipe({ repo: 'psf/requests', version: '2.10' })).toMatchObject({
    python: '3.9',
    packages: ['pytest'],
  });
  expect(officialRecipe({ repo: 'psf/requests', version: '2.1' })).toBeUndefined();
  expect(officialRecipe({ repo: 'constructor' })).toBeUndefined();
});
