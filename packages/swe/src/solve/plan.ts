import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DEFAULT_COMMAND_SECONDS, DEFAULT_LIMITS, type Decider, LOOP_VERSION, createDecider } from '@swarph/agent';
import { SwarphError, hashOf, quote, refuseOutOfRange, swarphHome } from '@swarph/base';
import type { ModelSpec } from '@swarph/models';
import { type Run, type RunModel, checkSettings, modelNamesIn } from '@swarph/runs';
import { type Instance, readInstances } from '../instances/index.ts';
import type { AttemptJob, DiagnosisJob, Rules, SolveJob } from './jobs/job.ts';
import type { SolveOptions } from './options.ts';
import type { Configuration } from './solve-report.ts';
import { type SavedDiagnosis, readDiagnoses } from './stored/diagnoses.ts';

export interface PlannedConfiguration extends Pick<AttemptJob, 'implementer' | 'diagnoser' | 'escalateTo'> {
  stored: Configuration;
  label: string;
}

/** What a run is about, whoever calls its models. */
export interface Workload {
  source: string;
  instances: Instance[];
  saved: ReadonlyMap<string, SavedDiagnosis>;
  rules: Rules;
}

/** A run's options, read and checked. Making it calls no model. */
export interface Plan extends Workload {
  run: Run;
  options: SolveOptions;
  configurations: PlannedConfiguration[];
  critic: ModelSpec | null;
  findModel: (spec: ModelSpec) => RunModel;
  decide: Decider;
}

export async function readWorkload(options: SolveOptions): Promise<Workload> {
  const { env = process.env, configurations, diagnosis } = options;
  const rules = checkRules(options);
  refuseOutOfRange('--margin', options.margin, { least: 0, most: 1 });
  if ((options.untilDecided || options.margin !== undefined) && configurations.length < 2) {
    const flag = options.untilDecided ? '--until-decided' : '--margin';
    throw new SwarphError(`${flag} compares configurations, so it needs at least two: --model a,b, or --strong-model.`);
  }
  const instances = await readInstances(options.instances, { ...options, home: await swarphHome(env), env });
  const isAllSaved = configurations.some(({ diagnoseModel }) => diagnoseModel === undefined);
  const saved =
    diagnosis === undefined ? new Map() : readDiagnoses(diagnosis, instances, { isAllSaved, tests: rules.tests });
  return { source: basename(options.instances), instances, saved, rules };
}

/** A model in two roles is one model. */
export function listModelNames({ configurations, criticModel }: SolveOptions): string[] {
  const names = [
    ...configurations.flatMap(({ model, diagnoseModel, escalateModel }) => [model, diagnoseModel, escalateModel]),
    criticModel,
  ];
  return modelNamesIn(names.filter((name) => name !== undefined));
}

export function planRun(run: Run, workload: Workload, options: SolveOptions): Plan {
  const specs = new Map(listModelNames(options).map((name, index) => [name, run.models[index]!.spec]));
  const findSpec = (name: string | undefined): ModelSpec | undefined =>
    name === undefined ? undefined : specs.get(name);
  const savedBy = [...new Set([...workload.saved.values()].map(({ model }) => model))].join(', ');
  const configurations = options.configurations.map(({ model, diagnoseModel, escalateModel }): PlannedConfiguration => {
    const [implementer, diagnoser = null, escalateTo] = [
      specs.get(model)!,
      findSpec(diagnoseModel),
      findSpec(escalateModel),
    ];
    const diagnosedBy = savedBy || diagnoser?.label || null;
    const label = `${diagnosedBy ? `${diagnosedBy} + ` : ''}${implementer.label}${escalateTo ? ` → ${escalateTo.label}` : ''}`;
    return {
      label,
      stored: { label, model: implementer.label, diagnose_model: diagnosedBy, escalate_model: escalateTo?.label },
      implementer,
      diagnoser,
      escalateTo,
    };
  });
  const repeated = configurations.find(
    ({ label }, index) => configurations.findIndex((other) => other.label === label) < index,
  );
  if (repeated)
    throw new SwarphError(`${quote(repeated.label)} is named twice. Give one another label: id:backend:label.`);
  const findModel = ({ label }: ModelSpec): RunModel => run.models.find(({ spec }) => spec.label === label)!;
  const critic = findSpec(options.criticModel) ?? null;
  return { ...workload, run, options, configurations, critic, findModel, decide: createDecider(run.home, options) };
}

export function checkRules(options: Omit<SolveOptions, 'instances' | 'configurations'>): Rules {
  const {
    maxSteps = DEFAULT_LIMITS.steps,
    maxMinutes = DEFAULT_LIMITS.minutes,
    maxAttemptUsd = DEFAULT_LIMITS.usd,
  } = options;
  const { tests = 'hidden', commandTimeout = DEFAULT_COMMAND_SECONDS } = options;
  refuseOutOfRange('--max-steps', maxSteps, { isWhole: true, least: 1, most: 10_000 });
  refuseOutOfRange('--max-minutes', maxMinutes, { least: 0.001, most: 10_000 });
  refuseOutOfRange('--max-attempt-usd', maxAttemptUsd, { least: 0.000_001, most: 10_000 });
  refuseOutOfRange('--command-timeout', commandTimeout, { least: 0.1, most: 86_400 });
  const limits = { steps: maxSteps, minutes: maxMinutes, usd: maxAttemptUsd };
  return { tests, settings: checkSettings(options), limits, commandSeconds: commandTimeout };
}

/** None for a model that works alone, or where a diagnosis is saved. */
export function planDiagnosis(
  plan: Plan,
  instance: Instance,
  { diagnoser }: PlannedConfiguration,
): DiagnosisJob | undefined {
  if (!diagnoser || plan.saved.has(instance.instance_id)) return undefined;
  return { kind: 'diagnosis', instance, diagnoser, rules: plan.rules };
}

export function planAttempt(
  plan: Plan,
  instance: Instance,
  { implementer, diagnoser, escalateTo }: PlannedConfiguration,
  given: Pick<AttemptJob, 'diagnosis' | 'recalled'>,
): AttemptJob {
  return {
    kind: 'attempt',
    instance,
    implementer,
    diagnoser,
    escalateTo,
    critic: plan.critic,
    rules: plan.rules,
    ...given,
  };
}

/** The configuration whose whole attempt is this cascade's first round, so that the round is paid for once. */
export function findFirstRound(
  configurations: readonly PlannedConfiguration[],
  { implementer, diagnoser, escalateTo }: PlannedConfiguration,
): PlannedConfiguration | undefined {
  if (!escalateTo || diagnoser) return undefined;
  return configurations.find((other) => other.implementer === implementer && !other.diagnoser && !other.escalateTo);
}

/** A configuration has an account of its own only where it shares a model with another. */
export function accountNameOf({ configurations, critic }: Plan, { label }: PlannedConfiguration): string | undefined {
  const models = configurations.flatMap(({ implementer, diagnoser, escalateTo }) =>
    [implementer, escalateTo ?? diagnoser, critic].filter(Boolean),
  );
  return new Set(models).size < models.length ? label : undefined;
}

/**
 * A critic only reads the finished patch, so another one shares the journal. Release 1.0.0 kept one for each critic.
 */
export function journalPathOf(plan: Plan, job: SolveJob): string {
  const own = nameJournal(plan, job);
  return job.kind === 'attempt' && !existsSync(own) ? nameJournal(plan, { ...job, critic: null }) : own;
}

/** Named by everything that can change the job's course, so that the same job in any run finds it. */
function nameJournal(plan: Plan, job: SolveJob): string {
  const specs =
    job.kind === 'attempt'
      ? [job.implementer, job.diagnoser, job.critic, ...(job.escalateTo ? [job.escalateTo] : [])]
      : [job.diagnoser];
  const endpoints = specs.map((spec) => spec && plan.findModel(spec).endpoint);
  // What is recalled grows from run to run. The journal keeps what the job was first given.
  const stable = job.kind === 'attempt' ? { ...job, recalled: job.recalled !== null } : job;
  const key = hashOf(JSON.stringify([LOOP_VERSION, stable, endpoints]));
  return join(plan.run.home, 'journals', `${job.instance.instance_id}.${job.kind}.${key}.jsonl`);
}
