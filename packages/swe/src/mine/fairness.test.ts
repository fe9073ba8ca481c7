import { gitRepo } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { splitChange } from './changed-files.ts';
import { checkMessage } from './check-statement.ts';
import { listInternalNames, listSharedNames } from './names.ts';
import { describeFailure } from './observed-failure.ts';

function changeOf(before, fix, tests, inlineTestPaths: string[] = []) {
  const { path, base, commit } = gitRepo({ 'README.md': 'A shop.\n', ...before });
  const paths = { fixPaths: Object.keys(fix), testPaths: Object.keys(tests), inlineTestPaths };
  return splitChange(path, { base, commit: commit({ ...fix, ...tests }), ...paths });
}

test.for([
  ['js', 'o instanceof Date ? new Date(o) : o;', 'assert(clone(x) instanceof Date);', []],
  ['js', "if (word === 'Zurich') return;", "check('Zurich');", []],
  ['js', 'const result = 1;', 'const result = run();\ncheck(result);', []],
  ['js', 'exports.discount = () => 1;', 'const discount = shop.discount();', ['discount']],
  ['js', 'if (options.strict) stop();', 'parse(text, { strict: true });', ['strict']],
  ['py', 'def total(items, rounded=False):', 'assert total([], rounded=True)', ['total', 'rounded']],
  ['py', 'raise OverflowError(text)', 'with raises(OverflowError):', []],
  ['go', 'func (c *Cart) Empty() bool {', 'if cart.Empty() {', ['Empty']],
  ['rs', '    TooLarge(u8),', 'assert_eq!(parse(x), Error::TooLarge(1));', ['TooLarge']],
] as const)('in %s, the fix `%s` and the test `%s` share %j', async ([extension, fix, check, names]) => {
  const change = await changeOf({}, { [`lib.${extension}`]: `${fix}\n` }, { [`tests/a.${extension}`]: `${check}\n` });
  expect(listSharedNames(change)).toEqual(names);
});

const CART =
  'def total(items):\n    return _sum_up(items)\n\nclass Adder:\n    def _sum_up(\n        items,\n    ):\n        return 0\n';
const CART_TEST = `def test_empty():
    assert total([]) == 0

@mark.parametrize("count", [2])
def test_counts(count):
    """The adder forgot the count."""
    # It was never multiplied.
    assert total([Item(3, count)]) == 6
`;
const cartChange = () =>
  changeOf(
    { 'cart.py': CART, 'tests/test_cart.py': 'def test_empty():\n    assert total([]) == 0\n' },
    { 'cart.py': CART.replace('return 0', 'return 1').replace('_sum_up(items)', '_sum_up(items or [])') },
    { 'tests/test_cart.py': CART_TEST },
  );

test('what the fix changes is internal, unless the tests use it', async () => {
  expect(listInternalNames(await cartChange())).toEqual(['_sum_up', 'Adder', 'cart.py']);
});

test.for([
  ['total() gives 3 for two items at 3, and should give 6', undefined],
  ['fix(cart): wrong total when an item has a count', undefined],
  ['The total is wrong, as _sum_up never sees the count', 'leak'],
  ['The total is wrong when an item has a count. See cart.py', 'leak'],
  ['fix: use the count when a total is wrong', 'leak'],
  ['Fix the wrong total by multiplying with the count', 'leak'],
  ['The total is wrong if an item has a count.\n\n* Moved the product into the loop', 'leak'],
  ['Multiply by the count\n\nThe total is wrong when an item has a count.', 'leak'],
  ['Fix the wrong total of items', 'no-statement'],
  ['More work on the total of items', 'no-statement'],
  ['It sometimes does not behave well', 'no-statement'],
])('the message %j is rejected as %s', ([message, reason]) => {
  const facts = { patch: '', newNames: [], internalNames: ['_sum_up', 'cart.py'], testCode: CART_TEST };
  expect(checkMessage(message!, facts)?.reason).toBe(reason);
});

test('an observed failure has the example and the error, and no comment, stack or internal name', async () => {
  const change = await cartChange();
  const id = 'tests/test_cart.py::test_counts[2]';
  const log = `____ test_counts[2] ____\ncart.py:8: in _sum_up\nE   assert 3 == 6\nE    +  where 3 = _sum_up()\n=== summary ===\nFAILED ${id}`;
  const failure = {
    parser: 'parse_log_pytest_v2',
    ids: [id],
    files: change.tests,
    internalNames: listInternalNames(change),
  };
  const statement = describeFailure({ ...failure, log });
  expect(statement).toContain('[2])\ndef test_counts(count):\n    assert total([Item(3, count)]) == 6\n```');
  expect(statement).toContain('```\nassert 3 == 6\n```');
  expect(statement).not.toMatch(/test_empty|_sum_up|forgot|multiplied/);
  expect(describeFailure({ ...failure, log: `FAILED ${id}` })).toBeUndefined();

  const withData = (lines) => {
    const added = [...lines.keys()];
    const data = { path: 'tests/receipt.txt', isNew: true, lines, added, touched: added };
    return describeFailure({ ...failure, files: [...change.tests, data], log });
  };
  expect(withData(['# Total: 6'])).toContain('`tests/receipt.txt`:\n\n```\n# Total: 6\n```');
  expect(withData(Array(200).fill('item'))).toBeUndefined();
});

test('tests in a Rust source file leave the fix, and go to a file of their own', async () => {
  const source = (value) =>
    `pub fn one() -> u8 { ${value} }\n${'\n'.repeat(9)}#[cfg(test)]\nmod tests {\n    #[test]\n    fn is_${value}() {}\n}\n`;
  const { patch, testPatch } = await changeOf({ 'src/lib.rs': source(0) }, { 'src/lib.rs': source(1) }, {}, [
    'src/lib.rs',
  ]);
  expect([patch.includes('{ 1 }'), patch.includes('is_1')]).toEqual([true, false]);
  expect(testPatch).toMatch(/^\+\+\+ b\/tests\/\.inline\/src\/lib\.rs\.in\n.*\n\+#\[cfg\(test\)\][^]*is_1/m);
});

test('a mocha test whose title is joined for each case is found, and its message is given once', () => {
  const lines = ['kinds.forEach((kind) => {', "  it('weighs a ' + kind, () => {", '    weigh(kind);', '  });', '});'];
  const files = [{ path: 'test/weigh.js', isNew: true, lines, added: [1, 2, 3], touched: [1, 2, 3] }];
  const log = 'not ok 1 scale weighs a pear\n  too heavy\n  Error: too heavy\n      at weigh (lib/scale.js:1:2)\n1..1';
  const statement = describeFailure({ parser: 'tap', log, ids: ['scale weighs a pear'], files, internalNames: [] });
  expect(statement).toMatch(/weigh\(kind\)[^]*```\ntoo heavy\n```/);
});

test('a changed row of a long table is shown with the case that holds it', () => {
  const rows = (count) => Array.from({ length: count }, (_, index) => `      'row ${index}',`);
  const caseOf = (locale) => ['  check({', `    locale: '${locale}',`, '    valid: [', ...rows(30), '    ],', '  });'];
  const lines = ["it('reads codes', () => {", ...caseOf('at'), ...caseOf('lv'), ...caseOf('us'), '});'];
  const files = [{ path: 'test/codes.js', isNew: false, lines, added: [55], touched: [55] }];
  const log = 'not ok 1 reads codes\n  row 16 was refused\n1..1';
  const statement = describeFailure({ parser: 'tap', log, ids: ['reads codes'], files, internalNames: [] });
  expect(statement).toMatch(/locale: 'lv',\n {4}valid: \[\n[^]*\.\.\.[^]*'row 16'/);
});

test('tests that are generated from fixtures are shown by their fixtures', () => {
  const fileOf = (path, lines) => ({ path, isNew: true, lines, added: [...lines.keys()], touched: [...lines.keys()] });
  const files = [fileOf('test/cases/tabs.in', ['a\tb']), fileOf('test/cases/tabs.out', ['a    b'])];
  const failure = { parser: 'tap', ids: ['tabs'], files, internalNames: [] };
  const statement = describeFailure({ ...failure, log: 'not ok 1 tabs\n  got a b\n1..1' });
  expect(statement).toMatch(/tabs\.in[^]*a\tb[^]*tabs\.out[^]*a {4}b[^]*got a b/);
  expect(describeFailure({ ...failure, log: 'Segmentation fault' })).toBeUndefined();
});
