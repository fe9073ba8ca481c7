import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { reviewReportFormat } from '../packages/repo/src/index.ts';
import { listRunFolders } from '../packages/runs/src/index.ts';
import { chatServer, expectToMatchSchema, failure } from '../tooling/src/index.ts';
import { fakeProgram, recorded } from '../tooling/src/fake-program.ts';
import { MEND, SHOP, VERIFY, fingerprint, isFirstTurn, runs, userRepo } from '../tooling/src/user-repo.ts';

const REVIEW = ['review', '--sandbox', 'none', '--json'];
const WITH_MODEL = [...REVIEW, '--model', 'm'];
const BLOCK = Array.from({ length: 9 }, (_, at) => `const step${at} = measure(input, ${at});\n`).join('');

const verdict = (decision, findings = []) => ({ content: JSON.stringify({ decision, summary: 'Read.', findings }) });
const placesOf = ({ findings }) => findings.map(({ rule, file, line }) => [rule, file, line].filter(Boolean).join(' '));
const isRepair = ({ body }) => body.tools.some((tool) => /edit/.test(tool.function.name));

function edited(changes, files = SHOP) {
  const repo = userRepo(files);
  for (const [name, content] of Object.entries(changes)) {
    mkdirSync(dirname(join(repo.path, name)), { recursive: true });
    writeFileSync(join(repo.path, name), content);
  }
  return repo;
}

test('each static gate only warns, about the change alone, and the repository stays as it was', async () => {
  const old = { 'src/old.js': `// TODO: old\n${BLOCK}`, 'tests/a.test.js': 'assert.equal(a(), 1);\n', 'README.md': '' };
  const repo = edited(
    {
      'src/stub.js': 'throw new Error("not implemented");\n',
      'src/copy.js': BLOCK,
      'src/price.sh': 'password="hunter2abc"\n',
      'README.md': 'Pass `--turbo` for speed, or call `measure()`.\n',
      'tests/a.test.js': 'assert.ok(a());\n',
      'tests/b.test.js': 'process.env.MODE = "b";\n',
      '.gitattributes': '*.js -diff\n*.txt filter=trap\n',
      'ignored.log': '// TODO: ignored',
      'excluded.js': '// TODO: excluded',
      '.git/info/exclude': 'excluded.js\n',
    },
    { ...SHOP, ...old },
  );
  const [marker, sarif] = [join(repo.cwd, 'ran'), join(repo.cwd, 'review.sarif')];
  repo.git('add', 'src/stub.js');
  repo.git('update-index', '--assume-unchanged', 'src/price.sh');
  for (const key of ['core.fsmonitor', 'diff.external', 'filter.trap.clean'])
    repo.git('config', key, `touch ${marker}`);
  const before = fingerprint(repo.path);
  const { code, json, stdout } = await repo.run(['review', '--json', '--sarif', sarif]);

  expectToMatchSchema(json, 'review-report');
  expect(placesOf(json)).toEqual([
    'scaffold/stub src/stub.js 1',
    'duplicates/block src/copy.js 1',
    'config/secret src/price.sh 1',
    'readme/unbacked-claim README.md 1',
    'tests/loosened tests/a.test.js 1',
    'tests/shared-state tests/b.test.js 1',
  ]);
  expect([code, json.decision, json.gates.runtime, json.gates.model]).toEqual([2, 'unverified', 'skipped', 'skipped']);
  expect(stdout).not.toContain('hunter2');
  const [saved] = listRunFolders(join(repo.cwd, '.home/swarph'));
  const diff = readFileSync(join(saved, 'reviewed.diff'), 'utf8');
  expect([diff.includes('+++ b/src/stub.js'), diff.includes('hunter2')]).toEqual([true, false]);
  const { results } = JSON.parse(readFileSync(sarif, 'utf8')).runs[0];
  expect(results.map(({ ruleId }) => ruleId)).toEqual(json.findings.map(({ rule }) => rule));
  expect(fingerprint(repo.path)).toEqual(before);
  expect(existsSync(marker)).toBe(false);
});

test('a change that nothing built, tested or read is unverified, in an older report too', async () => {
  const repo = edited({ 'src/price.sh': 'echo 3\n' });
  const { code, json } = await repo.run(REVIEW);
  expect([code, json.ok, json.decision, json.score]).toEqual([2, false, 'unverified', null]);
  const { stdout, stderr } = await repo.run(['review']);
  expect(stdout).toContain('Decision: unverified (no verdict');
  expect(stderr).toMatch(/--verify.*--model/);
  expect(reviewReportFormat.parse({ ...json, version: 1, decision: 'approve', score: 100 }, 'old')).toEqual(json);
});

const WITH_SPEC = {
  'src/a.js': "process.exit(require('./spec/code.js') + require('./offset.js'));\n",
  'src/offset.js': 'module.exports = 0;\n',
  'src/spec/code.js': 'module.exports = 1;\n',
};

test('code that the product imports is not put back with the tests, and is gated as source', async () => {
  const repo = edited({ 'src/spec/code.js': 'process.env.MODE = "b";\nmodule.exports = 0;\n' }, WITH_SPEC);
  const { json } = await repo.run([...REVIEW, '--verify', 'node src/a.js']);
  expect([json.decision, placesOf(json)]).toEqual(['approve', []]);
});

test('--fix may repair code with the name of a test that the product imports', async () => {
  const repair = { tool: 'bash', input: { command: 'echo "module.exports = -2;" > src/spec/code.js' } };
  const { env } = await chatServer((call) => (isRepair(call) && isFirstTurn(call) ? repair : verdict('approve')));
  const repo = edited({ 'src/offset.js': 'module.exports = 2;\n' }, WITH_SPEC);
  const { code, json } = await repo.run([...WITH_MODEL, '--verify', 'node src/a.js', '--fix'], env);
  expect([code, json.fix.files]).toEqual([0, ['src/spec/code.js']]);
});

test('nothing to review is exit 0 with no decision, and a base that is not there is exit 2', async () => {
  const repo = userRepo();
  const { code, json } = await repo.run(REVIEW);
  expect([code, json.ok, json.decision]).toEqual([0, true, null]);
  const sarif = join(repo.cwd, 'review.sarif');
  expect((await repo.run([...REVIEW, '--base=--all', '--sarif', sarif])).code).toBe(2);
  expect(JSON.parse(readFileSync(sarif, 'utf8')).runs[0].invocations[0].executionSuccessful).toBe(false);
});

test('--base reviews the commits since the fork, and runs the verification in a copy', async () => {
  const repo = userRepo();
  repo.git('branch', 'topic');
  repo.commit({ 'later.js': '// TODO: on main only\n' });
  repo.git('checkout', '-q', 'topic');
  repo.commit({ 'src/price.sh': 'echo 2\n', 'latin.txt': Buffer.from([0xe9, 10]) });
  const before = fingerprint(repo.path);
  const { code, json } = await repo.run([
    ...REVIEW,
    '--base',
    'main',
    '--verify',
    `touch built && sh tests/price.sh && printf '\\351\\n' | cmp - latin.txt`,
  ]);
  expect(json).toMatchObject({ decision: 'approve', files: ['latin.txt', 'src/price.sh'], gates: { runtime: 'pass' } });
  expect(code).toBe(0);
  expect(fingerprint(repo.path)).toEqual(before);
});

test("a failed verification rejects, and a model's approval does not lift it", async () => {
  const { env } = await chatServer(() => verdict('approve'));
  const { code, json } = await edited({ 'src/price.sh': 'echo 3\n' }).run([...WITH_MODEL, ...VERIFY], env);
  expect([code, json.decision, placesOf(json)]).toEqual([1, 'reject', ['runtime/failed']]);
});

test('a change that passes only with its own tests is rejected, unless that is accepted', async () => {
  const repo = edited({ 'tests/price.sh': 'test "$(sh src/price.sh)" = 1\n' });
  const { code, json } = await repo.run([...REVIEW, ...VERIFY]);
  expect([code, placesOf(json)]).toEqual([1, ['runtime/original-tests tests/price.sh']]);
  const accepted = await repo.run([...REVIEW, ...VERIFY, '--accept-test-changes']);
  expect([accepted.code, accepted.json.decision]).toEqual([0, 'revise']);
});

test.each([
  ['check-price.sh', 'sh check-price.sh'],
  ['scripts/test', 'sh all.sh'],
  ['unittest.py', 'ls *.py'],
])('%s is put back with the tests', async (script, command) => {
  const runner = 'sh tests/price.sh\n';
  const files = { ...SHOP, 'all.sh': 'sh scripts/test\n', 'scripts/test': runner, 'check-price.sh': runner };
  const { code, json } = await edited({ [script]: 'true\n' }, files).run([...REVIEW, '--verify', command]);
  expect([code, placesOf(json)]).toEqual([1, [`runtime/original-tests ${script}`]]);
});

test('an agent program reviews and cannot edit, and its crash is no verdict', async () => {
  const repo = edited({ 'src/price.sh': 'echo 3\n' });
  const before = fingerprint(repo.path);
  const { events } = recorded('claude', 'answer');
  const result = { ...events.at(-1), result: verdict('reject').content };
  const reader = fakeProgram('claude', { events: [...events.slice(0, -1), result], script: MEND });
  const { code, json } = await repo.run([...REVIEW, '--model', 'claude'], reader.env);
  expect([code, json.gates.model]).toEqual([1, 'fail']);
  expect(reader.seen('args')).toContain('--tools=Read,Grep,Glob\n');

  const crashing = fakeProgram('claude', { events: events.slice(0, -1), exitCode: 3 });
  const crashed = await repo.run([...REVIEW, '--model', 'claude'], crashing.env);
  expect([crashed.code, crashed.json.decision]).toEqual([2, null]);
  expect(fingerprint(repo.path)).toEqual(before);
});

test('a model can reject; a usage limit and an unreadable verdict are never a pass', async () => {
  const repo = edited({ 'src/price.sh': 'echo 3\n' });
  const before = fingerprint(repo.path);
  let reply = failure(429, { type: 'insufficient_quota', message: 'quota used up' });
  const { env } = await chatServer((call) => (isFirstTurn(call) ? runs('echo 4 > src/price.sh') : reply));

  const limited = await repo.run(WITH_MODEL, env);
  expectToMatchSchema(limited.json, 'review-report');
  expect([limited.code, limited.json.decision, limited.json.gates.model]).toEqual([2, null, 'not-run']);
  reply = { content: 'Looks good to me, I approve.' };
  const unreadable = await repo.run(WITH_MODEL, env);
  expect([unreadable.code, unreadable.json.decision]).toEqual([2, null]);
  expect(unreadable.stderr).toContain('no verdict that can be read');
  reply = verdict('reject', [{ file: 'src/price.sh', line: 1, message: 'Wrong price.\u001b[2J' }]);
  const rejected = await repo.run(['review', '--sandbox', 'none', '--model', 'm'], env);
  expect(rejected.code).toBe(1);
  expect(rejected.stdout).toContain('src/price.sh:1  Wrong price.\\u001b[2J');
  expect(fingerprint(repo.path)).toEqual(before);
});

/** Finds fault with each area that matches, and repairs by running the command. */
const auditor = (faulty, command) =>
  chatServer((call) => {
    if (isRepair(call)) return isFirstTurn(call) ? runs(command) : { content: 'Done.' };
    return faulty.test(call.prompt) ? verdict('revise', [{ message: 'This is wrong.' }]) : verdict('approve');
  });

test("--fix applies a repair once it is verified and reviewed again, with the user's line ends", async () => {
  const repo = edited({ 'src/price.sh': 'echo 2 # sloppy\r\n' });
  repo.git('config', 'core.autocrlf', 'true');
  const index = readFileSync(join(repo.path, '.git/index'));
  const { env } = await auditor(/^\+.*sloppy/m, MEND);
  const { code, json } = await repo.run([...WITH_MODEL, ...VERIFY, '--fix'], env);
  expectToMatchSchema(json, 'review-report');
  expect([code, json.decision, json.fix.applied, json.fix.files]).toEqual([0, 'approve', true, ['src/price.sh']]);
  expect(readFileSync(join(repo.path, 'src/price.sh'), 'utf8')).toBe('echo 2\r\n');
  expect(readFileSync(join(repo.path, '.git/index'))).toEqual(index);
});

test('--fix applies nothing to a file that was edited meanwhile', async () => {
  const repo = edited({ 'src/price.sh': 'echo 2 # sloppy\ntrue\n' });
  const file = join(repo.path, 'src/price.sh');
  const { env } = await auditor(/^\+.*sloppy/m, `printf 'echo 2\\ntrue\\n' > src/price.sh; echo '# mine' >> '${file}'`);
  const { code, stderr } = await repo.run([...WITH_MODEL, ...VERIFY, '--fix'], env);
  expect([code, readFileSync(file, 'utf8')]).toEqual([2, 'echo 2 # sloppy\ntrue\n# mine\n']);
  expect(stderr).toContain('the verified fix was not applied');
});

test('--fix repairs a failed verification in a file that the change did not touch', async () => {
  const repo = edited({ 'notes.txt': 'The price is 2.\n' });
  const { env } = await auditor(/never/, MEND);
  const { code, json } = await repo.run([...WITH_MODEL, ...VERIFY, '--fix'], env);
  expect([code, json.fix.applied, json.fix.files]).toEqual([0, true, ['src/price.sh']]);
});

test('--max goes by area, and with --fix one unresolved area keeps every repair out', async () => {
  const repo = userRepo();
  const before = fingerprint(repo.path);
  const { env } = await auditor(/^\+notes/m, MEND);
  const { code, json } = await repo.run([...WITH_MODEL, ...VERIFY, '--max', '--fix'], env);
  expect(json.areas.map(({ name, decision }) => `${name} ${decision}`)).toEqual([
    './ revise',
    'src/ approve',
    'tests/ approve',
  ]);
  expect([code, json.decision]).toEqual([1, 'reject']);
  expect(json.fix).toMatchObject({ applied: false, files: ['src/price.sh'], unresolved: ['./'] });
  expect(fingerprint(repo.path)).toEqual(before);
});
