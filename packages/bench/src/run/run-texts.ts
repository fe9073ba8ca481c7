import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Finding, type Stored, count, defineFormat, described, findingSchema, unlessUnfit, z } from '@swarph/base';
import {
  type LoadedImage,
  type Pack,
  TASK_TYPES,
  type Task,
  type TaskType,
  acceptedKeysOf,
  imagesOf,
  keyText,
  rightReply,
  rulesOf,
  turnText,
} from '@swarph/engine';
import { gateOf, isDataUrl, readImage, replyFindings, scoreToKeep, soundPartOf, withoutWaived } from '@swarph/packs';
import { type DetailRow, type ModelAnswers, isComplete, scoredModelOf } from '../answers/model-answers.ts';
import type { OpenedPack } from './open-pack.ts';
import type { Board } from './run-report.ts';
import { type Excerpts, excerptOf, excerptsWithin } from './excerpts.ts';

export const TEXTS_FILE = 'texts.json';

/** In characters. They bound the saved file, the page made from it, and the memory that both take. */
const ROOM_FOR_TASKS = 8_000_000;
const MOST_FINDINGS = 5000;
const ROOM_FOR_REPLIES = 12_000_000;
/** In bytes. */
const ROOM_FOR_IMAGES = 12_000_000;

const excerptSchema = z.union([z.string(), z.object({ start: z.string(), omitted: count, end: z.string() })]);

const imageSchema = z.object({
  name: described('Its path in the pack. Null if the pack holds the image itself.', z.nullable(z.string())),
  url: described('A data URL of a PNG, JPEG, GIF or WebP. Null if the run had no room left.', z.nullable(z.string())),
});

const variantSchema = z.object({ system: z.optional(excerptSchema), template: z.optional(excerptSchema) });

const taskTextSchema = z.object({
  id: z.string(),
  type: z.enum(Object.keys(TASK_TYPES) as TaskType[]),
  history: described('The turns before the prompt, as one text.', z.optional(excerptSchema)),
  prompt: excerptSchema,
  images: z.optional(z.array(imageSchema)),
  key: described('With what else the task accepts or rejects.', excerptSchema),
  label: described("A categorical key, spelt as a row's `answer` would spell it.", z.nullable(z.string())),
});

export const runTextsFormat = defineFormat({
  name: 'run texts',
  description:
    "What a page shows beside a run's figures. It is saved with the run, since the pack and the ledger may change.",
  version: 1,
  schema: z.object({
    description: z.nullable(excerptSchema),
    system: z.nullable(excerptSchema),
    variants: described(
      'By label: the system text and the template of each row that has its own.',
      z.optional(z.record(z.string(), variantSchema)),
    ),
    tasks: z.array(taskTextSchema),
    findings: described('What the gates found in the pack and in these replies.', z.optional(z.array(findingSchema))),
    replies: described(
      "By label, in the order of the report's `detail`.",
      z.record(z.string(), z.array(z.nullable(excerptSchema))),
    ),
  }),
  advice: 'Delete it, and the run opens without its prompts and replies.',
  maxMegabytes: 500,
});

export type RunTexts = Stored<typeof runTextsFormat>;
export type TaskText = z.infer<typeof taskTextSchema>;

/** Takes each reply as it is scored. */
export function replyExcerpts(): Excerpts<DetailRow> {
  return excerptsWithin(ROOM_FOR_REPLIES);
}

export function collectTexts(pack: Pack, board: Board, replies: Excerpts<DetailRow>): RunTexts {
  const texts = excerptsWithin<string>(ROOM_FOR_TASKS);
  for (const task of pack.tasks) {
    const { id, history, prompt } = task;
    if (history?.length)
      texts.set(`history ${id}`, history.map((turn) => `${turn.role}: ${turnText(turn)}`).join('\n\n'));
    texts.set(`prompt ${id}`, prompt);
    texts.set(`key ${id}`, describeKey(task));
  }
  const keepImage = imagesWithin(ROOM_FOR_IMAGES);
  const textOf = (task: Task): TaskText => ({
    id: task.id,
    type: task.type,
    history: texts.get(`history ${task.id}`) ?? undefined,
    prompt: texts.get(`prompt ${task.id}`) ?? '',
    images: task.images && imagesOf(task).map(keepImage),
    key: texts.get(`key ${task.id}`) ?? '',
    label: rulesOf(task).traits.isLabel ? scoreToKeep(task, rightReply(task)!).answer : null,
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

function imagesWithin(room: number): (image: LoadedImage) => z.infer<typeof imageSchema> {
  let left = room;
  return (image) => {
    // An image that has changed since it was sent is left out.
    const bytes = image.size <= left ? unlessUnfit(() => readImage(image)) : undefined;
    left -= bytes?.length ?? 0;
    return {
      name: isDataUrl(image.source) ? null : image.source,
      url: bytes ? `data:${image.mediaType};base64,${bytes.toString('base64')}` : null,
    };
  };
}

export function collectVariants(answerSets: readonly ModelAnswers[]): RunTexts['variants'] {
  const entries = answerSets
    .filter(({ system, template }) => (system ?? template) !== undefined)
    .map(({ spec, system, template }) => [
      spec.label,
      { system: system && excerptOf(system), template: template && excerptOf(template) },
    ]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function describeKey(task: Task): string {
  const accepted = acceptedKeysOf(task).map((key) => keyText(key));
  const rejected = ('reject' in task && task.reject) || [];
  const { absolute, relative } = ('tolerance' in task && task.tolerance) || {};
  const bounds = [absolute, relative && `${Number((100 * relative).toPrecision(12))}%`].filter(Boolean);
  return [
    bounds.length > 0 ? `${keyText(task)}, within ${bounds.join(' or ')}` : keyText(task),
    ...accepted.map((answer) => `Also right: ${answer}`),
    ...rejected.map((answer) => `Wrong: ${answer}`),
  ].join('\n');
}

/** Null for a run that was saved without them. */
export function readRunTexts(folder: string): RunTexts | null {
  const file = join(folder, TEXTS_FILE);
  return existsSync(file) ? runTextsFormat.read(file) : null;
}

/** The keys that the models dispute, and the defects of the tasks that were asked. */
export function collectFindings(
  { pack, findings }: Pick<OpenedPack, 'pack' | 'findings'>,
  answerSets: readonly ModelAnswers[],
): Finding[] {
  const whole = answerSets.filter((answers) => isComplete(answers) && answers.rows.every(({ length }) => length > 0));
  const noComparison = { pairs: [], discrimination: null };
  const ofReplies = whole.length > 2 ? replyFindings(pack, whole.map(scoredModelOf), noComparison, []) : [];
  const suspects = withoutWaived(
    soundPartOf(pack),
    ofReplies.filter(({ rule }) => rule === 'discrimination/suspect-key'),
  );
  const asked = new Set(pack.tasks.map(({ id }) => id));
  return [...suspects, ...findings.filter(({ task_id }) => task_id === undefined || asked.has(task_id))]
    .slice(0, MOST_FINDINGS)
    .map(({ rule, severity, message, task_id, task_ids }) => ({
      gate: gateOf(rule),
      rule,
      severity,
      message,
      task_id,
      task_ids,
    }));
}
