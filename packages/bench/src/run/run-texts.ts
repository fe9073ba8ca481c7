import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError, isRecord, readJsonFile } from '@swarph/base';
import type { Pack, Task, TaskType } from '@swarph/engine';
import { judgeReply } from '@swarph/packs';
import { MAX_REPEATS, type ReplyLine, promptHash, readRepliesFile } from '@swarph/runs';
import type { DetailRow } from '../answers/sheet.ts';
import type { Board, BoardRow } from './board.ts';
import { type Excerpt, type Excerpts, excerptOf, excerptsWithin } from './excerpts.ts';

export const TEXTS_FILE = 'texts.json';

/** In characters. They bound the saved file, the page made from it, and the memory that both take. */
const ROOM_FOR_TASKS = 8_000_000;
const ROOM_FOR_REPLIES = 12_000_000;
const MAX_MEGABYTES = 500;

/** What a page shows beside a run's figures. It is saved with the run, since the pack and the ledger may change. */
export interface RunTexts {
  version: 1;
  description: Excerpt | null;
  system: Excerpt | null;
  tasks: TaskText[];
  /** By label, in the order of the report's `detail`. Null where there is no reply, or it could not be read again. */
  replies: Record<string, (Excerpt | null)[]>;
}

export interface TaskText {
  id: string;
  type: TaskType;
  prompt: Excerpt;
  key: Excerpt;
  /** A categorical key, spelt as a row's `answer` would spell it. */
  label: string | null;
}

/** `repliesFile` is the ledger or the recorded replies that `board` was made from. */
export function collectTexts(pack: Pack, board: Board, repliesFile: string | undefined): RunTexts {
  const texts = excerptsWithin<string>(ROOM_FOR_TASKS);
  for (const { id, prompt, expected } of pack.tasks) {
    texts.set(`prompt ${id}`, prompt);
    texts.set(`key ${id}`, typeof expected === 'string' ? expected : JSON.stringify(expected));
  }
  const textOf = (task: Task): TaskText => ({
    id: task.id,
    type: task.type,
    prompt: texts.get(`prompt ${task.id}`) ?? '',
    key: texts.get(`key ${task.id}`) ?? '',
    label: task.type === 'categorical' ? judgeReply(task, JSON.stringify({ answer: task.expected })).answer : null,
  });

  const replies = excerptsWithin<DetailRow>(ROOM_FOR_REPLIES);
  // A pipe cannot be read a second time.
  if (repliesFile !== undefined && statSync(repliesFile, { throwIfNoEntry: false })?.isFile()) {
    readReplies(repliesFile, pack, board, replies);
  }
  const byLabel = Object.entries(board.detail).map(([label, rows]) => [
    label,
    rows.map((row) => replies.get(row) ?? null),
  ]);
  return {
    version: 1,
    description: pack.description ? excerptOf(pack.description) : null,
    system: pack.system ? excerptOf(pack.system) : null,
    tasks: pack.tasks.map(textOf),
    replies: Object.fromEntries(byLabel),
  };
}

/** Null for a run that was saved without them. */
export function readRunTexts(folder: string): RunTexts | null {
  const file = join(folder, TEXTS_FILE);
  if (!existsSync(file)) return null;
  const saved = readJsonFile(file, MAX_MEGABYTES);
  if (isRecord(saved) && saved.version === 1 && Array.isArray(saved.tasks) && isRecord(saved.replies)) {
    return saved as unknown as RunTexts;
  }
  throw new SwarphError(`${file} is damaged, or was written by a later swarph. Upgrade, or delete the file.`);
}

function readReplies(file: string, pack: Pack, { board, detail }: Board, replies: Excerpts<DetailRow>): void {
  const placeOf = (label: string, taskId: string, repeat: number): string => JSON.stringify([label, taskId, repeat]);
  const rows = new Map(
    board.flatMap(({ label }) => (detail[label] ?? []).map((row) => [placeOf(label, row.task_id, row.repeat), row])),
  );
  const models = new Map(board.map((model) => [model.label, model]));
  const hashes = new Map(pack.tasks.map(({ id, prompt }) => [id, promptHash(pack.system, prompt)]));
  const taken = new Set<string>();

  for (const line of readRepliesFile(file, () => {})) {
    const { model: label, task_id: taskId, reply: text } = line.reply;
    const isStale = line.promptHash !== undefined && line.promptHash !== hashes.get(taskId);
    if (isStale || !isFrom(models.get(label), line)) continue;

    // Outside a ledger, a second line for a task is its next repeat.
    let { repeat } = line.reply;
    while (!line.isFromLedger && taken.has(placeOf(label, taskId, repeat)) && repeat < MAX_REPEATS) repeat += 1;
    const place = placeOf(label, taskId, repeat);
    taken.add(place);
    const row = rows.get(place);
    if (row && text !== null && wasScoredAs(row, line)) replies.set(row, text);
  }
}

/** A ledger may also hold replies that were given under the same label with other settings. */
function isFrom(model: BoardRow | undefined, { reply }: ReplyLine): boolean {
  const { model: label, model_id: id = label, backend = 'recorded', settings = null } = reply;
  return (
    model?.model_id === id && model.backend === backend && JSON.stringify(model.settings) === JSON.stringify(settings)
  );
}

/** Tells a row's reply from another server's reply to the same call, in a ledger that holds both. */
function wasScoredAs(row: DetailRow, { reply }: ReplyLine): boolean {
  return row.distance !== null && row.latency_s === reply.latency_s && row.tokens_out === reply.tokens_out;
}
