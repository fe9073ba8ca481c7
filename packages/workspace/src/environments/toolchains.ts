// Finds compilers, uv and an interpreter, and installs the last two in swarph's home if they are missing.
// No repository's code runs here, so the user's settings hold.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { type Env, SwarphError, findOnPath, requireOutput, runProcess } from '@swarph/base';
import { publishEntry, withEntryLock, withScratch } from '../checkout/store.ts';
import { removeFolder } from '../host/folders.ts';
import { namesIn } from '../python/environment.ts';
import type { Store } from '../sandbox.ts';

const NO_UV = 'a Python environment needs uv, or a python3 with pip to install it. Install one of them.';

/** Why no Python environment could be built here, if that can be told without trying. */
export function findToolchainObstacle({ home, env }: Pick<Store, 'home' | 'env'>): string | undefined {
  return findOnPath('uv', env) || findOnPath('python3', env) || existsSync(join(home, 'toolchains/uv'))
    ? undefined
    : NO_UV;
}

export async function provideUv({ home, env }: Store): Promise<string> {
  const installed = findOnPath('uv', env);
  if (installed) return realpathSync(installed);
  const entry = join(home, 'toolchains/uv');
  await withEntryLock(entry, async () => {
    if (existsSync(entry)) return;
    const python = findOnPath('python3', env);
    if (!python) throw new SwarphError(NO_UV);
    await withScratch(home, 'uv', async (scratch) => {
      const install = ['-m', 'pip', 'install', '--quiet', '--only-binary=:all:', '--target', join(scratch, 'uv'), 'uv'];
      requireOutput(
        await runProcess(python, install, { cwd: scratch, env }),
        'cannot install uv with pip. Install uv yourself',
      );
      publishEntry(join(scratch, 'uv'), entry);
    });
  });
  return join(entry, 'bin/uv');
}

/** The first of these versions that is installed, or that uv or a conda can fetch. */
export async function providePython({ home, env }: Store, uv: string, versions: readonly string[]): Promise<string> {
  const pyenv = join(env.PYENV_ROOT ?? join(env.HOME ?? homedir(), '.pyenv'), 'versions');
  const conda = ['micromamba', 'mamba', 'conda'].map((name) => findOnPath(name, env)).find(Boolean);
  const run = async (program: string, args: string[], more: Env): Promise<string | undefined> => {
    const { exitCode, stdout } = await runProcess(program, args, { cwd: home, env: { ...env, ...more } });
    return exitCode === 0 ? stdout.toString().trim() : undefined;
  };
  for (const version of versions) {
    const entry = join(home, 'toolchains', `python-${version}`);
    const bins = [join(entry, 'bin'), ...namesIn(pyenv).map((name) => join(pyenv, name, 'bin')), env.PATH];
    const find = (more: Env = {}): Promise<string | undefined> =>
      run(uv, ['python', 'find', '--system', '--no-project', version], { PATH: bins.join(delimiter), ...more });
    const inOwnFolder = { UV_PYTHON_INSTALL_DIR: join(home, 'toolchains/uv-python') };
    const python = await withEntryLock(entry, async () => {
      const found = (await find()) ?? (await find(inOwnFolder));
      if (found) return found;
      if ((await run(uv, ['python', 'install', '--no-bin', version], inOwnFolder)) !== undefined)
        return find(inOwnFolder);
      // A conda environment cannot be moved, so it is made in its place.
      const create = ['create', '--yes', '--quiet', '--prefix', entry, '--channel', 'conda-forge', `python=${version}`];
      if (conda && (await run(conda, create, {})) === undefined) await removeFolder(entry);
      return find();
    });
    if (python) return python;
  }
  throw new SwarphError(
    `none of Python ${versions.join(', ')} is installed, and none could be fetched. Install Python ${versions[0]}.`,
  );
}

/** The lines that a compiler prints about itself. It runs outside any repository, whose files could choose a version. */
export async function askToolchain({ env }: Store, language: string, name: string, args: string[]): Promise<string[]> {
  const program = findOnPath(name, env);
  if (!program)
    throw new SwarphError(
      `a ${language} project needs ${name} on PATH. Install ${language}, or give --sandbox docker.`,
    );
  const result = await runProcess(program, args, { cwd: '/', env });
  requireOutput(result, `cannot run ${name}`);
  return result.stdout.toString().trim().split('\n');
}
