import { expect, test } from 'vitest';
import { runProcess } from './process.ts';

const sh = (script, options) => runProcess('sh', ['-c', script], options);

test('a process gets its input and only the given variables, and its output is kept whole', async () => {
  const env = { PATH: process.env.PATH, A: 'a' };
  const { exitCode, stdout, stderr } = await sh('cat; echo "$A$HOME" >&2; exit 3', { stdin: 'in\n', env });
  expect([exitCode, stdout.toString(), stderr]).toEqual([3, 'in\n', 'a\n']);
});

test('input that is never read is no error', async () => {
  expect((await sh('exit 0', { stdin: 'x'.repeat(1e6) })).exitCode).toBe(0);
});

test('a timeout ends the whole group, and keeps the output so far', async () => {
  const result = await sh('echo begun; sleep 100 & sleep 100', { hasOwnGroup: true, timeoutMs: 500 });
  expect([result.timedOut, result.exitCode, result.stdout.toString()]).toEqual([true, null, 'begun\n']);
});

test('a child that is left running does not hold up the result', async () => {
  expect((await sh('sleep 100 & echo done', { hasOwnGroup: true })).stdout.toString()).toBe('done\n');
});

test('a process can be stopped by closing its input', async () => {
  const result = await sh('echo ready; read x; exit 7', { stopBy: 'closing-input', onLine: (_, stop) => stop() });
  expect(result.exitCode).toBe(7);
});

test('an abort is thrown, and a missing program is named', async () => {
  const abort = new AbortController();
  const onStart = () => abort.abort(new Error('enough'));
  await expect(runProcess('sleep', ['100'], { signal: abort.signal, onStart })).rejects.toThrow('enough');
  await expect(runProcess('no-such-program', [])).rejects.toThrow('cannot run no-such-program: it is not installed');
});

test('a process that writes without end is stopped at the limit', async () => {
  const flood = 'const block = Buffer.alloc(1 << 24); (function write() { process.stdout.write(block, write); })();';
  const { exitCode, stderr } = await runProcess(process.execPath, ['-e', flood]);
  expect([exitCode, stderr]).toEqual([null, expect.stringContaining('more than 256 MB')]);
});

test('an argument that the system refuses is an error of ours', async () => {
  await expect(runProcess(process.execPath, ['a\0b'])).rejects.toThrow(/^cannot run /);
});
