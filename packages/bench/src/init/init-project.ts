import { type Env, SwarphError, readJsonFile, shippedPath } from '@swarph/base';
import type { Pack } from '@swarph/engine';
import { DEFAULT_PACKS_DIR, slugOf } from '@swarph/packs';
import { APPLICATION_MODEL, BASELINE_FILE, PROVIDERS_FILE, planApplication } from './application.ts';
import { type PlannedFile, checkPath, writePlanned } from './planned-file.ts';
import { providerNamed } from './providers.ts';
import { planKey } from './save-key.ts';
import { describeUnfinished, planWorkflow } from './workflow.ts';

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
  /** The URL of the user's application. It gets a providers file, and a workflow that compares it with a baseline. */
  application?: string;
  /** The command by which that workflow starts the application. */
  start?: string;
  /** Called after every other check has passed, if the provider's key is not set or `force` is. */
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
  /** With an application: the command that records its baseline. */
  baseline_command?: string;
}

/** Writes a starter pack, and a workflow and a key if they are wanted: all of them, or none. */
export async function initProject(options: InitOptions = {}): Promise<InitResult> {
  const { folder = '.', env = process.env, theme = DEFAULT_THEME, workflow = true, action, force } = options;
  const { name: provider, keyVariable, hasKey } = await providerNamed(options.provider, env);
  const pack = planPack(theme);
  const files = workflow ? [pack, planWorkflow(action)] : [pack];
  const { application, start } = options;
  if (application !== undefined)
    files.push(...planApplication({ application, start, action, workflow, packFile: pack.path }));
  else if (start !== undefined)
    throw new SwarphError('--start starts an application. Give its URL with --application.');
  for (const { path } of files) checkPath(folder, path, force);

  const key = keyVariable && (!hasKey || force) ? (await options.askForKey?.(keyVariable))?.trim() : undefined;
  if (keyVariable && key) files.push(...planKey(folder, keyVariable, key, force));
  for (const file of files) await writePlanned(folder, file);
  return {
    ok: true,
    errors: [],
    warnings: describeUnfinished(files),
    version: 1,
    written: files.map(({ path }) => path),
    pack: pack.path,
    provider,
    missing_key: hasKey || key ? null : (keyVariable ?? null),
    baseline_command:
      application &&
      `swarph bench run --pack ${pack.path} --providers ${PROVIDERS_FILE} --models ${APPLICATION_MODEL} --json > ${BASELINE_FILE}`,
  };
}

function planPack(theme: string): PlannedFile {
  if (!theme.trim()) throw new SwarphError('--theme is empty. Give the pack a name.');
  const { system, tasks } = readJsonFile(shippedPath('packs', 'arithmetic_demo.json'), 1) as Pack;
  const description = 'A starter that shows all four task types. Replace its system text and tasks with your own.';
  const pack: Pack = { format_version: 1, theme, description, system, tasks };
  return { path: `${DEFAULT_PACKS_DIR}/${slugOf(theme)}.json`, content: `${JSON.stringify(pack, null, 2)}\n` };
}
