import { rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Agent,
  DEFAULT_LIMITS,
  type Limits,
  type Memory,
  type ToolContext,
  type VerifyCommand,
  createMeter,
  recallNotesOn,
  remember,
} from '@swarph/agent';
import { SwarphError, hashOf, refuseOutOfRange } from '@swarph/base';
import {
  type Account,
  type Run,
  type RunModel,
  type RunOptions,
  type RunSpec,
  appendToJournal,
  createJournal,
  readJournal,
  refuseUnusable,
  restartJournal,
  withLock,
  withRun,
} from '@swarph/runs';
import {
  type ConsentOptions,
  type Sandbox,
  type Workspace,
  askForSetupConsent,
  chooseSandbox,
  describeBuild,
  describeUnbuilt,
} from '@swarph/workspace';
import type { LocalRepository } from './local-repository.ts';

const DEFAULT_VERIFY_SECONDS = 600;

export interface RepositoryOptions extends RunOptions, Omit<ConsentOptions, 'home'> {
  /** Any folder of the repository. */
  path?: string;
  model?: string;
  /** A command that builds and tests. */
  verify?: string;
  verifyTimeoutSeconds?: number;
  acceptTestChanges?: boolean;
  sandbox?: string;
  /** Where dependencies come from: a command, which alone gets the network; an environment; an image. */
  setup?: string;
  envDir?: string;
  image?: string;
  maxSteps?: number;
  /** False neither recalls nor remembers. */
  knowledge?: boolean;
}

/** A state of the repository's files. */
export interface Revision {
  commit: string;
  basePatch?: string;
}

export interface JournalledAgent extends Agent {
  journalFile: string;
  dropJournal(): void;
}

/** A run on the user's own repository. */
export interface RepositoryContext {
  run: Run;
  repository: LocalRepository;
  options: RepositoryOptions;
  limits: Limits;
  showStatus(status: string): void;
  /** Chosen when first needed, as the static gates need none. */
  sandbox(): Promise<Sandbox>;
  /** Whether checkouts get the dependencies that the repository declares. The user is asked once. */
  mayBuild(): Promise<boolean>;
  /** A private checkout, which shares nothing with the repository and has no remote. */
  open(revision: Revision, access?: { readOnly: boolean }): Promise<Workspace>;
  /** `job` holds all that decides what the model is asked. Its steps stay on disk, so a rerun pays for none twice. */
  createAgent(job: unknown, account: Account, model?: RunModel): JournalledAgent;
  /** For when there is a verdict. */
  dropJournals(): void;
}

export async function withRepositoryRun<Result>(
  repository: LocalRepository,
  plan: RunSpec,
  options: RepositoryOptions,
  work: (context: RepositoryContext) => Promise<Result>,
): Promise<Result> {
  refuseOutOfRange('--verify-timeout', options.verifyTimeoutSeconds, { least: 0.001, most: 86_400 });
  refuseOutOfRange('--max-steps', options.maxSteps, { isWhole: true, least: 1, most: 10_000 });
  if (options.verify?.trim() === '')
    throw new SwarphError('--verify is empty, and would pass anything. Give a command.');
  return withRun(plan, options, async (run) => {
    const context = createContext(run, repository, options);
    // The question comes before any progress is drawn. A review with no command and no model runs nothing.
    if (!run.isDryRun && (options.verify !== undefined || plan.kind !== 'review')) await context.mayBuild();
    if (run.models.length === 0 || run.isDryRun) return work(context);
    refuseUnusable(run.models, options);
    // A verdict ends the journals, so a twin that waited for it would pay again.
    const onBusy = (): never => {
      throw new SwarphError('the same command is already running on this repository. Let it finish, or stop it first.');
    };
    return withLock(
      {
        home: run.home,
        work: [repository.root, plan.kind === 'swarm' ? null : repository.head, plan, options.verify],
        signal: options.signal,
        onBusy,
      },
      () => work(context),
    );
  });
}

function createContext(run: Run, repository: LocalRepository, options: RepositoryOptions): RepositoryContext {
  const { env = process.env, image, envDir, setup, signal, maxSteps = DEFAULT_LIMITS.steps, maxUsd = 0 } = options;
  const { home } = run;
  const limits = { ...DEFAULT_LIMITS, steps: maxSteps, usd: Math.max(maxUsd, DEFAULT_LIMITS.usd) };
  const journalFiles = new Set<string>();
  let chosen: Promise<Sandbox> | undefined;
  const sandbox = (): Promise<Sandbox> =>
    (chosen ??= chooseSandbox({ name: options.sandbox, hasImages: Boolean(image), home, env }));

  let consent: Promise<boolean> | undefined;
  async function askToBuild(): Promise<boolean> {
    const { root: repo, head: commit } = repository;
    if (setup || envDir || image || !(await (await sandbox()).declaresDependencies({ repo, commit }))) return false;
    const refused = await askForSetupConsent([describeBuild(repo)], { ...options, home });
    if (refused.length > 0) run.warn(describeUnbuilt(repo));
    return refused.length === 0;
  }
  const mayBuild = (): Promise<boolean> => (consent ??= askToBuild());

  return {
    mayBuild,
    run,
    repository,
    options,
    sandbox,
    limits,
    showStatus(status) {
      const label = run.models[0]?.spec.label ?? 'review';
      run.showProgress([{ label, total: null, done: 0, errors: 0, usd: run.costs.attribution().actual_usd, status }]);
    },
    open: async (revision, access) =>
      (await sandbox()).open({
        repo: repository.root,
        ...revision,
        ...access,
        image,
        envDir,
        setupCommand: setup,
        buildsEnvironment: await mayBuild(),
        signal,
      }),
    createAgent(job, account, model = run.models[0]!) {
      const { spec, endpoint, settings } = model;
      const circumstances = [repository.root, spec, endpoint, settings, setup, envDir, image];
      const journalFile = join(home, 'unfinished', `${hashOf(JSON.stringify([circumstances, job]))}.jsonl`);
      journalFiles.add(journalFile);
      if (options.cache === false) restartJournal(journalFile);
      const journal = createJournal(readJournal(journalFile), (entry) => appendToJournal(journalFile, entry));
      const dropJournal = (): void => rmSync(journalFile, { force: true });
      return {
        model,
        settings,
        caller: run.caller,
        journal,
        journalFile,
        dropJournal,
        limits,
        meter: createMeter(),
        account: () => account,
      };
    },
    dropJournals: () => journalFiles.forEach((file) => rmSync(file, { force: true })),
  };
}

const timeoutOf = ({ options }: RepositoryContext): number =>
  (options.verifyTimeoutSeconds ?? DEFAULT_VERIFY_SECONDS) * 1000;

export function verifyCommandFor(context: RepositoryContext, command: string): VerifyCommand {
  return { command, timeoutMs: timeoutOf(context), acceptTestChanges: context.options.acceptTestChanges };
}

export function toolContextFor(context: RepositoryContext, workspace: Workspace): ToolContext {
  return { workspace, prelude: '', commandTimeoutMs: timeoutOf(context) };
}

export function recallNotes({ repository, options, run }: RepositoryContext, task: string): string[] {
  return options.knowledge === false ? [] : recallNotesOn(repository.store, task, { warn: run.warn });
}

export async function noteOutcome(
  { repository, options, run }: RepositoryContext,
  outcome: Omit<Memory, 'version' | 'at'>,
): Promise<void> {
  if (options.knowledge !== false) await remember(repository.store, outcome, run.warn);
}
