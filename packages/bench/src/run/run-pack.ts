import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type OptionsOf,
  SwarphError,
  VERSION,
  checkOptions,
  counted,
  textList,
  writeFileAtomically,
  z,
} from '@swarph/base';
import { ENGINE_VERSION, type Pack, needsJudge } from '@swarph/engine';
import { hashOfPack, repliesPathOf } from '@swarph/packs';
import { type Fleet, queueOptions, withQueuedRun } from '@swarph/queue';
import {
  type OutFolder,
  type Run,
  type RunSpec,
  checkSettings,
  describeMissingKeys,
  ledgerOptions,
  modelInput,
  orWarn,
  outOptions,
  storedSettings,
  withRun,
} from '@swarph/runs';
import {
  type AnswerOptions,
  answerOptions,
  collectAnswers,
  listAnswering,
  withJudge,
} from '../answers/collect-answers.ts';
import { describeGaps } from '../answers/gaps.ts';
import { type Replies, repliesOption } from '../answers/recorded.ts';
import type { ModelAnswers } from '../answers/model-answers.ts';
import { describeMostlyUnsure, describeUnsure } from '../answers/unsure.ts';
import { criteriaOfTask } from '../judging/rubric.ts';
import { boardOptions, buildBoard } from './board.ts';
import { type OpenedPack, openOptions, openPack, takeFingerprint } from './open-pack.ts';
import { openPackOut } from './pack-out.ts';
import type { RunEstimate, RunHead, RunReport } from './run-report.ts';
import {
  type RunTexts,
  TEXTS_FILE,
  collectFindings,
  collectTexts,
  collectVariants,
  replyExcerpts,
} from './run-texts.ts';
import { writePlan } from './unfinished-run.ts';
import { describeUnfilled, findSharedModels, findSystemFlips, listModels } from './variants.ts';

export const runPackOptions = {
  ...answerOptions,
  ...ledgerOptions,
  ...openOptions,
  ...boardOptions,
  ...outOptions,
  ...queueOptions,
  /** `id[:backend[:label]]` with commas between models, or a list of names, variants and functions. */
  models: z.union([z.string(), z.readonly(z.array(modelInput))], 'expected names with commas between them, or a list'),
  /** A file of recorded replies, or its lines as objects. */
  replies: repliesOption,
  /** System texts that recorded replies were given to, besides the pack's. */
  recordedSystems: textList,
  /** Templates that the prompts of recorded replies were put into. */
  recordedTemplates: textList,
  /** A model with no key stops the run before any other is called. */
  strict: z.boolean(),
};

/** With the options that the library does not offer. */
export interface RunPackOptions extends OptionsOf<typeof runPackOptions>, Pick<AnswerOptions, 'budget'> {
  /** Gets the folder in which the run was saved. */
  onSaved?: (folder: string) => void;
  /** Gets the run's prompts, keys and replies, the longest of them cut short. */
  onTexts?: (texts: RunTexts) => void;
  /** Gets the labels of the models whose replies are never used again. */
  onUncached?: (labels: string[]) => void;
}

/** Scores models on a pack, given as a file, a theme in the registry, or an object. */
export async function runPack(input: string | Pack, options: RunPackOptions = {}): Promise<RunReport> {
  if (options.batch && options.queue !== undefined) throw new SwarphError('give --batch or --queue, not both.');
  if (options.untilDecided && options.batch)
    throw new SwarphError('--until-decided asks a few tasks at a time, so it does not go with --batch.');
  checkOptions(boardOptions, options);
  const opened = await openPack(input, options);
  const file = typeof input === 'string' ? opened.source.file : null;
  const replies =
    options.replies ?? (file !== null && options.models === undefined ? findRepliesBeside(file) : undefined);
  if (replies === undefined && options.models === undefined) {
    throw new SwarphError('this pack has no recorded replies: name models with --models, or a file with --replies.');
  }
  return withPackRun(opened, options, false, async (run, fleet) => {
    options.onUncached?.(run.models.filter(({ isUncached }) => isUncached).map(({ spec }) => spec.label));
    const head = describeRun(opened, file, replies);
    const excerpts = replyExcerpts();
    const { pack, whole } = opened;
    const out = openPackOut(run, { head, pack }, options);
    if (options.models !== undefined && options.judge === undefined && pack.tasks.every(needsJudge))
      run.warn(
        'Every task has a rubric or a sentence for its key, so most replies will be unsure without --judge MODEL.',
      );
    await writePlan(run, listAnswering(run, options), { head, pack, ledger: options.ledger });
    const work = {
      ...options,
      systems: options.recordedSystems,
      templates: options.recordedTemplates,
      whole,
      tasks: pack.tasks,
      replies,
      packFile: file ?? undefined,
      fleet,
      isShown: true,
      skipsKeyless: !options.strict,
    };
    const { answerSets, stops, judge } = await collectAnswers(run, { ...work, onReply: excerpts.set }, options);
    checkRecordedFit(run, pack, answerSets, options);
    const board = buildBoard(pack, answerSets, options);
    [...findSharedModels(answerSets), ...findSystemFlips(answerSets, board), ...describeUnsure(answerSets)].forEach(
      run.warn,
    );
    const errors = [...describeGaps(answerSets, stops), ...describeMostlyUnsure(answerSets)];
    const report: RunReport = {
      version: 3,
      ok: errors.length === 0,
      errors,
      ...head,
      warnings: run.warnings,
      settings: describeSettings(options),
      judge,
      costs: run.models.length > 0 ? run.costs.attribution() : null,
      ...board,
      fingerprints: pack.tasks.map(takeFingerprint),
    };
    await saveRun(
      run,
      report,
      {
        ...collectTexts(pack, report, excerpts),
        variants: collectVariants(answerSets),
        findings: collectFindings(opened, answerSets),
      },
      options,
      out,
    );
    return report;
  });
}

/** What `runPack` would send and spend. It calls no model, and needs no key. */
export async function estimateRun(input: string | Pack, options: RunPackOptions): Promise<RunEstimate> {
  if (options.models === undefined) throw new SwarphError('--dry-run estimates live calls: name models with --models.');
  const opened = await openPack(input, options);
  const { theme, tasks } = opened.pack;
  return withPackRun(opened, options, true, async (run) => {
    for (const need of describeMissingKeys(run.models)) run.warn(`${need}, which is not set.`);
    if (options.judge !== undefined) {
      const repliesPerTask = listAnswering(run, options).length * (options.repeats ?? 1);
      run.warn(describeJudgeCalls(tasks.flatMap(criteriaOfTask).length * repliesPerTask));
    }
    await collectAnswers(run, { whole: opened.whole, tasks }, options);
    const { warnings, costs } = run;
    return {
      version: 1,
      ok: true,
      dry_run: true,
      errors: [],
      warnings,
      theme,
      tasks_total: tasks.length,
      costs: costs.attribution(),
    };
  });
}

function describeJudgeCalls(onCriteria: number): string {
  const rubrics = onCriteria > 0 ? ` It also gets up to ${counted(onCriteria, 'call')} on rubric criteria.` : '';
  return `The judge is not in the estimate: it gets a call for each unsure reply, and each text reply that is more than its key.${rubrics}`;
}

function withPackRun<Result>(
  { pack, warnings }: OpenedPack,
  options: RunPackOptions,
  isDryRun: boolean,
  work: (run: Run, fleet: Fleet | undefined) => Promise<Result>,
): Promise<Result> {
  const models = withJudge(listModels(options.models), options);
  const spec: RunSpec = { kind: 'pack', subject: pack.theme, models, isDryRun };
  function begin(run: Run, fleet?: Fleet): Promise<Result> {
    [...warnings, ...describeUnfilled(run.models)].forEach(run.warn);
    return work(run, fleet);
  }
  if (options.queue === undefined) return withRun(spec, options, begin);
  const identity = [pack, describeSettings(options), models];
  return withQueuedRun({ ...spec, identity, sandbox: null }, options, begin);
}

/** A system text, a template or a setting cannot change a reply that is recorded already. */
function checkRecordedFit(run: Run, pack: Pack, answerSets: readonly ModelAnswers[], options: RunPackOptions): void {
  const { models, recordedSystems = [], recordedTemplates = [], repeats } = options;
  const unused = recordedSystems.filter((text) => !answerSets.some(({ system = pack.system }) => system === text));
  if (unused.length > 0)
    throw new SwarphError('no recorded reply was given to that --system text. Name the models to ask with --models.');
  if (recordedTemplates.some((text) => !answerSets.some(({ template }) => template === text)))
    throw new SwarphError('no recorded reply was given to that --template. Name the models to ask with --models.');
  if (recordedTemplates.length > 0 && answerSets.some(({ template }) => template === undefined))
    run.warn('Some recorded replies were given to the prompts alone, and not to --template.');
  if (models === undefined && (repeats !== undefined || Object.keys(storedSettings(checkSettings(options))).length > 0))
    run.warn('Settings and --repeats are for live models, and do not change recorded replies.');
  if (recordedSystems.length > 0 && answerSets.some(({ system }) => system === undefined))
    run.warn("The recorded replies were given to the pack's own system text, and not to --system.");
}

function findRepliesBeside(packFile: string): string | undefined {
  return [repliesPathOf(packFile)].find(existsSync);
}

export function describeRun(
  { pack, whole, waivers, warnings }: Omit<OpenedPack, 'source' | 'findings'>,
  file: string | null,
  replies: Replies | undefined,
): RunHead {
  return {
    warnings,
    theme: pack.theme,
    tasks_total: pack.tasks.length,
    recorded: typeof replies === 'object' ? 'the program' : (replies ?? null),
    waivers,
    pack: { file, hash: hashOfPack(whole), version: pack.version ?? null },
    engine_version: ENGINE_VERSION,
    swarph_version: VERSION,
    node_version: process.versions.node,
  };
}

function describeSettings(options: RunPackOptions): RunReport['settings'] {
  const { models, repeats = 1, tasks, limit } = options;
  return {
    ...(models !== undefined && { repeats, ...storedSettings(checkSettings(options)) }),
    ...(tasks && { tasks }),
    ...(limit && { limit }),
  };
}

/** A failure to write `out` becomes an error of the report, as a later step may be waiting for that file. */
export async function saveRun(
  run: Run,
  report: RunReport,
  texts: RunTexts,
  { onSaved, onTexts }: RunPackOptions,
  out?: OutFolder,
): Promise<void> {
  onTexts?.(texts);
  async function saveAtHome(): Promise<void> {
    await writeFileAtomically(join(run.folder, TEXTS_FILE), JSON.stringify(texts));
    await run.save(report);
    onSaved?.(run.folder);
  }
  await orWarn(saveAtHome, (cause) => run.warn(`The run was not saved: ${cause}.`));
  if (!out) return;
  try {
    out.removeOtherRun();
    await run.save(report, out.path);
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    report.ok = false;
    report.errors.push(`The run was not saved in --out: ${error.message}.`);
    return;
  }
  onSaved?.(out.path);
}
