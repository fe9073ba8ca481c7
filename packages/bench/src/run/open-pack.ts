import { counted, listSome } from '@swarph/base';
import type { Pack } from '@swarph/engine';
import { type PackFile, parsePackText, readPackFile, resolvePack, scanLeaks, validPackIn } from '@swarph/packs';
import { selectTasks } from './select-tasks.ts';

export interface OpenOptions {
  /** Ids of the tasks to run; `*` stands for any text. */
  tasks?: readonly string[];
  /** The registry in which a theme is looked up. */
  packsDir?: string;
  /** Gets each warning as it arises. The report lists them too. */
  onWarning?: (message: string) => void;
}

/** A pack that is ready to run. */
export interface Opened {
  source: PackFile;
  whole: Pack;
  /** With the chosen tasks alone. */
  pack: Pack;
  waivers: string[];
  warnings: string[];
  warn: (message: string) => void;
}

export async function openPack(input: string | Pack, options: OpenOptions): Promise<Opened> {
  const source =
    typeof input === 'string'
      ? readPackFile(await resolvePack(input, options.packsDir))
      : parsePackText(JSON.stringify(input, null, 2), 'the pack');
  const whole = validPackIn(source);
  const pack = { ...whole, tasks: selectTasks(whole.tasks, options.tasks) };
  const warnings: string[] = [];
  const warn = (message: string): void => {
    warnings.push(message);
    options.onWarning?.(message);
  };

  const leaks = scanLeaks(whole);
  const errors = leaks.filter(({ severity }) => severity === 'error');
  const leaking = [...new Set(errors.map(({ task_id }) => task_id ?? 'the whole pack'))];
  if (leaking.length > 0) {
    warn(
      `The pack leaks ${counted(leaking.length, 'answer')} (${listSome(leaking)}), so scores may flatter. ` +
        `See \`swarph bench validate ${source.file}\`.`,
    );
  }
  const waivers = leaks
    .filter(({ rule }) => rule === 'leak/waived')
    .map(({ task_id, message }) => (task_id === undefined ? message : `task ${task_id}: ${message}`));
  return { source, whole, pack, waivers, warnings, warn };
}
