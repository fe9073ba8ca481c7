import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { parseEnv } from 'node:util';
import { type Env, SwarphError, listSome, readTextFile } from '@swarph/base';
import { type Backends, loadBackends } from '@swarph/models';

export const MAX_DOT_ENV_MEGABYTES = 1;
/** A providers file may name any variable as its key, even one that starts a program, such as `NODE_OPTIONS`. */
const KEY_NAME = /(^|_)(API_?)?(KEY|TOKEN)$/;

interface DotEnv {
  keys: Record<string, string>;
  warnings: string[];
}

/**
 * The backends' keys in a `.env` file, and nothing else of it. The file may have come with a cloned repository, so it
 * never says where a key goes, what is run or where swarph writes, and never displaces what `env` holds.
 */
export async function readDotEnv(file: string, settings: { env: Env; providersFile?: string }): Promise<DotEnv> {
  // Python's virtual environments often have this name.
  if (!statSync(file).isFile()) return { keys: {}, warnings: [] };
  try {
    const values = parseEnv(readTextFile(file, MAX_DOT_ENV_MEGABYTES)) as Env;
    const chosen = chooseKeys(file, values, await loadBackends(settings), settings.env);
    if (Object.keys(chosen.keys).length > 0 && isTrackedByGit(file)) {
      throw new SwarphError(
        `git tracks it, so its keys may be someone else's, who would see your requests. If they are yours, run "git rm --cached ${file}".`,
      );
    }
    return chosen;
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return { keys: {}, warnings: [`${file} was not used: ${error.message}`] };
  }
}

function chooseKeys(file: string, values: Env, { byName }: Backends, env: Env): DotEnv {
  const isNew = (name: string): boolean => Boolean(values[name]) && env[name] === undefined;
  const keys: Record<string, string> = {};
  const warnings: string[] = [];

  for (const { urlVariable, keyVariables } of new Set(byName.values())) {
    const hasOwnKey = keyVariables.some((name) => env[name]);
    const offered = hasOwnKey ? [] : keyVariables.filter((name) => isNew(name) && KEY_NAME.test(name));
    if (urlVariable && values[urlVariable] && !env[urlVariable]) {
      // Such a key is another server's, and would go to the vendor.
      const withheld = offered.length > 0 ? `, and so was its ${offered.join(' and ')}` : '';
      warnings.push(`${urlVariable} in ${file} was ignored${withheld}. Set an address in the real environment.`);
    } else {
      for (const name of offered) keys[name] = values[name]!;
    }
  }
  const ignored = Object.keys(values).filter((name) => name.startsWith('SWARPH_') && isNew(name));
  if (ignored.length > 0)
    warnings.push(`${file} may hold keys only. Set ${listSome(ignored)} in the real environment.`);
  return { keys, warnings };
}

export function isTrackedByGit(file: string): boolean {
  // A repository's own settings could otherwise name a program for git to start.
  const args = ['-c', 'core.fsmonitor=false', 'ls-files', '--error-unmatch', basename(file)];
  return spawnSync('git', args, { cwd: dirname(file), stdio: 'ignore' }).status === 0;
}
