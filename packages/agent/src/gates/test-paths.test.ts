import { expect, test } from 'vitest';
import { isRunnerConfig, isTestPath } from './test-paths.ts';

test.each([
  'tests/admin/models.py',
  'testing/python/fixtures.py',
  'test_requests.py',
  'shop/tests.py',
  'pkg/test/test_io.py',
  'src/cart.test.ts',
  'packages/ui/test/helpers.js',
  'src/__snapshots__/a.snap',
  'codemod/__testfixtures__/merge/output.ts',
  'src/__fixtures__/order.json',
  'net/dial_test.go',
  'crates/x/tests/cli.rs',
  'core/src/test/java/Fixtures.java',
  'Shop.Tests/Cart.cs',
  'spec/models/user_spec.rb',
])('%s is a test', (path) => expect(isTestPath(path)).toBe(true));

test.each([
  'django/test/testcases.py',
  'django/core/management/commands/test.py',
  'sympy/testing/runtests.py',
  'src/_pytest/unittest.py',
  'src/latest.ts',
  'src/__latest__/index.ts',
  'src/__inspector__/index.ts',
  'src/Contest.java',
  'contests/entry.go',
  'spec/openapi.yaml',
])('%s is product code', (path) => expect(isTestPath(path)).toBe(false));

test('runner configuration is known at any depth', () => {
  const configs = ['conftest.py', 'a/b/conftest.py', 'pytest.ini', 'vitest.config.mts', 'web/package.json', 'x.pth'];
  expect(configs.filter((path) => !isRunnerConfig(path))).toEqual([]);
  expect(['src/flask/config.py', 'django/conf/__init__.py', 'data.json'].filter(isRunnerConfig)).toEqual([]);
});
