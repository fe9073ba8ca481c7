import {
  type OptionsOf,
  checkOptions,
  counted,
  hashOf,
  listSome,
  numberIn,
  selectByPattern,
  shellWord,
  textList,
  z,
} from '@swarph/base';
import { type Pack, type Task, questionTextOf, shuffled } from '@swarph/engine';
import {
  type PackFile,
  packFileOf,
  readPackFile,
  resolvePack,
  type PackFinding,
  checkContent,
  settleFindings,
  soundPartOf,
  validPackIn,
} from '@swarph/packs';
import type { RunReport } from './run-report.ts';

export const openOptions = {
  /** Ids of the tasks to run; `*` is a wildcard. */
  tasks: textList,
  /** At most this many tasks, as a seeded sample. A larger sample holds a smaller one. */
  limit: numberIn('--limit', { isWhole: true, least: 1, most: 1_000_000 }),
  /** The registry in which a theme is looked up. */
  packsDir: z.string(),
};

export type OpenOptions = OptionsOf<typeof openOptions>;

/** A pack that is ready to run. */
export interface OpenedPack {
  source: PackFile;
  whole: Pack;
  /** With the chosen tasks alone. */
  pack: Pack;
  /** The defects and leaks that the offline gates find. None stops a run. */
  findings: PackFinding[];
  waivers: string[];
  warnings: string[];
}

export async function openPack(input: string | Pack, options: OpenOptions): Promise<OpenedPack> {
  checkOptions(openOptions, options);
  const source =
    typeof input === 'string' ? readPackFile(await resolvePack(input, options.packsDir)) : packFileOf(input);
  const whole = validPackIn(source);
  const pack = { ...whole, tasks: selectTasks(whole.tasks, options) };
  const warnings: string[] = [];
  const part = soundPartOf(whole);
  const settled = settleFindings(part, checkContent(part));
  const leaks = settled.filter(({ rule, severity }) => rule.startsWith('leak/') && severity === 'error');
  const leaking = [...new Set(leaks.flatMap(({ task_id, task_ids }) => task_ids ?? task_id ?? 'the whole pack'))];
  if (leaking.length > 0) {
    const advice = typeof input === 'string' ? ` See \`swarph bench validate ${shellWord(source.file)}\`.` : '';
    warnings.push(
      `The pack leaks ${counted(leaking.length, 'answer')} (${listSome(leaking)}), so scores may be too high.${advice}`,
    );
  }
  const weakened = pack.tasks.filter(({ meta }) => meta?.not_imported).map(({ id }) => id);
  if (weakened.length > 0) {
    warnings.push(
      `Import left assertions out of ${counted(weakened.length, 'task')} (${listSome(weakened)}), so scores may ` +
        'flatter. Add checks for what meta.not_imported names, and remove that field.',
    );
  }
  const findings = settled.filter(({ rule }) => !rule.endsWith('/waived'));
  const waivers = settled
    .filter(({ rule }) => rule.endsWith('/waived'))
    .map(({ task_id, message }) => (task_id === undefined ? message : `task ${task_id}: ${message}`));
  return { source, whole, pack, findings, waivers, warnings };
}

function selectTasks(tasks: Task[], { tasks: patterns, limit }: OpenOptions): Task[] {
  const ids = tasks.map(({ id }) => id);
  const named = patterns ? [...selectByPattern(ids, patterns, '--tasks')] : ids;
  const chosen = new Set(limit === undefined ? named : shuffled(named.toSorted()).slice(0, limit));
  return tasks.filter(({ id }) => chosen.has(id));
}

/** Hashes that tell whether a task's question or its key was edited. */
export function takeFingerprint(task: Task): NonNullable<RunReport['fingerprints']>[number] {
  const {
    id,
    prompt: _prompt,
    history: _history,
    images: _images,
    tools: _tools,
    response_schema: _schema,
    weight: _weight,
    meta,
    ...key
  } = task;
  const shortHash = (text: string): string => hashOf(text).slice(0, 12);
  const fields = Object.entries(key).sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    id,
    question: shortHash(questionTextOf(task)),
    key: shortHash(JSON.stringify(fields)),
    must_pass: meta?.must_pass,
  };
}
