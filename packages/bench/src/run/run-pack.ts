import { join } from 'node:path';
import { SwarphError, VERSION, counted, hashOf, listSome, swarphHome, writeJsonFile } from '@swarph/base';
import { ENGINE_VERSION, type Pack } from '@swarph/engine';
import { type Backends, type ModelSpec, missingKey, parseModelList } from '@swarph/models';
import { type PackFile, parsePackText, readPackFile, resolvePack, scanLeaks, validPackIn } from '@swarph/packs';
import { ATTRIBUTION_FILE, RUN_FILE, newRunId, runFolder } from '@swarph/runs';
import { describeGaps } from '../answers/gaps.ts';
import { type LiveAnswers, type LiveOptions, askModels, backendsFor } from '../answers/live.ts';
import { readRecorded } from '../answers/recorded.ts';
import { repliesFor } from '../answers/replies-beside.ts';
import { boardOf } from './board.ts';
import type { RunEstimate, RunReport } from './run-report.ts';
import { selectTasks } from './select-tasks.ts';

export interface RunPackOptions extends LiveOptions {
  /** `id[:backend[:label]]`, with commas between models. */
  models?: string;
  /** A file of recorded replies, in place of `models`. */
  replies?: string;
  /** Ids of the tasks to run; `*` stands for any text. */
  tasks?: readonly string[];
  /** A model with no key stops the run, and is not just skipped. */
  strict?: boolean;
  /** The registry in which a theme is looked up. */
  packsDir?: string;
  /** A folder that also gets the run's report and `cost-attribution.json`. */
  out?: string;
  /** Gets each warning as it arises. The report lists them too. */
  onWarning?: (message: string) => void;
  /** Gets the folder in which the run was saved. */
  onSaved?: (folder: string) => void;
}

/** A pack that is ready to run. */
interface Opened {
  source: PackFile;
  whole: Pack;
  /** With the chosen tasks alone. */
  pack: Pack;
  waivers: string[];
  warnings: string[];
  warn: (message: string) => void;
}

/** Scores models on a pack, given as a file, a theme in the registry, or an object. */
export async function runPack(input: string | Pack, options: RunPackOptions = {}): Promise<RunReport> {
  const startedAt = new Date();
  const opened = await openPack(input, options);
  const { source, pack, waivers, warnings, warn } = opened;
  const recorded = typeof input === 'string' ? repliesFor(source.file, options) : options.replies;
  const answers = await answersTo(opened, recorded, options);
  answers.warnings.forEach(warn);

  const errors = describeGaps(answers.sheets, answers.stops);
  const { repeats = 1, tasks } = options;
  const report: RunReport = {
    version: 1,
    ok: errors.length === 0,
    errors,
    warnings,
    theme: pack.theme,
    tasks_total: pack.tasks.length,
    recorded: recorded ?? null,
    waivers,
    pack: {
      file: typeof input === 'string' ? source.file : null,
      hash: hashOf(JSON.stringify(opened.whole)),
      version: pack.version ?? null,
    },
    settings: { ...(answers.costs && { repeats, ...answers.sheets[0]?.settings }), ...(tasks && { tasks }) },
    engine_version: ENGINE_VERSION,
    swarph_version: VERSION,
    node_version: process.versions.node,
    costs: answers.costs ?? null,
    ...boardOf(pack, answers.sheets),
  };
  await save(report, startedAt, options, warn);
  return report;
}

/** What `runPack` would send and spend. It calls no model, and needs no key. */
export async function estimateRun(input: string | Pack, options: RunPackOptions): Promise<RunEstimate> {
  if (options.models === undefined) throw new SwarphError('--dry-run estimates live calls: name models with --models.');
  const { pack, warnings, warn } = await openPack(input, options);
  const backends = await backendsFor(options);
  const specs = parseModelList(options.models, backends);
  for (const spec of specs) {
    const variable = missingKey(spec, backends);
    if (variable) warn(`${spec.label} will need ${variable}, which is not set.`);
  }
  const { costs } = await askModels(pack, { specs, backends, dryRun: true }, options);
  return {
    version: 1,
    ok: true,
    dry_run: true,
    errors: [],
    warnings,
    theme: pack.theme,
    tasks_total: pack.tasks.length,
    costs,
  };
}

async function openPack(input: string | Pack, options: RunPackOptions): Promise<Opened> {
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

async function answersTo(
  { whole, pack, warn }: Opened,
  recorded: string | undefined,
  options: RunPackOptions,
): Promise<Pick<LiveAnswers, 'sheets' | 'warnings'> & Partial<LiveAnswers>> {
  if (recorded !== undefined && options.models !== undefined)
    throw new SwarphError('give --models or --replies, not both.');
  if (recorded !== undefined) return readRecorded(recorded, whole, pack.tasks);
  if (options.models === undefined) {
    throw new SwarphError('this pack has no recorded replies: name models with --models, or a file with --replies.');
  }
  const backends = await backendsFor(options);
  const specs = withKeys(parseModelList(options.models, backends), backends, options.strict ?? false, warn);
  return askModels(pack, { specs, backends }, options);
}

function withKeys(specs: ModelSpec[], backends: Backends, strict: boolean, warn: Opened['warn']): ModelSpec[] {
  const ready = specs.filter((spec) => !missingKey(spec, backends));
  const needs = specs
    .filter((spec) => !ready.includes(spec))
    .map((spec) => `${spec.label} needs ${missingKey(spec, backends)}`);
  if (needs.length > 0 && (strict || ready.length === 0)) {
    throw new SwarphError(`no model was called: ${needs.join('; ')}. Set it in the environment.`);
  }
  for (const need of needs) warn(`${need}, which is not set, and is skipped. --strict stops the run instead.`);
  return ready;
}

/** The results are worth more than their copy, so a folder that cannot be written only earns a warning. */
async function save(report: RunReport, startedAt: Date, options: RunPackOptions, warn: Opened['warn']): Promise<void> {
  const own = runFolder(await swarphHome(options.env ?? process.env), newRunId(startedAt));
  for (const folder of options.out === undefined ? [own] : [own, options.out]) {
    try {
      await writeJsonFile(join(folder, RUN_FILE), report);
      if (report.costs) await writeJsonFile(join(folder, ATTRIBUTION_FILE), report.costs);
      options.onSaved?.(folder);
    } catch (error) {
      if (!(error instanceof SwarphError)) throw error;
      warn(`The run was not saved: ${error.message}.`);
    }
  }
}
