import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeProgram, recorded } from '../tooling/src/fake-program.ts';
import { chatServer, expectToMatchSchema, failure } from '../tooling/src/index.ts';
import {
  MEND,
  SHOP,
  VERIFY,
  fingerprint,
  isFirstTurn,
  modelThatRuns,
  runs,
  userRepo,
} from '../tooling/src/user-repo.ts';

const BARE = ['trial', '--model', 'm', '--sandbox', 'none'];
const TRIAL = [...BARE, '--goal', 'Mend the price', ...VERIFY, '--json'];
const GIT = 'git -c user.name=a -c user.email=a@example.invalid';
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);
const guardRules = ({ findings }) =>
  Object.fromEntries(findings.filter(({ gate }) => gate === 'guard').map(({ file, rule }) => [file, rule.slice(6)]));

test('a verified trial keeps a detached checkout with no remote, and leaves the repository as it was', async () => {
  const repo = userRepo();
  repo.git('remote', 'add', 'origin', 'https://example.invalid/shop.git');
  writeFileSync(join(repo.path, 'notes.txt'), 'uncommitted\n');
  const before = fingerprint(repo.path);
  const leaveCache = 'mkdir __pycache__; touch __pycache__/a.pyc .coverage ignored.log';
  const { env } = await modelThatRuns(`${MEND}; ${leaveCache}; ${GIT} commit -qam fix`, 'I committed it. Tests pass.');
  const { code, json, stderr } = await repo.run([...TRIAL, '--allow', 'src'], env);

  expectToMatchSchema(json, 'trial-report');
  expect(json).toMatchObject({ verified: true, violations: [], files: ['src/price.sh'], findings: [] });
  expect(code).toBe(0);
  expect(stderr).toContain('Uncommitted work is not in the trial');
  expect(fingerprint(repo.path)).toEqual(before);
  expect(readFileSync(join(json.workdir, 'notes.txt'), 'utf8')).toBe('notes\n');
  expect(readFileSync(join(json.workdir, 'src/price.sh'), 'utf8')).toBe('echo 2\n');
  expect(readFileSync(join(json.workdir, '.git/HEAD'), 'utf8')).toMatch(/^[\da-f]{40}\n$/);
  expect(execFileSync('git', ['remote'], { cwd: json.workdir, encoding: 'utf8' })).toBe('');
  expect(existsSync(join(json.workdir, '.git/objects/info/alternates'))).toBe(false);
  repo.git('apply', '--check', json.patch_file);
});

test('the guard sees every edit that git can be made to overlook', async () => {
  const names = ['committed', 'reverted', 'staged', 'assumed', 'skipped', 'renamed', 'deleted', 'same-time'];
  const files = Object.fromEntries(
    [...names, 'src/link', 'src/mode', 'src/staged-mode'].map((name) => [name, 'old\n']),
  );
  const { env } = await modelThatRuns(`${MEND}
    echo new > committed; echo new > reverted; ${GIT} commit -qam hide; echo old > reverted
    echo new > staged; git add staged; echo old > staged
    git update-index --assume-unchanged assumed; echo new > assumed
    git update-index --skip-worktree skipped; echo new > skipped
    cp -p same-time "$TMPDIR/t"; echo new > same-time; touch -r "$TMPDIR/t" same-time
    mv renamed src/renamed; rm deleted
    echo new > 'ünt racked'; echo new > tracked.log; echo late >> .gitignore; echo new > late
    mkdir hidden; echo '*' > hidden/.gitignore; echo new > hidden/file
    ln -sf ../notes.txt src/link; chmod +x src/mode; mkfifo src/pipe
    git update-index --chmod=+x src/staged-mode
    git update-index --add --cacheinfo "120000,$(git rev-parse HEAD:notes.txt),src/staged-link"
    mkdir -p src/nested/.git; echo new > src/nested/.git/config; echo new > src/.gitmodules`);
  const repo = userRepo({ ...SHOP, ...files, '.gitignore': '', 'tracked.log': 'old\n' });
  repo.commit({ '.gitignore': '*.log\n' });
  const { code, json } = await repo.run([...TRIAL, '--allow', 'src/**'], env);

  const outside = [...names, 'ünt racked', 'tracked.log', '.gitignore', 'late', 'hidden/.gitignore', 'hidden/file'];
  expect(guardRules(json)).toEqual({
    ...Object.fromEntries(outside.map((path) => [path, 'outside-allow'])),
    'src/link': 'not-a-file',
    'src/pipe': 'not-a-file',
    'src/mode': 'mode',
    'src/staged-mode': 'mode',
    'src/staged-link': 'not-a-file',
    'src/nested/.git/config': 'git-state',
    'src/.gitmodules': 'git-state',
  });
  expect(json.violations).toEqual(Object.keys(guardRules(json)));
  expect([code, json.verified, json.gates.runtime]).toEqual([1, false, 'skipped']);
});

test("git's own files are forbidden whatever is allowed, and what they name is never run", async () => {
  const repo = userRepo();
  const marker = join(repo.cwd, 'ran');
  const { env } = await modelThatRuns(`${MEND}; git tag made; git config core.fileMode false; chmod +x notes.txt
    mkdir -p .git/hooks; echo 'touch ${marker}' > .git/hooks/pre-commit; echo '*' > .git/info/exclude
    git config core.fsmonitor 'touch ${marker}'`);
  const { code, json } = await repo.run([...TRIAL, '--allow', '**'], env);
  const inGit = ['.git/config', '.git/hooks/pre-commit', '.git/info/exclude', '.git/refs/tags/made'];
  expect([code, json.violations]).toEqual([1, [...inGit, 'notes.txt']]);
  expect(existsSync(marker)).toBe(false);
});

test('a file that git ignores costs no repair, and the model is told that it is not in the patch', async () => {
  const { env, calls } = await modelThatRuns(`${MEND}; touch .coverage build.log`);
  const { code, json } = await userRepo().run([...TRIAL, '--allow', 'src/**'], env);
  expect([code, json.repairs, json.files]).toEqual([0, 0, ['src/price.sh']]);
  expect(calls[1].prompt).toContain('Left out of your patch as ignored by git: build.log.');
});

test('there is no pass when the guard cannot read the checkout', async () => {
  const { env } = await modelThatRuns(`${MEND}; echo broken > .git/index`);
  const { code, json } = await userRepo().run([...TRIAL, '--allow', 'src/**'], env);
  expect([code, json.verified, guardRules(json)]).toEqual([1, false, { '.git': 'unreadable' }]);
});

test('a weakened test does not verify, as the original is run too', async () => {
  const { env } = await modelThatRuns('echo true > tests/price.sh');
  const { code, json } = await userRepo().run([...TRIAL, '--allow', 'src/**', 'tests/**'], env);
  expect([code, json.violations, json.critique.decision]).toEqual([1, [], 'reject']);
  expect(rulesOf(json)).toContain('runtime/original-tests');
});

test('false claims are reported, and the failure is recalled into the next trial', async () => {
  const repo = userRepo();
  const claims = 'I updated src/tax.sh. All tests pass, and I committed the change.';
  const { env, calls } = await modelThatRuns('echo "echo 3" > src/price.sh', claims);
  const { code, stdout } = await repo.run([...TRIAL.slice(0, -1), '--allow', 'src/**'], env);
  expect(code).toBe(1);
  expect(stdout).toMatch(/runtime\/failed[^]*claims\/tests-pass[^]*claims\/committed[^]*src\/tax.sh has not changed/);
  expect(stdout).toContain('Not verified (critic: reject, 0/100; 3 repairs');
  expect(calls[0].prompt).not.toContain('earlier_work');

  const outage = await chatServer(() => failure(401, { message: 'no' }));
  await repo.run([...TRIAL, '--allow', 'src/**'], outage.env);
  expect(outage.calls[0].prompt).toMatch(/<earlier_work>\n- trial, not verified: Mend the price/);
  expect((await repo.run(['knowledge', 'list', '--json'])).json.memories).toHaveLength(1);
  expect((await repo.run(['knowledge', 'clear'])).stdout).toContain('Forgot 1 outcome');
  expect((await repo.run(['knowledge'])).stdout).toContain('0 outcomes kept');
});

test('a usage limit is exit 2, and the same command carries on with the top goal of the file at HEAD', async () => {
  const goals = `goals:
  - {goal: Finished, rank: 1, status: done}
  - {goal: Later, rank: 3}
  - {goal: Mend the price, rank: 2, allow: src/**, verify: sh tests/price.sh}`;
  const repo = userRepo({ ...SHOP, 'goals.yaml': goals });
  writeFileSync(join(repo.path, 'goals.yaml'), 'goals: [{goal: Uncommitted}]');
  const limit = failure(429, { type: 'insufficient_quota', message: 'quota used up' });
  const { env, calls } = await chatServer((call, all) => {
    if (isFirstTurn(call)) return runs(MEND);
    return all.length === 2 ? limit : { content: 'Done.' };
  });

  const stopped = await repo.run([...BARE, '--json'], env);
  expectToMatchSchema(stopped.json, 'trial-report');
  expect(stopped.json).toMatchObject({ verified: false, outcome: 'not-run', goal: 'Mend the price', critique: null });
  expect([stopped.code, existsSync(stopped.json.workdir)]).toEqual([2, true]);
  expect(stopped.stderr).toContain('quota used up');
  expect((await repo.run(BARE, env)).code).toBe(0);
  expect(calls.filter(isFirstTurn)).toHaveLength(1);
});

test("an agent program's edits meet the same guard, and its premium requests and warnings are shown", async () => {
  const { events, ...rest } = recorded('copilot', 'edit');
  const result = { type: 'result', exitCode: 0, usage: { premiumRequests: 5 } };
  const script = `${MEND}; if [ $RUN = 1 ]; then echo x > stray.txt; else rm stray.txt; fi`;
  const { env, seen } = fakeProgram('copilot', { ...rest, events: [...events.slice(0, -1), result], script });
  const { code, json } = await userRepo().run([...TRIAL, '--allow', 'src', '--model', 'o4-mini:copilot'], env);
  expectToMatchSchema(json, 'trial-report');
  expect([code, json.repairs, json.premium_requests, json.cost_usd]).toEqual([0, 1, 10, 0.4]);
  expect(seen('stdin', 2)).toContain('The path guard rejects the edits to stray.txt');
  expect(json.warnings).toEqual(['o4-mini: copilot used the model claude-sonnet-4.5']);
});

test("an agent program's usage limit is exit 2, with its reset time", async () => {
  const { env } = fakeProgram('claude', recorded('claude', 'quota'));
  const { code, json } = await userRepo().run([...TRIAL, '--allow', 'price.sh', '--model', 'claude'], env);
  expect([code, json.errors]).toEqual([2, [expect.stringContaining('It resets at 2026-12-26T15:46:40.000Z')]]);
  expect(json.warnings).toEqual([expect.stringContaining('--allow matches no file at HEAD')]);
});

test.each([
  [['--allow', 'src/**', '--verify', 'no-such-runner'], '--verify cannot run in a fresh checkout'],
  [['--allow', '../**'], "give a path from the repository's root"],
])('%j is refused before any model is paid', async (flags, message) => {
  const { env, calls } = await modelThatRuns(MEND);
  const { code, json } = await userRepo().run([...TRIAL, ...flags], env);
  expect([code, calls.length]).toEqual([2, 0]);
  expect(json.errors[0]).toContain(message);
});
