import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { SANDBOX_ENV, folder } from '@swarph/tooling';
import { build } from 'rolldown';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { sandboxWithRepo, changedPaths, needs, newFile, sleeper } from '../../test/helpers.ts';
import { applyPatch, diffOf, restorePaths } from '../index.ts';

const PATIENTLY = { timeout: 20_000, interval: 200 };

describe.each(['none', 'bubblewrap', 'docker'] as const)('%s', (name) => {
  needs(name);

  test('runs commands in a checkout that lasts until it is closed, with no variable of the host', async () => {
    vi.stubEnv('HOST_SECRET', 'hunter2');
    onTestFinished(() => vi.unstubAllEnvs());
    const { open, home } = await sandboxWithRepo(name);
    const workspace = await open();

    const script = 'pwd; echo two >&2; cat /dev/stdin; echo four >/dev/stderr; echo kept >"$TMPDIR/t"; exit 7';
    expect(await workspace.run(script, 'thrée\n')).toEqual({
      exitCode: 7,
      output: `${workspace.root}\ntwo\nthrée\nfour\n`,
      isCut: false,
    });
    const longerThanAnArgument = `# ${'x'.repeat(200_000)}\ncat "$TMPDIR/t" a.txt; env`;
    const output = await workspace.outputOf(longerThanAnArgument);
    expect(output).toMatch(/^kept\na\n.*PATH=/s);
    expect(output).not.toMatch(/hunter2|DOCKER_HOST/);

    expect(await workspace.outputOf(`trap 'echo caught' INT; kill -INT $$`)).toBe('caught\n');

    const flood = await workspace.exec('echo first; yes | head -c 1000000; echo last', {
      timeoutMs: 30_000,
      maxOutputBytes: 20,
    });
    expect(flood).toEqual({
      exitCode: 0,
      output: 'first\ny\ny\n\n[999,991 bytes of output left out]\n\ny\ny\nlast\n',
      isCut: true,
    });

    expect((await applyPatch(workspace, newFile('new.txt', 'new'))).applied).toBe(true);
    expect(await diffOf(workspace)).toContain('+++ b/new.txt');
    await restorePaths(workspace, ['new.txt']);
    expect(await changedPaths(workspace)).toEqual([]);

    await workspace.close();
    expect(readdirSync(join(home, 'workspaces'))).toEqual([]);
    await expect(workspace.run('true')).rejects.toThrow('closed');
  });

  test('leaves nothing running after a command, a timeout or an abort', async () => {
    const { command, count } = sleeper();
    const stopping = new AbortController();
    const workspace = await (await sandboxWithRepo(name)).open({ signal: stopping.signal });
    const tree = `$(command -v setsid) ${command} & ${command} & echo so far; ${command}`;

    expect((await workspace.run(`${command} & echo done`)).output).toBe('done\n');
    await expect.poll(count, PATIENTLY).toBe(0);

    const timeoutMs = name === 'docker' ? 3000 : 1000;
    expect(await workspace.exec(tree, { timeoutMs })).toMatchObject({ exitCode: null, output: 'so far\n' });
    await expect.poll(count, PATIENTLY).toBe(0);

    const running = expect(workspace.run(tree)).rejects.toThrow('interrupted');
    await expect.poll(count, PATIENTLY).toBe(3);
    stopping.abort(new Error('interrupted'));
    await running;
    await expect.poll(count, PATIENTLY).toBe(0);
    await expect(workspace.run('true')).rejects.toThrow('interrupted');
  });

  test('leaves nothing running when swarph itself is killed', async () => {
    const { command, count } = sleeper();
    const { repo } = await sandboxWithRepo(name);
    const contents = `
      import { chooseSandbox } from ${JSON.stringify(join(import.meta.dirname, '../index.ts'))};
      chooseSandbox(${JSON.stringify({ name, home: folder(), env: SANDBOX_ENV })})
        .then((sandbox) => sandbox.open(${JSON.stringify({ repo: repo.path, commit: repo.base })}))
        .then((workspace) => workspace.exec('${command} & ${command}', { timeoutMs: 60000 }));`;
    const cwd = folder({ 'main.mjs': contents });
    const file = join(cwd, 'bundle.mjs');
    await build({ cwd, input: 'main.mjs', platform: 'node', output: { file, codeSplitting: false } });
    const child = spawn(process.execPath, [file], { stdio: 'inherit' });
    onTestFinished(() => void child.kill());
    await expect.poll(count, PATIENTLY).toBe(2);
    child.kill('SIGKILL');
    await expect.poll(count, PATIENTLY).toBe(0);
  });

  test('a read-only checkout holds its base patch and what setup left, and cannot be changed', async () => {
    const { open } = await sandboxWithRepo(name);
    const setupCommand = 'echo built >built.txt';
    const workspace = await open({ readOnly: true, basePatch: newFile('test.txt', 'visible'), setupCommand });
    await workspace.run('echo x >a.txt; rm test.txt; touch b.txt');
    expect(await workspace.outputOf('cat *.txt; ls')).toBe('a\nbuilt\nvisible\na.txt\nbuilt.txt\ntest.txt\n');
    expect(await diffOf(workspace)).toBe('');
  });

  // The same probes must succeed with no sandbox, or their failure in one would show nothing.
  test('reaches the host’s files and ports only when there is no sandbox', async () => {
    const outside = folder({ 'secret.txt': 'hunter2' });
    const server = createServer((socket) => socket.destroy());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const workspace = await (await sandboxWithRepo(name)).open();
    const output = await workspace.outputOf(
      `cat ${outside}/secret.txt; touch ${outside}/planted; (: </dev/tcp/127.0.0.1/${server.address().port}) && echo reached`,
    );
    const found = [
      output.includes('hunter2'),
      existsSync(join(outside, 'planted')),
      /^reached$|2reached/m.test(output),
    ];
    expect(found).toEqual(Array(3).fill(name === 'none'));
  });
});
