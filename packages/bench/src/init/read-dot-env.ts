import { statSync } from 'node:fs';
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
    return chooseKeys(file, values, await loadBackends(settings), settings.env);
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
