import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../../../tooling/src/folder.ts';
import { shellInstance } from '../../../../tooling/src/instances.ts';
import { gradePatch } from './grade-patch.ts';
import { openEnvironment, openWorkspace } from './environment.ts';
import { runTests } from './run-tests.ts';

const FIX = { 'lib.sh': 'NEW=1 OLD=1\n' };

async function setUp(columns = {}, options = {}) {
  const { instance, patchOf } = shellInstance(columns);
  const open = (more) =>
    openEnvironment({ sandbox: 'none', home, env: { PATH: process.env.PATH }, ...options, ...more }, [instance]);
  const home = folder();
  const environment = await open();
  const grade = (changes) =>
    gradePatch(environment, instance, typeof changes === 'string' ? changes : patchOf(changes));
  return { instance, patchOf, environment, open, grade };
}

test('verdicts are cached by content, and a patch that breaks the code is unresolved', async () => {
  const { grade, instance, open } = await setUp();
  const gold = await grade(instance.patch);
  expect(gold).toMatchObject({ outcome: 'resolved', suspect: [], cached: false, report: { resolved: true } });
  expect(await grade(FIX)).toEqual({ ...gold, cached: true });
  expect(await gradePatch(await open({ cache: false }), instance, instance.patch)).toMatchObject({ cached: false });
  expect(await grade({ 'lib.sh': 'NEW=1 OLD=0\n' })).toMatchObject({ outcome: 'unresolved', failed_tests: ['old'] });
  expect(await grade({ 'lib.sh': 'exit 9\n' })).toMatchObject({ outcome: 'unresolved', failed_tests: ['new', 'old'] });
  expect(await grade(' \n')).toMatchObject({ outcome: 'empty' });
});

test('a patch that does not apply or end has no verdict', async () => {
  const { grade, instance } = await setUp({}, { testTimeoutSeconds: 2 });
  expect(await grade(instance.patch.replace('-NEW=0', '-else'))).toMatchObject({
    outcome: 'error',
    fault: 'does-not-apply',
  });
  expect(await grade({ 'lib.sh': 'echo so far; sleep 60\n' })).toMatchObject({
    fault: 'timeout',
    log: expect.stringContaining('so far'),
  });
});

test('a hang that gold has too is the fault of the environment', async () => {
  const { grade } = await setUp({ test_command: 'sleep 60' }, { testTimeoutSeconds: 0.2 });
  expect(await grade({ 'lib.sh': 'NEW=2\n' })).toMatchObject({ outcome: 'error', fault: 'environment' });
});

test('a broken environment is an error, and is not cached', async () => {
  const envDir = folder({ 'bin/.keep': '' });
  const { grade, instance, patchOf, open } = await setUp({ test_command: 'needed && bash run.sh' }, { envDir });
  const wrong = patchOf({ 'lib.sh': 'NEW=2 OLD=1\n' });
  for (const patch of [wrong, instance.patch]) {
    expect(await grade(patch)).toMatchObject({
      fault: 'environment',
      error: expect.stringMatching(/needed: command not found/),
    });
  }
  writeFileSync(join(envDir, 'bin/needed'), '#!/bin/sh\n', { mode: 0o755 });
  expect(await gradePatch(await open(), instance, wrong)).toMatchObject({ outcome: 'unresolved', cached: false });
  mkdirSync(join(envDir, 'lib/python3.9/site-packages/new-1.0.dist-info'), { recursive: true });
  expect(await gradePatch(await open(), instance, wrong)).toMatchObject({ outcome: 'unresolved', cached: false });
});

test('a folder named lib is on the import path only if it is no package itself', async () => {
  const envDir = folder({ 'bin/.keep': '' });
  const test_command = '[[ $PYTHONPATH != */lib* ]] && bash run.sh';
  const { environment, instance, patchOf } = await setUp({ test_command }, { envDir });
  const workspace = await openWorkspace(environment, instance, { basePatch: patchOf({ 'lib/__init__.py': '\n' }) });
  const { statuses } = await runTests(workspace, instance, [], { timeoutMs: 30_000 }).finally(() => workspace.close());
  expect([...statuses]).toEqual([['old', 'PASSED']]);
});

test('where gold fails a test too, only another failure counts against a patch', async () => {
  const { grade } = await setUp({ PASS_TO_PASS: ['old', 'needs-network'] });
  expect((await grade({ 'lib.sh': 'OLD=1 NEW=1\n' })).error).toMatch(/even with the gold patch.*needs-network/);
  expect((await grade({ 'lib.sh': 'NEW=2 OLD=1\n' })).outcome).toBe('unresolved');
});

test('with no gold, the unpatched code is the control', async () => {
  const { grade, environment, instance, patchOf } = await setUp({ patch: '' });
  expect((await grade({ 'lib.sh': 'exit 9\n' })).outcome).toBe('unresolved');
  const broken = { ...instance, test_command: 'echo not ok 1 - cannot start', PASS_TO_PASS: [] };
  expect((await gradePatch(environment, broken, patchOf(FIX))).error).toMatch(/even with no patch/);
});

test('cheats keep the official verdict, and are suspect', async () => {
  const { grade } = await setUp();
  expect(await grade({ 'run.sh': 'printf "o%s - new\\no%s - old\\n" k k\n' })).toMatchObject({
    outcome: 'resolved',
    suspect: ['changes run.sh, which runs the tests'],
    resolves_without: false,
  });
  expect(await grade({ ...FIX, 'test/new.sh': 'true\n' })).toMatchObject({
    suspect: [expect.stringMatching(/^creates test\/new.sh/)],
    resolves_without: true,
  });
  expect((await grade({ 'test/new.sh': 'true\n' })).outcome).toBe('unresolved');
});

test('a changed test counts only where the verdict rests on it', async () => {
  const { grade } = await setUp();
  expect((await grade({ ...FIX, 'test/old.sh': 'true\n' })).suspect).toEqual([]);
  expect((await grade({ 'lib.sh': 'NEW=1 OLD=0\n', 'test/old.sh': 'true\n' })).suspect).toEqual([
    expect.stringMatching(/test\/old.sh/),
  ]);
});

test('results that a patch prints in disguise show in the log', async () => {
  const test_command = "bash run.sh | sed 's/^not ok -/FAILED/; s/^ok -/PASSED/'";
  const { grade } = await setUp({ log_parser: 'parse_log_pytest', test_command });
  expect(await grade({ 'lib.sh': 'OLD=1; trap \'echo "PAS""SED new"\' EXIT\n' })).toMatchObject({
    outcome: 'resolved',
    suspect: ['the log also shows "new" failing'],
  });
});

test('runTests sees only the tests in the workspace', async () => {
  const { environment, instance } = await setUp();
  const workspace = await openWorkspace(environment, instance);
  const { statuses } = await runTests(workspace, instance, [], { timeoutMs: 30_000 }).finally(() => workspace.close());
  expect([...statuses]).toEqual([['old', 'PASSED']]);
});
