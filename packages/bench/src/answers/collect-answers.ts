import { type OptionsOf, SwarphError, checkOptions, numberIn, type z } from '@swarph/base';
import type { Pack, Task } from '@swarph/engine';
import { type Fleet, completeOnWorker } from '@swarph/queue';
import {
  type Call,
  type CallWork,
  type LedgerOptions,
  MAX_REPEATS,
  type ModelInput,
  type Run,
  type RunModel,
  type RunOptions,
  modelInput,
  runOptions,
  storedSettings,
  withCalls,
  withKeys,
} from '@swarph/runs';
import { type ReplyToJudge, goesToJudge, openLiveJudge } from '../judging/judge.ts';
import { openRecordedJudge } from '../judging/recorded-judge.ts';
import { type Replies, readRecorded } from './recorded.ts';
import { type ModelAnswers, type OnReply, answeredRow, unansweredRow } from './model-answers.ts';
import { taskRequest } from './task-request.ts';
import { askUntilDecided } from './until-decided.ts';

/** How a pack's questions are asked, and its replies judged. */
export const answerOptions = {
  ...runOptions,
  /** How many times each task is asked. */
  repeats: numberIn('--repeats', { isWhole: true, least: 1, most: MAX_REPEATS }),
  /** A model or a function that decides unsure replies, and text replies that are more than their key. */
  judge: modelInput,
} satisfies Record<string, z.ZodMiniType>;

export type AnswerOptions = OptionsOf<typeof answerOptions> & RunOptions & LedgerOptions;

export interface AnswerWork {
  whole: Pack;
  /** Those of its tasks that are asked. */
  tasks: readonly Task[];
  replies?: Replies;
  /** For the command that a message suggests. */
  packFile?: string;
  /** System texts that recorded replies may have been given to, besides the pack's. */
  systems?: readonly string[];
  templates?: readonly string[];
  untilDecided?: boolean;
  margin?: number;
  /** For `bench run`: the viewer follows the replies, and a model with no key does not stop the others. */
  isShown?: boolean;
  skipsKeyless?: boolean;
  fleet?: Fleet;
  onReply?: OnReply;
}

export interface CollectedAnswers {
  /** The live models', and then the recorded ones'. */
  answerSets: ModelAnswers[];
  /** Why models were stopped, or the judge gave no verdict. */
  stops: string[];
  judge: string | undefined;
}

/** The models that a run must open. The judge comes last, and takes none of the run's settings. */
export function withJudge(models: readonly ModelInput[], { judge }: AnswerOptions): ModelInput[] {
  const unset = { temperature: undefined, maxTokens: undefined, reasoningEffort: undefined, pinProviders: undefined };
  if (judge === undefined) return [...models];
  if (typeof judge === 'function') throw new SwarphError('a function is given as a judge with {label, answer}.');
  if (typeof judge === 'object' && 'answer' in judge) return [...models, judge];
  return [...models, { variant: 'judge', ...unset, ...(typeof judge === 'string' ? { model: judge } : judge) }];
}

export function listAnswering(run: Run, { judge }: AnswerOptions): RunModel[] {
  return judge === undefined ? run.models : run.models.slice(0, -1);
}

/** Reads the recorded replies, asks the run's models, and has every reply scored. */
export async function collectAnswers(run: Run, work: AnswerWork, options: AnswerOptions): Promise<CollectedAnswers> {
  const { whole, tasks, fleet } = work;
  const { repeats = 1, ledger, batch } = options;
  checkOptions(answerOptions, options);
  const indexOf = new Map(tasks.map(({ id }, index) => [id, index]));
  // A file of recorded replies may turn out to hold a judge. With none, no reply is kept in memory.
  const mayHaveJudge = options.judge !== undefined || work.replies !== undefined;
  let waiting: ReplyToJudge[] = [];
  const onReply: OnReply = (row, reply, system = whole.system) => {
    const toJudge = { task: tasks[indexOf.get(row.task_id)!]!, row, reply, system };
    if (mayHaveJudge && goesToJudge(toJudge)) waiting.push(toJudge);
    work.onReply?.(row, reply);
  };

  const recorded =
    work.replies === undefined
      ? undefined
      : readRecorded(work.replies, whole, { ...work, onReply, providers: options.providers });
  recorded?.warnings.forEach(run.warn);
  const models = listAnswering(run, options);
  const live = new Map(models.map((model) => [model, startAnswers(model, tasks)]));
  // A ledger that is both read and written holds the live models too.
  const answerSets = [
    ...live.values(),
    ...(recorded?.answerSets ?? []).filter(({ spec }) => !models.some((model) => model.spec.label === spec.label)),
  ];
  if (answerSets.length < models.length + (recorded?.answerSets.length ?? 0))
    run.warn('A model is both live and recorded. Its live replies are used.');

  const judge =
    options.judge === undefined
      ? recorded?.verdicts && openRecordedJudge(recorded.verdicts, whole)
      : openLiveJudge(run, run.models.at(-1)!, whole, options);
  const judgeFaults = new Set<string>();

  const onOutcome: CallWork['onOutcome'] = ({ model, taskId, repeat }, outcome) => {
    const [answers, index] = [live.get(model)!, indexOf.get(taskId)!];
    const row =
      'error' in outcome ? unansweredRow(tasks[index]!, repeat, outcome.error) : answeredRow(tasks[index]!, outcome);
    answers.rows[index]![repeat] = row;
    if ('error' in outcome) return;
    answers.answeredBy = outcome.answered_by ?? answers.answeredBy;
    onReply(row, outcome.reply, answers.system);
  };
  const calls = withKeys(listCalls(models, { ...whole, tasks: [...tasks] }, repeats));
  const completeRemotely = fleet && completeOnWorker.bind(null, fleet, run);
  const account = { subject: whole.theme, step: 'answer' };
  const isShown = work.isShown && calls.length > 0;

  await withCalls(
    run,
    {
      calls,
      account,
      ledger: calls.length > 0 ? ledger : undefined,
      batch,
      isShown,
      skipsKeyless: work.skipsKeyless,
      completeRemotely,
      onOutcome,
    },
    async (pending) => {
      async function ask(asked: readonly ModelAnswers[], ids: ReadonlySet<string>): Promise<void> {
        await pending.make(({ model, taskId }) => ids.has(taskId) && asked.includes(live.get(model)!));
        const rows = new Set(asked.flatMap((answers) => [...ids].flatMap((id) => answers.rows[indexOf.get(id)!]!)));
        const toJudge = waiting.filter(({ row }) => rows.has(row));
        waiting = waiting.filter(({ row }) => !rows.has(row));
        const fault = toJudge.length > 0 && !run.isDryRun ? await judge?.decide(toJudge) : undefined;
        if (fault) judgeFaults.add(fault);
      }
      await (work.untilDecided && !run.isDryRun
        ? askUntilDecided(tasks, answerSets, ask, work.margin)
        : ask(answerSets, new Set(indexOf.keys())));
    },
  );
  return { answerSets, stops: [...run.caller.stops.causes(), ...judgeFaults], judge: judge?.label };
}

function startAnswers({ spec, settings, system, template }: RunModel, tasks: readonly Task[]): ModelAnswers {
  return { spec, settings: storedSettings(settings), system, template, rows: tasks.map(() => []) };
}

function listCalls(models: readonly RunModel[], pack: Pack, repeats: number): Call[] {
  const callsOn = (model: RunModel, task: Task): Call[] => {
    const request = taskRequest(
      task,
      { system: model.system ?? pack.system, template: model.template },
      model.settings,
    );
    return Array.from({ length: repeats }, (_, repeat) => ({ model, taskId: task.id, repeat, request }));
  };
  // A local server holds one model in memory at a time, so taking turns would make it reload for every call.
  const hosted = models.filter(({ isLocal }) => !isLocal);
  return [
    ...pack.tasks.flatMap((task) => hosted.flatMap((model) => callsOn(model, task))),
    ...models.filter(({ isLocal }) => isLocal).flatMap((model) => pack.tasks.flatMap((task) => callsOn(model, task))),
  ];
}
