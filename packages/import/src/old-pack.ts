// What an import keeps of the pack that it replaces.
import { existsSync } from 'node:fs';
import { SwarphError, counted, groupBy, hashOf, isRecord, listSome, quote } from '@swarph/base';
import type { Pack, Task, TaskMeta } from '@swarph/engine';
import { readPackFile } from '@swarph/packs';
import { withoutAnswerLine } from './answer-line.ts';
import { type BuiltPack, PLAIN_SYSTEM, countedId } from './build-pack.ts';
import type { Diagnostics } from './diagnostics.ts';

/** Each of these vouches for one key. */
const ABOUT_THE_KEY = ['key_checked', 'allow_leak', 'waive'];

/** Authors add these by hand, so they are kept unless the import sets them. */
const PACK_SETTINGS = ['version', 'description', 'scoring', 'tools', 'response_schema'];
const TASK_SETTINGS = ['scoring', 'tools', 'response_schema', 'weight'];
const KEY_SETTINGS = ['accept', 'reject', 'tolerance'];

/** Ledgers and `bench diff` know a task by its id, so a question that the pack at `out` has keeps its id and `meta`. */
export function keepFromOldPack(built: BuiltPack, out: string | undefined, diagnostics: Diagnostics): Pack {
  const { pack, madeIds = new Set() } = built;
  const old = out === undefined ? undefined : readOldPack(out, diagnostics);
  if (!old) return pack;
  const earlier = pairTasks(pack.tasks, old.tasks, madeIds);
  if (earlier.size === 0 && old.theme !== pack.theme) return pack;

  // A new question never takes an old id, under which a ledger has replies to another.
  const given = new Set(pack.tasks.map(({ id }) => id).filter((id) => !madeIds.has(id)));
  const numbers = [...old.tasks.map(({ id }) => id), ...given].map((id) => Number(/^t(\d{1,9})$/.exec(id)?.[1] ?? 0));
  let last = numbers.reduce((a, b) => Math.max(a, b), 0);
  const fileMeta = new Set([...(built.fileMeta ?? []), ...pack.tasks.flatMap(({ meta }) => Object.keys(meta ?? {}))]);
  const fileFields = new Set([...(built.fileFields ?? []), ...pack.tasks.flatMap((task) => Object.keys(task))]);
  const pairs: [Task, Task][] = [];
  const tasks = pack.tasks.map((imported): Task => {
    const before = earlier.get(imported);
    const task: Task = { ...imported, ...(before && findTaskSettings(before, imported, fileFields)) };
    const keptId = before && !given.has(before.id) ? before.id : undefined;
    const id = madeIds.has(task.id) ? (keptId ?? countedId(++last)) : task.id;
    const stale = before && keyOf(before) !== keyOf(task) ? ABOUT_THE_KEY : [];
    const meta = { ...without(before?.meta, [...fileMeta, ...stale]), ...task.meta };
    if (before) pairs.push([before, { ...task, id }]);
    return { ...task, id, ...(Object.keys(meta).length > 0 && { meta }) };
  });

  const kept = new Set(earlier.values());
  const gone = old.tasks.filter((task) => !kept.has(task));
  const changes = `${tasks.length - kept.size} new or reworded, and ${gone.length} of the old ones gone`;
  diagnostics.note(`Kept the ids and meta of ${counted(kept.size, 'task')} from ${out}: ${changes}.`);
  const required = gone.filter(({ meta }) => meta?.must_pass).map(({ id }) => quote(id));
  if (required.length > 0 && !fileMeta.has('must_pass')) {
    diagnostics.warn(`must_pass is lost for ${listSome(required, 20)}, as the file no longer has the same question.`);
  }

  const settings = findPackSettings(old, pack, earlier.size > 0);
  const keptSettings = [
    ...Object.keys(settings).map((name) => `its ${quote(name)}`),
    ...describeTaskSettings(pairs, (name, task) => name in task && !fileFields.has(name)),
  ];
  if (keptSettings.length > 0) diagnostics.note(`Also kept from ${out}: ${keptSettings.join('; ')}.`);
  const lost = describeTaskSettings(pairs, (name, task) => !(name in task));
  if (lost.length > 0) diagnostics.warn(`Not kept, as the file sets them or has another key: ${lost.join('; ')}.`);
  if (old.system !== undefined && old.system !== PLAIN_SYSTEM && old.system !== (settings.system ?? pack.system)) {
    diagnostics.warn(`The old pack's system text, ${quote(old.system)}, is replaced. To keep it, pass it as --system.`);
  }

  // The leak gate is switched off only by a flag of this import.
  const meta = { ...without(old.meta, ['answer_in_context']), ...pack.meta };
  const { tasks: _replaced, ...head } = pack;
  return { ...head, ...settings, ...(Object.keys(meta).length > 0 && { meta }), tasks };
}

/** The old pack's settings that this import does not set. */
function findPackSettings(old: Pack, pack: Pack, hasOldTasks: boolean): Partial<Pack> {
  const isOwn = ({ system }: Pack): boolean => system !== undefined && system !== PLAIN_SYSTEM;
  // Where every question has changed, the file may have moved the system text into them.
  const keepsSystem = isOwn(old) && !isOwn(pack) && hasOldTasks;
  const unset = PACK_SETTINGS.filter((name) => !(name in pack));
  return {
    ...pick(old, keepsSystem ? ['system', ...unset] : unset),
    ...(old.scoring && pack.scoring && { scoring: { ...old.scoring, ...pack.scoring } }),
  };
}

/** An empty cell in a column of the file is a setting too, and what was accepted for one key may not suit another. */
function findTaskSettings(before: Task, task: Task, fileFields: ReadonlySet<string>): object {
  if (before.type !== task.type) return {};
  const hasSameKey = JSON.stringify(before.expected) === JSON.stringify(task.expected);
  const names = hasSameKey ? [...TASK_SETTINGS, ...KEY_SETTINGS] : TASK_SETTINGS;
  const unset = names.filter((name) => !fileFields.has(name));
  return pick(before, unset);
}

/** `pairs` has each old task with the task that replaces it. */
function describeTaskSettings(pairs: readonly [Task, Task][], holds: (name: string, task: Task) => boolean): string[] {
  return [...TASK_SETTINGS, ...KEY_SETTINGS].flatMap((name) => {
    const ids = pairs.filter(([before, task]) => name in before && holds(name, task)).map(([, { id }]) => id);
    return ids.length > 0 ? `the ${quote(name)} of ${listSome(ids, 3)}` : [];
  });
}

function pick(source: object, names: readonly string[]): object {
  return Object.fromEntries(Object.entries(source).filter(([name]) => names.includes(name)));
}

/** The old task of each new one that has its question. The closest likeness is tried first, as questions may repeat. */
function pairTasks(tasks: readonly Task[], old: readonly Task[], madeIds: ReadonlySet<string>): Map<Task, Task> {
  const likenesses: ((task: Task) => unknown[])[] = [
    (task) => [task.id, task.prompt, keyOf(task)],
    (task) => [task.prompt, keyOf(task)],
    // A new label in one row changes the list of labels under every question.
    (task) => [withoutAnswerLine(task.prompt), keyOf(task)],
    (task) => [withoutAnswerLine(task.prompt)],
  ];
  const pairs = new Map<Task, Task>();
  for (const likeness of likenesses) {
    const describe = (task: Task): string => hashOf(JSON.stringify([task.history, task.images, likeness(task)]));
    const paired = new Set(pairs.values());
    const waiting = groupBy(old.filter((task) => !paired.has(task)).reverse(), describe);
    for (const task of tasks) {
      if (pairs.has(task) || (likeness === likenesses[0] && madeIds.has(task.id))) continue;
      const match = waiting.get(describe(task))?.pop();
      if (match) pairs.set(task, match);
    }
  }
  return pairs;
}

function keyOf({ expected, accept }: Task): string {
  return JSON.stringify([expected, accept]);
}

function without(meta: TaskMeta | undefined, names: readonly string[]): TaskMeta {
  return Object.fromEntries(Object.entries(isRecord(meta) ? meta : {}).filter(([name]) => !names.includes(name)));
}

/** A pack that the gates reject has ids too. */
function readOldPack(out: string, diagnostics: Diagnostics): Pack | undefined {
  if (!existsSync(out)) return undefined;
  try {
    const { value } = readPackFile(out);
    if (!isRecord(value) || !Array.isArray(value.tasks)) return undefined;
    const isTask = (task: unknown): boolean =>
      isRecord(task) && typeof task.id === 'string' && typeof task.prompt === 'string';
    return { ...value, tasks: value.tasks.filter(isTask) } as Pack;
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    diagnostics.note(`${out} could not be read as a pack, so no ids were kept from it.`);
    return undefined;
  }
}
