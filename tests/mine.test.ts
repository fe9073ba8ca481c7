import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chatServer, folder, gitRepo, swarph } from '../tooling/src/index.ts';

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
  change('Set it', 'PRICE=1');
  git('checkout', 'main');
  git('merge', '--no-ff', '-m', 'Merge pull request #1 from a/topic', 'topic');
  await mine();
  expect(rows().map(({ problem_statement }) => problem_statement)).toEqual(['Set it\n\nThe price is always zero']);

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
    { FAIL_TO_PASS: ['counts'], test_command: expect.stringContaining("cd 'packages/a'") },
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
