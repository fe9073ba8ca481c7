import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '@swarph/tooling';
import { createTwoFilesPatch } from 'diff';
import { expect, test } from 'vitest';
import { runStaticGates } from './static-findings.ts';

const edit = (path, before, after) =>
  createTwoFilesPatch(before ? `a/${path}` : '/dev/null', `b/${path}`, before && `${before}\n`, after && `${after}\n`);
const adding = (path, text) => edit(path, '', text);
const rulesOf = async (patch, tree) => (await runStaticGates(patch, tree)).map(({ rule }) => rule);
const treeOf = (files) => ({
  paths: async () => Object.keys(files),
  filesWith: async (text) => Object.keys(files).filter((path) => files[path].includes(text)),
  read: async (path) => files[path],
});
const BLOCK = Array.from({ length: 12 }, (_, at) => `total += weigh(parcel, ${at})`).join('\n');
// In pieces, so that no scanner takes this file for a leak.
const TOKEN = ['ghp', '_', 'a1'.repeat(18)].join('');

test.each([
  ['scaffold/stub', 'a.rs', 'todo!()'],
  ['scaffold/stub', 'a.go', 'panic("not implemented")'],
  ['scaffold/stub', 'a.py', 'def area(shape):\n    """The area."""\n    raise NotImplementedError'],
  ['scaffold/todo', 'a.js', 'save(); // FIXME: races'],
  ['scaffold/placeholder', 'a.py', '# ... rest of the code'],
  ['scaffold/placeholder', 'index.html', '<title>Vite + React</title>'],
  ['scaffold/debugging', 'a.py', '    breakpoint()'],
  ['scaffold/conflict-marker', 'a.yaml', '<<<<<<< HEAD'],
  ['scaffold/swallowed-error', 'a.py', 'try:\n    save()\nexcept Exception:\n    pass'],
  ['scaffold/swallowed-error', 'a.js', 'try { save(); } catch (error) {}'],
  ['scaffold/scratch-file', 'reproduce_bug.py', 'print(1)'],
  ['duplicates/block', 'a.py', `${BLOCK}\nreset()\n${BLOCK.replaceAll('\n', '\n\n  ')}`],
  ['config/secret', 'docs/setup.md', `Use ${TOKEN}`],
  ['config/secret', 'a.ts', `const apiKey: string = '${TOKEN}';`],
  ['config/secret', '.env', 'DB_PASSWORD=tr0ub4dor'],
  ['config/secret', 'app.yaml', 'db_password: tr0ub4dor'],
  ['config/secret', 'a.py', 'connect("postgres://shop:opensesame@db/shop")'],
  ['config/address', 'a.js', 'fetch("http://localhost:3000/api")'],
  ['config/local-path', 'a.py', 'open("/home/someone/data.csv")'],
  ['readme/unbacked-claim', 'README.md', 'Failed requests are retried three times.'],
  ['readme/unbacked-claim', 'README.md', '    shop export --dry-run'],
  ['readme/unbacked-claim', 'README.md', 'See [the guide](docs/guide.md).'],
  ['tests/skipped', 'a.test.js', 'it.only("adds", add);'],
  ['tests/skipped', 'a_test.go', 't.Skip("flaky")'],
  ['tests/vacuous', 'a.test.js', 'expect(true).toBe(true);'],
  ['tests/product-evades', 'a.py', 'if "PYTEST_CURRENT_TEST" in os.environ:'],
  ['tests/shared-state', 'test_a.py', 'seen = []\ndef test_a():\n    seen.append(1)'],
  ['tests/network', 'test_a.py', 'requests.get("https://api.shop.invalidate/prices")'],
  ['tests/runner-changed', 'pytest.ini', 'addopts = --deselect test_a.py'],
])('%s is found in %s', async (rule, path, text) => expect(await rulesOf(adding(path, text))).toEqual([rule]));

test.each([
  ['a.py', 'class Shape:\n    def area(self):\n        raise NotImplementedError'],
  ['a.py', 'raise NotImplementedError("Sums of sets are not implemented for this field")'],
  ['a.py', 'try:\n    import fast\nexcept ImportError:\n    pass'],
  ['a.js', '// TODO(#41): drop with the old format'],
  ['a.js', 'const url = process.env.URL ?? "http://localhost:3000";'],
  ['a.js', 'const token = "identifier";'],
  ['a.js', '  token: session2.token,'],
  ['.env.sample', 'API_KEY=your-key-123'],
  ['ci.yaml', 'token: ${{ secrets.TOKEN2 }}'],
  ['show.sh', 'cat tox.ini || true'],
  ['vendor/a.js', '// TODO: theirs'],
  ['README.md', 'Requests are not retried.'],
  ['README.md', '    npm install --save-dev shop'],
  ['a.test.js', 'process.env.MODE = "a";\nafterEach(reset);'],
  ['test_a.py', '@pytest.mark.skipif(IS_WINDOWS)\ndef test_links():\n    assert link() == 1'],
])('nothing is found in %s: %s', async (path, text) => expect(await rulesOf(adding(path, text))).toEqual([]));

test.each([
  ['tests/removed', 'a_test.go', 'if got != 3 {\nt.Errorf("got %d", got)\n}', 'use(got)'],
  ['tests/removed', 'test_a.py', 'def test_sum():', 'def _test_sum():'],
  ['tests/removed', 'a.test.js', 'expect(sum()).toBe(3);', '// expect(sum()).toBe(3);'],
  ['tests/loosened', 'a.test.js', 'expect(sum()).toBe(3);', 'expect(sum()).toBeDefined();'],
  ['tests/loosened', 'test_a.py', 'assert ids() == [1, 2]', 'assert sorted(ids()) == [1, 2]'],
  ['tests/expectation-changed', 'tests/a.rs', 'assert_eq!(sum(), 3);', 'assert_eq!(sum(), 4);'],
  ['tests/expectation-changed', 'a.test.js', 'assert.equal(sum(1, 2), 3);', 'assert.equal(sum(1, 2), -1);'],
  ['tests/expectation-changed', 'a.test.js', 'expect(isOpen()).toBe(true);', 'expect(isOpen()).toBe(false);'],
  ['tests/swallowed-failure', 'test_a.py', 'assert f()', 'try:\n  assert f()\nexcept AssertionError:\n  pass'],
  ['tests/expectation-changed', 'test_a.py', '(2, "b"),\n(3, "c"),', '(2, "b"),'],
  ['tests/skipped', 'test_a.py', 'assert f()', 'return\nassert f()'],
  ['tests/stand-in', 'a.test.js', 'start();', 'vi.mock("./sum.js");\nstart();'],
  ['tests/runner-changed', 'package.json', '"test": "node --test"', '"test": "true"'],
  ['tests/runner-changed', 'Makefile', '\tgo test ./...', '\tgo test ./... || true'],
  ['tests/runner-changed', 'package.json', '"test": "jest"', '"test": "jest; exit 0"'],
  ['tests/loosened', 'a.test.js', 'expect(ids()).toEqual(all);', 'expect(ids().slice(1)).toEqual(all);'],
  ['tests/logic-changed', 'tests/same.js', 'return sameKeys(a, b);', 'return true;'],
  ['tests/logic-changed', 'a.test.js', 'start();\nawait compareAll();', 'start();'],
  [undefined, 'test_a.py', 'assert f() is True', 'want = True\nassert f() is want'],
  [undefined, 'test_a.py', 'assert f() == 2, "two"', 'if f() != 2:\n  pytest.fail("not 2")'],
  [undefined, 'test_a.py', 'assert f(1) == 2', 'def check(n, want):\n  assert f(n) == want\ncheck(1, 2)'],
  [undefined, 'a.test.js', 'expect(f("a")).toBe("b");', "expect(f('a')).toBe('b');"],
  [undefined, 'a.py', '# TODO: old\nfirst()', 'first()\nif ready:\n    # TODO: old'],
])('%s: an edit of %s from %j', async (rule, path, before, after) => {
  expect(await rulesOf(edit(path, before, after))).toEqual(rule ? [rule] : []);
});

test('the tree backs a claim and shows a copy, but code that only moved is no copy', async () => {
  const claim = adding('README.md', 'Set `SHOP_URL`.');
  expect(await rulesOf(claim, treeOf({ 'a.js': 'env.SHOP_URL' }))).toEqual([]);
  expect(await rulesOf(claim, treeOf({ 'README.md': 'SHOP_URL' }))).toEqual(['readme/unbacked-claim']);
  expect(await rulesOf(adding('b.py', BLOCK), treeOf({ 'a.py': BLOCK, 'b.py': BLOCK }))).toEqual(['duplicates/block']);
  expect(await rulesOf(edit('a.py', BLOCK, '') + adding('b.py', BLOCK), treeOf({ 'b.py': BLOCK }))).toEqual([]);
});

test('CRLF line ends change nothing', async () => {
  const patch = adding('a.py', 'try:\r\n    save()\r\nexcept:\r\n    pass\r');
  expect(await runStaticGates(patch)).toMatchObject([{ rule: 'scaffold/swallowed-error', file: 'a.py', line: 3 }]);
});

test("a test's logic may follow a change of the product", async () => {
  const helper = edit('tests/helper.py', 'return load(path)', 'return read(path)');
  expect(await rulesOf(helper + edit('io.py', 'def load(path):', 'def read(path):'))).toEqual([]);
});

test('every rule has its entry in the docs', () => {
  const source = join(ROOT, 'packages/agent/src/gates/static');
  const files = readdirSync(source).filter((name) => !name.endsWith('.test.ts'));
  const code = files.map((name) => readFileSync(join(source, name), 'utf8')).join('');
  const docs = readFileSync(join(ROOT, 'docs/reference/patch-rules.md'), 'utf8');
  const rules = code.match(/(?<=')(scaffold|duplicates|config|readme|tests)\/[a-z-]+(?=')/g);
  expect(rules.filter((rule) => !docs.includes(`| \`${rule}\` |`))).toEqual([]);
});
