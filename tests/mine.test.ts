import { readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chatServer, folder, gitRepo, jsonLines, lacking, swarph } from '../tooling/src/index.ts';

const MINE = ['swe', 'mine', '--path', 'shop', '--sandbox', 'none', '--out', 'bugs.jsonl', '--json'];
const COMMAND = ['--test-command', 'sh run.sh {files}'];
const RUNNER = '. ./lib.sh; for t in "$@"; do . "./$t" || printf "not "; echo "ok - $(basename "$t" .sh)"; done\n';

/** `lib.sh` sets variables, and each test checks one. */
function shop() {
  const cwd = folder();
  const repo = gitRepo({ 'lib.sh': 'PRICE=0 TAX=0 STOCK=0\n', 'run.sh': RUNNER }, join(cwd, 'shop'));
  const library = () => readFileSync(join(repo.path, 'lib.sh'), 'utf8');
  const change = (message, line, tests) => repo.commit({ 'lib.sh': `${library()}${line}\n`, ...tests }, message);
  const rows = () =>
    readFileSync(join(cwd, 'bugs.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return { ...repo, cwd, change, rows, mine: (flags = COMMAND, env) => swarph([...MINE, ...flags], { cwd, env }) };
}
const checks = (name) => ({ [`test/${name.toLowerCase()}.sh`]: `[ "$${name}" = 1 ]\n` });

test('it keeps the commits whose tests show their fix, and says why it drops the others', async () => {
  const { change, commit, mine, rows, base, cwd } = shop();
  const marker = join(cwd, 'flipped');
  const flaky = `if [ -e ${marker}$PRICE ]; then rm ${marker}$PRICE; false; else touch ${marker}$PRICE; fi\n`;
  const fix = change('The price is always zero\n\nSigned-off-by: A <a@example.invalid>', 'PRICE=1', {
    ...checks('PRICE'),
    'test/flaky.sh': flaky,
    'test/steady.sh': 'true\n',
  });
  commit({ 'README.md': 'A shop.\n' }, 'Describe the shop in words');
  change('Tidy, and test what works', ': tidy', { 'test/again.sh': '[ "$PRICE" = 1 ]\n' });
  change('Offer something for less', 'DISCOUNT=1', checks('DISCOUNT'));
  change('Fix', 'TAX=1', checks('TAX'));
  change('Mend the count with STOCK=$((3 - 2 * 1))', 'STOCK=$((3 - 2 * 1))', checks('STOCK'));

  const { code, json } = await mine();
  expect([code, json.dropped.map(({ reason }) => reason).toSorted()]).toEqual([
    0,
    ['leak', 'needs-name', 'no-failing-test', 'no-statement'],
  ]);
  expect(rows()).toMatchObject([
    {
      repo: './shop',
      base_commit: base,
      fix_commit: fix,
      problem_statement: 'The price is always zero',
      FAIL_TO_PASS: ['price'],
      PASS_TO_PASS: ['steady'],
    },
  ]);
  const validate = ['swe', 'validate', '--instances', 'bugs.jsonl', '--execute', '--strict', '--sandbox', 'none'];
  expect((await swarph(validate, { cwd })).code).toBe(0);
});

test('a merged branch is one instance, and a second run keeps edited rows and adds new ones', async () => {
  const { git, change, commit, mine, rows, cwd } = shop();
  git('checkout', '-b', 'topic');
  commit(checks('PRICE'), 'The price is always zero');
  change('Done', 'PRICE=1');
  git('checkout', 'main');
  git('merge', '--no-ff', '-m', 'Merge pull request #1 from a/topic', 'topic');
  await mine();
  expect(rows().map(({ problem_statement }) => problem_statement)).toEqual(['Done\n\nThe price is always zero']);

  writeFileSync(join(cwd, 'bugs.jsonl'), JSON.stringify({ ...rows()[0], problem_statement: 'Edited' }));
  change('No tax is ever charged', 'TAX=1', checks('TAX'));
  await mine();
  expect(
    rows()
      .map(({ problem_statement }) => problem_statement)
      .toSorted((a, b) => a.localeCompare(b)),
  ).toEqual(['Edited', 'No tax is ever charged']);
});

test('a model rewrites the statement, is told the new names, and is named in the row', async () => {
  const { change, mine, rows } = shop();
  change('wip', 'DISCOUNT=1', checks('DISCOUNT'));
  const { env, calls } = await chatServer(() => ({ content: 'There should be a DISCOUNT, of one.' }));
  await mine([...COMMAND, '--model', 'writer'], env);
  expect(calls[0].prompt).toContain('must give each: DISCOUNT');
  expect(rows()).toMatchObject([{ problem_statement: 'There should be a DISCOUNT, of one.', statement_by: 'writer' }]);
});

test('a report that tells the fix is asked for again', async () => {
  const { change, mine, rows } = shop();
  change('wip', 'PRICE=1', checks('PRICE'));
  const replies = ['The price is wrong in lib.sh, near the top.', 'The price is always zero.'];
  const { env, calls } = await chatServer(() => ({ content: replies.shift() }));
  await mine([...COMMAND, '--model', 'writer'], env);
  expect(calls[1].prompt).toContain('rejected, as it names what the fix changes: lib.sh');
  expect(rows()).toMatchObject([{ problem_statement: 'The price is always zero.' }]);
});

test('the rest of the suite grades a patch, as far as it runs in the time, and the row says what is left out', async () => {
  const { change, commit, mine, rows, git, cwd } = shop();
  commit({ 'test/a.sh': '[ "$TAX" = 0 ]\n', 'test/z.sh': 'sleep 600\n' });
  change('The price is always zero', 'PRICE=1', checks('PRICE'));
  const { json } = await mine([...COMMAND, '--suite-seconds', '3']);
  expect([json.partly_covered, rows()]).toMatchObject([
    1,
    [{ PASS_TO_PASS: ['a'], test_files_left_out: ['test/z.sh'] }],
  ]);

  const [{ instance_id, base_commit }] = rows();
  const broken = commit({ 'lib.sh': 'PRICE=1 TAX=5\n', 'test/a.sh': 'true\n' });
  const model_patch = `${git('diff', base_commit, broken, '--', 'lib.sh', 'test/a.sh')}\n`;
  writeFileSync(join(cwd, 'patches.jsonl'), jsonLines([{ instance_id, model_name_or_path: 'm', model_patch }]));
  const grade = 'swe grade --instances bugs.jsonl --predictions patches.jsonl --sandbox none --json'.split(' ');
  expect((await swarph(grade, { cwd })).json.unresolved_ids).toEqual([instance_id]);
});

test('with no known runner it says so once, and --setup prepares one', async () => {
  const { change, mine, rows } = shop();
  change('The price is always zero', 'PRICE=1', checks('PRICE'));
  expect(await mine([])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^[^\n]*--test-command[^\n]*--setup[^\n]*\n$/),
  });
  await mine(['--setup', 'cp run.sh ~/runner', '--test-command', 'sh ~/runner {files}']);
  expect(rows()).toMatchObject([{ setup_command: 'cp run.sh ~/runner', FAIL_TO_PASS: ['price'] }]);
});

const goSource = (value) => `package shop\n\nfunc Price() int { return ${value} }\n`;
const GO_TEST = `package shop\n\nimport "testing"\n\nfunc TestPrice(t *testing.T) {\n\tif Price() != 1 {\n\t\tt.Error("got", Price())\n\t}\n}\n`;
const rustSource = (value) =>
  `pub fn price() -> u8 { ${value} }\n${'\n'.repeat(9)}#[cfg(test)]\nmod tests {\n    #[test]\n    fn costs() {\n        assert_eq!(super::price(), ${value});\n    }\n}\n`;

test.for([
  {
    tool: 'go',
    files: { 'go.mod': 'module shop\n', 'shop.go': goSource(0) },
    fix: { 'shop.go': goSource(1), 'shop_test.go': GO_TEST },
    id: 'shop::TestPrice',
    seen: 'got 0',
  },
  {
    tool: 'cargo',
    files: { 'Cargo.toml': '[package]\nname = "shop"\nversion = "1.0.0"\n', 'src/lib.rs': rustSource(0) },
    fix: { 'src/lib.rs': rustSource(1) },
    id: 'shop::tests::costs',
    seen: 'left: ',
  },
] as const)(
  'it mines with $tool, and shows the failure in place of a message that tells the fix',
  { timeout: 300_000 },
  async ({ tool, files, fix, id, seen }, { skip }) => {
    const reason = lacking(tool) ?? lacking('bubblewrap');
    skip(Boolean(reason), reason);
    const { commit, mine, rows } = shop();
    commit(files);
    commit(fix, 'Return one from the price function');
    const { RUSTUP_HOME = join(homedir(), '.rustup') } = process.env;
    const { stderr } = await mine(['--allow-setup', '--sandbox', 'bubblewrap'], { RUSTUP_HOME });
    expect(stderr).toContain('statement: observed failure');
    expect(rows()).toMatchObject([{ FAIL_TO_PASS: [id], problem_statement: expect.stringContaining(seen) }]);
  },
);

test('it works out the command of a package in a monorepo', async () => {
  const { commit, mine, rows } = shop();
  commit({
    'packages/a/package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
    'packages/a/n.js': 'exports.count = 0;\n',
  });
  const check =
    "require('node:test')('counts', () => require('node:assert').equal(require(process.cwd() + '/n.js').count, 1));\n";
  commit({ 'packages/a/n.js': 'exports.count = 1;\n', 'packages/a/n.test.js': check }, 'The count starts too low');
  await mine([]);
  expect(rows()).toMatchObject([
    { FAIL_TO_PASS: ['counts'], test_command: expect.stringContaining("in 'packages/a'") },
  ]);
});

test('it leaves a file that is not its own, and installs nothing unasked', async () => {
  const { commit, mine, cwd } = shop();
  writeFileSync(join(cwd, 'bugs.jsonl'), '{"mine": true}\n');
  expect(await mine()).toMatchObject({ code: 2, stderr: expect.stringContaining('left as it is') });
  commit({ 'package.json': JSON.stringify({ dependencies: { left: '1' } }) });
  expect(await mine()).toMatchObject({ code: 2, stderr: expect.stringContaining('--allow-setup') });
});

test('a fix of two packages is graded by the tests of both', async () => {
  const { commit, mine, rows } = shop();
  const inBoth = (name, textOf) =>
    Object.fromEntries(['a', 'b'].map((own) => [`packages/${own}/${name}`, textOf(own)]));
  const manifest = () => JSON.stringify({ scripts: { test: 'node --test' } });
  commit({
    'package.json': '{}',
    ...inBoth('package.json', manifest),
    ...inBoth('n.js', () => "exports.word = 'x';\n"),
  });
  const check = (own) =>
    `require('node:test')('shouts ${own}', () => require('node:assert').equal(require('./n.js').word, 'x'.toUpperCase()));\n`;
  commit(
    { ...inBoth('n.js', () => "exports.word = 'x'.toUpperCase();\n"), ...inBoth('n.test.js', check) },
    'The word is too quiet',
  );
  await mine([]);
  expect(rows()[0].FAIL_TO_PASS.toSorted()).toEqual(['shouts a', 'shouts b']);
});

test('output that is neither TAP nor JUnit is named as the cause', async () => {
  const { change, mine } = shop();
  change('The price is always zero', 'PRICE=1', checks('PRICE'));
  expect((await mine(['--test-command', 'echo 2 passing'])).json.dropped).toMatchObject([{ reason: 'no-results' }]);
});
