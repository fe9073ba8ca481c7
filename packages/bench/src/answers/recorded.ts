import { SwarphError, counted, groupBy, listSome, quote, z } from '@swarph/base';
import type { Pack, Task } from '@swarph/engine';
import { MAX_REPEATS, type ReplyLine, isRouter, nameReplies, promptHash, readReplies } from '@swarph/runs';
import type { RecordedVerdicts } from '../judging/recorded-judge.ts';
import { type DetailRow, type ModelAnswers, type OnReply, answeredRow, unansweredRow } from './model-answers.ts';
import { recordingAdvice } from './recording-advice.ts';
import { type Wording, taskRequest } from './task-request.ts';

const MAX_MODELS = 200;

export interface RecordedAnswers {
  answerSets: ModelAnswers[];
  warnings: string[];
  /** Of the judge that was recorded last. */
  verdicts?: RecordedVerdicts;
}

/** A file, or its lines as objects. */
export type Replies = string | readonly unknown[];

export const repliesOption = z.custom<Replies>(
  (value) => typeof value === 'string' || Array.isArray(value),
  'expected a file name or a list',
);

/** The lines of one label under one model id, one set of settings, one system text and one template. */
interface Recording extends Pick<ModelAnswers, 'spec' | 'settings' | 'system' | 'template' | 'answeredBy'> {
  /** By task id, then by repeat number. */
  rows: Map<string, Map<number, DetailRow>>;
  repeats: Set<number>;
  /** By task id: the line of a reply to a text that has since changed. */
  stale: Map<string, number>;
  /** The first line that answers a task again without a repeat number of its own. */
  doubled?: { line: number; taskId: string };
  /** The rows that a later line of a ledger put in place of an earlier one. */
  renewed: Set<DetailRow>;
  lastLine: number;
  isFromLedger: boolean;
}

interface Reading {
  /** All of the pack's, or some of them. */
  tasks?: readonly Task[];
  /** System texts that a reply may have been given to, besides the pack's. */
  systems?: readonly string[];
  templates?: readonly string[];
  onReply?: OnReply;
  /** For the command that a message suggests. */
  packFile?: string;
  providers?: string;
}

export function readRecorded(source: Replies, pack: Pack, reading: Reading = {}): RecordedAnswers {
  const { tasks = pack.tasks, systems = [], templates = [], onReply } = reading;
  // A template of only {{prompt}} sends what no template does, and is tried first because it was asked for.
  const wordings = [undefined, ...systems].flatMap((system) =>
    [...templates, undefined].map((template) => ({ system, template })),
  );
  const file = nameReplies(source);
  let verdicts: RecordedVerdicts | undefined;
  const known = new Map(pack.tasks.map((task) => [task.id, task]));
  const wanted = new Map(tasks.map((task) => [task.id, task]));
  const recordings = new Map<string, Recording>();
  const unknownIds = new Set<string>();
  const warnings: string[] = [];
  const onTornLine = (line: number): void =>
    void warnings.push(`${file}:${line}: this line is cut off, and was passed over.`);

  for (const entry of readReplies(source, onTornLine)) {
    const { task_id: id, role, model, reply } = entry.reply;
    if (role === 'judge') {
      if (verdicts?.judge !== model) verdicts = { judge: model, replies: new Map() };
      verdicts.replies.set(entry.promptHash!, { id, reply });
      continue;
    }
    if (!known.has(id)) unknownIds.add(id);
    const task = known.get(id);
    const wasSent = ({ system = pack.system, template }: Wording): boolean =>
      entry.promptHash === promptHash(taskRequest(task!, { system, template }));
    const wording = task !== undefined && entry.promptHash !== undefined ? wordings.find(wasSent) : {};
    const recording = recordingFor(entry, wording ?? {}, recordings);
    if (recordings.size > MAX_MODELS) throw new SwarphError(`${file} names more than ${MAX_MODELS} models. Split it.`);
    if (!wanted.has(id)) continue;
    if (wording === undefined) recording.stale.set(id, entry.line);
    else addReply(recording, wanted.get(id)!, entry, onReply);
  }

  const unknown = listSome([...unknownIds].map((id) => quote(id)));
  if (![...recordings.values()].some(({ rows, stale }) => rows.size + stale.size > 0)) {
    throw new SwarphError(`${file} holds no reply to a task of this pack.${unknown && ` It answers ${unknown}.`}`);
  }
  if (unknown) warnings.push(`${file}: replies to tasks that the pack does not have were passed over: ${unknown}.`);

  const answerSets = [...groupBy(recordings.values(), ({ spec }) => spec.label)].map(([label, all]) => {
    // A wording that was asked for wins over the pack's own, whichever was recorded last.
    const asAsked = all.filter(({ system, template }) => (system ?? template) !== undefined);
    const versions = asAsked.length > 0 ? asAsked : all;
    const latest = versions.reduce((a, b) => (b.lastLine > a.lastLine ? b : a));
    if (versions.length > 1)
      warnings.push(`${file}: ${label} was recorded with several settings or system texts; only the last are used.`);
    if (latest.doubled) warnings.push(`${file}: ${label} answers each task more than once, which counts as repeats.`);
    warnings.push(...describeMixedRuns(latest, file));
    return answersOf(latest, tasks, source, reading);
  });
  return { answerSets, warnings, verdicts };
}

/** A ledger has no line for a call that failed, so an earlier run's reply takes its place. */
function describeMixedRuns({ spec, rows, renewed }: Recording, file: string): string[] {
  const older = [...rows.values()].flatMap((repeats) => [...repeats.values()]).filter((row) => !renewed.has(row));
  if (renewed.size === 0 || older.length === 0) return [];
  const ids = [...new Set(older.map(({ task_id }) => task_id))];
  return [
    `${file}: ${spec.label} was recorded again, but not for ${listSome(ids, 3)}, so its replies may mix two runs. ` +
      'If it has changed in between, record it in a new ledger.',
  ];
}

function recordingFor(
  { reply, line, isFromLedger }: ReplyLine,
  { system, template }: Wording,
  recordings: Map<string, Recording>,
): Recording {
  const { model: label, model_id: id = label, backend = 'recorded', settings = null } = reply;
  const key = JSON.stringify([label, id, backend, settings, system, template]);
  const empty = {
    rows: new Map(),
    repeats: new Set<number>(),
    stale: new Map(),
    renewed: new Set<DetailRow>(),
    lastLine: line,
  };
  const recording: Recording = recordings.get(key) ?? {
    spec: { id, backend, label },
    settings,
    system,
    template,
    isFromLedger,
    ...empty,
  };
  recordings.set(key, recording);
  recording.lastLine = line;
  const { answered_by: answeredBy = recording.answeredBy } = reply;
  // One row never blends the replies of two models.
  if (recording.answeredBy && recording.answeredBy !== answeredBy && !isRouter(id)) recording.rows.clear();
  recording.answeredBy = answeredBy;
  return recording;
}

function addReply(
  recording: Recording,
  task: Task,
  { reply, line, fault, isFromLedger }: ReplyLine,
  onReply?: OnReply,
): void {
  const rows = recording.rows.get(task.id) ?? new Map<number, DetailRow>();
  recording.rows.set(task.id, rows);
  let { repeat } = reply;
  // In a ledger a later line supersedes an earlier one. Elsewhere no line may vanish unnoticed.
  while (!isFromLedger && rows.has(repeat) && repeat < MAX_REPEATS) {
    recording.doubled ??= { line, taskId: task.id };
    repeat += 1;
  }
  recording.repeats.add(repeat);
  const row = fault ? unansweredRow(task, repeat, `line ${line}: ${fault}`) : answeredRow(task, { ...reply, repeat });
  if (rows.has(repeat)) recording.renewed.add(row);
  rows.set(repeat, row);
  if (!fault) onReply?.(row, reply.reply, recording.system);
}

function answersOf(recording: Recording, tasks: readonly Task[], source: Replies, reading: Reading): ModelAnswers {
  const file = nameReplies(source);
  const { spec, settings, system, template, answeredBy, stale, doubled } = recording;
  const repeats = recording.repeats.size > 0 ? [...recording.repeats].sort((a, b) => a - b) : [0];
  const unfilled = tasks.filter(({ id }) => (recording.rows.get(id)?.size ?? 0) < repeats.length);
  const ledger = recording.isFromLedger && typeof source === 'string' ? source : undefined;
  const advice = recordingAdvice({
    ...recording,
    packFile: reading.packFile,
    providers: reading.providers,
    ledger,
    taskIds: unfilled.map(({ id }) => id),
    repeats: repeats.length,
  });

  const outdated = unfilled.filter(({ id }) => stale.has(id)).map(({ id }) => id);
  if (outdated[0] !== undefined) {
    const extras = [
      tasks.some((task) => task.images?.length) && ', an image',
      tasks.some((task) => task.tools) && ', a tool',
      tasks.some((task) => task.response_schema) && ', the response schema',
    ].filter(Boolean);
    throw new SwarphError(
      `${file}:${stale.get(outdated[0])}: the replies of ${spec.label} are stale: "system"${extras.join('')} or the prompt has changed for ` +
        `${counted(outdated.length, 'task')} (${listSome(outdated, 3)}). ${advice}`,
    );
  }
  if (doubled && unfilled.length > 0) {
    throw new SwarphError(
      `${file}:${doubled.line}: a duplicate reply of ${spec.label} to task ${quote(doubled.taskId)}. ` +
        'Keep one, or give every task the same number of repeats.',
    );
  }
  const absence = `no reply in ${file}. ${advice}`;
  const rowsOf = (task: Task): DetailRow[] =>
    repeats.map((repeat) => recording.rows.get(task.id)?.get(repeat) ?? unansweredRow(task, repeat, absence));
  return { spec, settings, system, template, answeredBy, rows: tasks.map(rowsOf) };
}
