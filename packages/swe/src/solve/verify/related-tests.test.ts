import { expect, test } from 'vitest';
import { chooseRelated } from './related-tests.ts';

const FILES = [
  'tests/lint/unittest_expand_modules.py',
  'tests/lint/test_utils.py',
  'tests/lint/fixture.py',
  'tests/validators/tests.py',
  'tests/test_other.py',
  'pkg/core/tests/test_mul.py',
  'test/cart.test.js',
];

test.each([
  ['pkg/lint/expand_modules.py', ['tests/lint/unittest_expand_modules.py', 'tests/lint/test_utils.py']],
  ['pkg/forms/validators.py', ['tests/validators/tests.py']],
  ['pkg/core/__init__.py', ['pkg/core/tests/test_mul.py']],
  ['src/cart.js', ['test/cart.test.js']],
  ['pkg/alone.py', []],
])('the tests for %s', (source, tests) => expect(chooseRelated(FILES, [source])).toEqual(tests));
