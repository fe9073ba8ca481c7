import { type Env, SwarphError, readJsonFile, shippedPath } from '@swarph/base';
import type { Pack } from '@swarph/engine';
import { DEFAULT_PACKS_DIR, slugOf } from '@swarph/packs';
import { type PlannedFile, checkPath, writePlanned } from './planned-file.ts';
import { providerNamed } from './providers.ts';
import { planKey } from './save-key.ts';
import { UNFINISHED_WORKFLOW, planWorkflow } from './workflow.ts';

export const DEFAULT_THEME = 'starter';

export interface InitOptions {
  /** The default is the working folder. */
  folder?: string;
  env?: Env;
  provider?: string;
  theme?: string;
  workflow?: boolean;
  /** Where the workflow takes swarph's action from: `OWNER/REPO@REF`. */
  action?: string;
  /** Called once nothing else stands in the way, if the provider's key is not set or `force` is. */
  askForKey?: (variable: string) => Promise<string | undefined>;
  force?: boolean;
}

export interface InitResult {
  ok: true;
  errors: [];
  warnings: string[];
  version: 1;
  written: string[];
  pack: string;
  provider: string;
  /** The variable that is still to be set. */
  missing_key: string | null;
}

/** Writes a starter pack, and a workflow and a key if they are wanted: all of them, or none. */
export async function initProject(options: InitOptions = {}): Promise<InitResult> {
  const { folder = '.', env = process.env, theme = DEFAULT_THEME, workflow = true, action, force } = options;
  const { name: provider, keyVariable, hasKey } = await providerNamed(options.provider, env);
  const pack = planPack(theme);
  const files = workflow ? [pack, planWorkflow(action)] : [pack];
  for (const { path } of files) checkPath(folder, path, force);

  const key = keyVariable && (!hasKey || force) ? (await options.askForKey?.(keyVariable))?.trim() : undefined;
  if (keyVariable && key) files.push(...planKey(folder, keyVariable, key, force));
  for (const file of files) await writePlanned(folder, file);
  return {
    ok: true,
    errors: [],
    warnings: workflow && action === undefined ? [UNFINISHED_WORKFLOW] : [],
    version: 1,
    written: files.map(({ path }) => path),
    pack: pack.path,
    provider,
    missing_key: hasKey || key ? null : (keyVariable ?? null),
  };
}

function planPack(theme: string): PlannedFile {
  if (!theme.trim()) throw new SwarphError('--theme is empty. Give the pack a name.');
  const { system, tasks } = readJsonFile(shippedPath('packs', 'arithmetic_demo.json'), 1) as Pack;
  const description = 'A starter that shows all four task types. Replace its system text and tasks with your own.';
  const pack: Pack = { format_version: 1, theme, description, system, tasks };
  return { path: `${DEFAULT_PACKS_DIR}/${slugOf(theme)}.json`, content: `${JSON.stringify(pack, null, 2)}\n` };
}
