import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import {
  SwarphError,
  groupBy,
  finishAll,
  hashOf,
  isFolder,
  isRecord,
  refuseOutOfRange,
  writeFileAtomically,
  writeJsonFile,
} from '@swarph/base';
import { NoReply, type RunOptions, refuseUnusable, withRun } from '@swarph/runs';
import { LANGUAGES, describeBuild, openCommitFiles, requireSetupConsent, tryGit } from '@swarph/workspace';
import { type EnvironmentOptions, chooseTestConcurrency, openEnvironmentFor } from '../grade/environment.ts';
import type { Instance } from '../instances/instance.ts';
import { readJsonRows } from '../instances/read-rows.ts';
import { watchForDeadEnd } from './dead-end.ts';
import { type Dropped, droppedCommitFormat } from './dropped.ts';
import { type Candidate, type HistoryOptions, findCandidates } from './history.ts';
import { type Mining, mineCommit } from './mine-commit.ts';
import { knowsRunner } from './test-files.ts';

const DEFAULT_LIMIT = 30;
const DEFAULT_SUITE_SECONDS = 120;
/** Raised when a commit that was dropped might now be kept. */
const MINER_VERSION = 4;

export interface MineOptions extends RunOptions, HistoryOptions, Omit<EnvironmentOptions, 'home' | 'env'> {
  /** Any folder of the repository. */
  path?: string;
  /** The rows that it holds already are kept. */
  out: string;
  /** Stops at this many instances. */
  limit?: number;
  testCommand?: string;
  /** Installs dependencies, in place of an environment that builds itself. */
  setup?: string;
  /** How long the rest of the suite may take, beyond a commit's own tests. */
  suiteSeconds?: number;
  /** Rewrites each statement as a bug report. */
  model?: string;
  onCommit?: (candidate: Candidate, result: Dropped | Kept, kept: number) => void;
}

export type Kept = Pick<Instance, 'statement_by' | 'test_files_left_out'>;

export interface MiningReport {
  version: 1;
  /** There is an instance, and nothing stopped the search. */
  ok: boolean;
  errors: string[];
  out: string;
  /** In the file, with those of earlier runs. */
  instances: number;
  /** How many of those have a statement of each origin. */
  statements: Record<string, number>;
  /** How many of those are graded without some test files. Each row lists them. */
  partly_covered: number;
  /** Commits that change both source and tests, as far as the search went. */
  candidates: number;
  dropped: (Dropped & { commit: string })[];
  cost_usd: number | null;
}

/** Turns a repository's history into instances, newest first. */
export async function mineHistory(options: MineOptions): Promise<MiningReport> {
  const { path = '.', env = process.env, model, testCommand, setup, suiteSeconds = DEFAULT_SUITE_SECONDS } = options;
  refuseOutOfRange('--suite-seconds', suiteSeconds, { isWhole: true, least: 0, most: 86_400 });
  if (setup !== undefined && options.envDir !== undefined)
    throw new SwarphError('--setup and --env both give the dependencies. Leave out one of them.');
  refuseOutOfRange('--limit', options.limit, { isWhole: true, least: 1, most: 100_000 });
  const found = isFolder(path) && (await tryGit(['rev-parse', '--show-toplevel'], { cwd: path, isOurs: true }));
  if (!found || found.exitCode !== 0)
    throw new SwarphError(`${path} is not in a git working tree. Name one with --path.`);
  const root = found.stdout.toString().trim();
  if (testCommand === undefined && !(await knowsRunner(await openCommitFiles({ path: root, commit: 'HEAD' })))) {
    const known = LANGUAGES.flatMap(({ runnerNames }) => runnerNames).join(', ');
    throw new SwarphError(
      `${root} has no tests for a runner that swarph knows (${known}). ` +
        'Give --test-command with a command that runs {files} and prints TAP or JUnit, and --setup to install what it needs.',
    );
  }
  return withRun({ kind: null, subject: root, models: model === undefined ? [] : [model] }, options, async (run) => {
    refuseUnusable(run.models, options);
    const settings = { ...options, env, home: run.home };
    const environment = await openEnvironmentFor(settings, false);
    // The user wrote this command, so later runs of the instances on this machine need not ask.
    if (setup !== undefined) await requireSetupConsent([setup], { ...settings, allowSetup: true });
    else if (!environment.envDir && (await environment.sandbox.declaresDependencies({ repo: root, commit: 'HEAD' }))) {
      await requireSetupConsent([describeBuild(root)], settings);
    }
    return search({ run, environment, root, testCommand, setup, suiteSeconds }, options);
  });
}

async function search(mining: Mining, options: MineOptions): Promise<MiningReport> {
  const { run, root } = mining;
  const { out, limit = options.commits?.length ?? DEFAULT_LIMIT, signal } = options;
  const rows = readEarlierRows(out);
  const candidates = findCandidates(root, options);
  const dropped: MiningReport['dropped'] = [];
  const errors: string[] = [];
  let seen = 0;
  const deadEnd = watchForDeadEnd(rows.size > 0);
  let writing = Promise.resolve();

  async function take(candidate: Candidate): Promise<Dropped | Kept> {
    const id = `${basename(root).replace(/[^\w.-]+|^\W/g, '_')}-${candidate.commit.slice(0, 10)}`;
    if (rows.has(id)) return {};
    const result = await mineUnlessDropped(mining, candidate, id, options);
    if ('reason' in result) return result;
    rows.set(id, rowOf(result, candidate, out));
    const newestFirst = [...rows.values()].sort(
      (a, b) => Date.parse(String(b.created_at)) - Date.parse(String(a.created_at)),
    );
    await (writing = writing.then(() =>
      writeFileAtomically(out, newestFirst.map((row) => `${JSON.stringify(row)}\n`).join('')),
    ));
    return result;
  }

  let underWay = 0;
  async function work(): Promise<void> {
    // Work that is under way counts, so that the limit is never passed.
    while (rows.size + underWay < limit && errors.length === 0 && !deadEnd.describe() && !signal?.aborted) {
      underWay += 1;
      try {
        const { value: candidate, done } = await candidates.next();
        if (done) return;
        const result = await take(candidate);
        seen += 1;
        if ('reason' in result)
          dropped.push({ commit: candidate.commit, reason: result.reason, detail: result.detail });
        if (!('isRemembered' in result)) deadEnd.observe('reason' in result ? result : undefined);
        options.onCommit?.(candidate, result, rows.size);
      } catch (error) {
        if (error instanceof NoReply) errors.push(error.message);
        else if (!signal?.aborted) throw error;
      } finally {
        underWay -= 1;
      }
    }
  }
  await finishAll(Array.from({ length: chooseTestConcurrency(options) }, work));

  const whyStopped = deadEnd.describe();
  if (whyStopped !== undefined) errors.push(whyStopped);
  if (signal?.aborted) errors.push('Interrupted. The same command goes on from here.');
  if (errors.length === 0 && rows.size === 0)
    errors.push(seen === 0 ? 'No commit changes both source and tests.' : 'No commit made an instance.');
  const byOrigin = groupBy([...rows.values()], (row) => String(row.statement_by));
  const cost = run.costs.attribution().actual_usd;
  return {
    version: 1,
    ok: errors.length === 0,
    errors: [...new Set(errors)],
    out,
    instances: rows.size,
    statements: Object.fromEntries([...byOrigin].map(([origin, { length }]) => [origin, length])),
    partly_covered: [...rows.values()].filter((row) => 'test_files_left_out' in row).length,
    candidates: seen,
    dropped,
    cost_usd: cost,
  };
}

async function mineUnlessDropped(
  mining: Mining,
  candidate: Candidate,
  id: string,
  { model, cache }: MineOptions,
): Promise<Instance | (Dropped & { isRemembered?: true })> {
  const { run, environment, root, testCommand, setup } = mining;
  const circumstances = [
    MINER_VERSION,
    root,
    candidate.commit,
    testCommand,
    setup,
    model,
    environment.sandbox.name,
    environment.envDir,
  ];
  const file = join(run.home, 'mined', `${hashOf(JSON.stringify(circumstances))}.json`);
  if (cache !== false && existsSync(file)) {
    const { reason, detail } = droppedCommitFormat.read(file);
    return { reason, detail, isRemembered: true };
  }
  const result = await mineCommit(mining, candidate, id);
  if ('reason' in result && result.reason !== 'not-run')
    await writeJsonFile(file, { version: droppedCommitFormat.version, ...result });
  return result;
}

function readEarlierRows(out: string): Map<string, Record<string, unknown>> {
  const rows = (existsSync(out) ? readJsonRows(out) : []).map(({ value, where }) => {
    if (isRecord(value) && 'fix_commit' in value) return [String(value.instance_id), value] as const;
    throw new SwarphError(
      `${where} is not a row that \`swe mine\` wrote, and the file was left as it is. Give --out a new file.`,
    );
  });
  return new Map(rows);
}

function rowOf(instance: Instance, { commit, date }: Candidate, out: string): Record<string, unknown> {
  const folder = resolve(dirname(out));
  return {
    format_version: 1,
    ...instance,
    repo: `./${relative(existsSync(folder) ? realpathSync(folder) : folder, instance.repo)}`.replace(
      /^\.\/(?=\.\.)/,
      '',
    ),
    created_at: date,
    fix_commit: commit,
  };
}
