import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError, isRecord, readJsonFile } from '@swarph/base';
import type { Pack, Task, TaskType } from '@swarph/engine';
import { judgeReply } from '@swarph/packs';
import type { DetailRow } from '../answers/sheet.ts';
import type { Board } from './board.ts';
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
  /** By label, in the order of the report's `detail`. Null where there is no reply. */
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

/** Takes each reply as it is judged. */
export function replyExcerpts(): Excerpts<DetailRow> {
  return excerptsWithin(ROOM_FOR_REPLIES);
}

export function collectTexts(pack: Pack, board: Board, replies: Excerpts<DetailRow>): RunTexts {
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
