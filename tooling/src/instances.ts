import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, jsonLines } from './folder.ts';
import { type RepoFiles, gitRepo } from './git-repo.ts';

export const CART = 'exports.total = (items) => items.reduce((sum, item) => sum + item.price, 0);\n';
export const FIXED_CART = CART.replace('item.price', 'item.price * item.count');

/** A test file for the shop. */
export const cartTest = (name: string, items: unknown, total: number): string =>
  `const { total } = require('../cart.js');\n` +
  `require('node:test')('${name}', () => require('node:assert').equal(total(${JSON.stringify(items)}), ${total}));\n`;

/**
 * A Node repository with one bug, and its instance: `total` ignores each item's count. The visible test is
 * `empty_cart`, and the hidden one is `counts_items`. `cwd` holds `shop/` and `instances.jsonl`.
 */
export function shopInstance(columns: Record<string, unknown> = {}, files: RepoFiles = {}) {
  const cwd = folder();
  const repo = gitRepo(
    { 'cart.js': CART, 'test/empty.test.js': cartTest('empty_cart', [], 0), ...files },
    join(cwd, 'shop'),
  );

  /** The diff that makes these changes to the base commit. */
  function patchOf(changes: RepoFiles): string {
    const patch = repo.git('diff', repo.base, repo.commit(changes));
    repo.git('reset', '--quiet', '--hard', repo.base);
    return patch;
  }

  const instance = {
    instance_id: 'shop-1',
    repo: repo.path,
    base_commit: repo.base,
    problem_statement: 'The total ignores how many of each item there are.',
    patch: patchOf({ 'cart.js': FIXED_CART }),
    test_patch: patchOf({ 'test/count.test.js': cartTest('counts_items', [{ price: 2, count: 3 }], 6) }),
    FAIL_TO_PASS: ['counts_items'],
    PASS_TO_PASS: ['empty_cart'],
    test_command: 'node --test --test-reporter=tap test/*.test.js',
    log_parser: 'tap',
    ...columns,
  };
  writeFileSync(join(cwd, 'instances.jsonl'), jsonLines([{ ...instance, repo: './shop', ...columns }]));
  return { cwd, repo, instance, patchOf };
}
