import { listProductCode, openStoredTree } from '@swarph/agent';
import { gitRepo } from '@swarph/tooling';
import { openCommitFiles } from '@swarph/workspace';
import { expect, test } from 'vitest';
import { inRepository } from './changed-files.ts';
import { findCandidates } from './history.ts';
import { planTests } from './test-files.ts';

const FILES = {
  'shop/app.py': 'from .test_client import connect\nfrom .test_mode import IS_ON\n',
  'shop/test_client.py': 'def connect():\n    return 0\n',
  'shop/test_mode.py': 'IS_ON = False\n',
  'tests/helpers.py': 'PORT = 1\n',
  'tests/test_other.py': 'def test_other():\n    pass\n',
};
const FIX = { 'shop/test_client.py': 'def connect():\n    return 1\n' };
const TESTS = {
  'tests/helpers.py': 'PORT = 2\n',
  'tests/test_app.py': 'from .helpers import PORT\n\ndef test_connects():\n    assert connect()\n',
};

test('code that the product imports is part of the fix, and is never run as a test, whatever its name', async () => {
  const { path, commit } = gitRepo(FILES);
  commit({ ...FIX, ...TESTS });
  const { value: candidate } = await findCandidates(path, {}).next();
  expect(candidate).toMatchObject({ fixPaths: Object.keys(FIX), testPaths: Object.keys(TESTS) });

  const productCode = await listProductCode(openStoredTree('HEAD', inRepository(path)));
  const plan = await planTests(await openCommitFiles({ path, commit: 'HEAD' }), candidate, productCode, undefined);
  expect(plan).toMatchObject({ own: ['tests/test_app.py'], others: ['tests/test_other.py'] });
});

test('a commit that changes only such code and other source has no tests', async () => {
  const { path, commit } = gitRepo(FILES);
  commit({ ...FIX, 'shop/price.py': 'PRICE = 1\n' });
  expect((await findCandidates(path, {}).next()).done).toBe(true);
});
