import { basename } from 'node:path';
import { DEFAULT_COMMAND_SECONDS, DEFAULT_LIMITS } from '@swarph/agent';
import { SwarphError, quote, refuseOutOfRange, swarphHome } from '@swarph/base';
import { type Backends, type Model, type ModelSpec, connect, parseModelList } from '@swarph/models';
import { backendsFor, checkedSettings } from '@swarph/runs';
import { type Instance, readInstances } from '../instances/index.ts';
import type { Rules } from './jobs/job.ts';
import type { SolveOptions } from './options.ts';
import type { Configuration } from './solve-report.ts';
import { type SavedDiagnosis, readDiagnoses } from './stored/diagnoses.ts';

export interface Team extends Configuration {
  implementer: ModelSpec;
  diagnoser: ModelSpec | null;
}

/** A run's options, read and checked. Making it calls no model. */
export interface Plan {
  home: string;
  source: string;
  instances: Instance[];
  teams: Team[];
  critic: ModelSpec | null;
  saved: ReadonlyMap<string, SavedDiagnosis>;
  rules: Rules;
  backends: Backends;
  models: Model[];
  modelOf: (spec: ModelSpec) => Model;
}

export async function planOf(options: SolveOptions): Promise<Plan> {
  const { env = process.env, arms, criticModel } = options;
  const rules = rulesOf(options);
  const home = await swarphHome(env);
  const backends = await backendsFor(options);
  const names = [...arms.flatMap(({ model, diagnoseModel }) => [model, diagnoseModel]), criticModel];
  const specOf = specsByName(
    names.filter((name) => name !== undefined),
    backends,
  );
  const optional = (name: string | undefined): ModelSpec | null => (name === undefined ? null : specOf.get(name)!);

  const instances = await readInstances(options.instances, { ids: options.ids, home, env });
  const isAllSaved = arms.some(({ diagnoseModel }) => diagnoseModel === undefined);
  const saved =
    options.diagnosis === undefined
      ? new Map()
      : readDiagnoses(options.diagnosis, instances, { isAllSaved, tests: rules.tests });
  const savedBy = [...new Set([...saved.values()].map(({ model }) => model))].join(', ');
  const teams = arms.map(({ model, diagnoseModel }) => teamOf(specOf.get(model)!, optional(diagnoseModel), savedBy));
  const repeated = teams.find(({ label }, index) => teams.findIndex((team) => team.label === label) < index);
  if (repeated)
    throw new SwarphError(`${quote(repeated.label)} is named twice. Give one another label: id:backend:label.`);

  const models = await connect([...specOf.values()], backends, { home });
  const modelOf = ({ label }: ModelSpec): Model => models.find(({ spec }) => spec.label === label)!;
  const source = basename(options.instances);
  return { home, source, instances, teams, critic: optional(criticModel), saved, rules, backends, models, modelOf };
}

function rulesOf(options: SolveOptions): Rules {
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
  return { tests, settings: checkedSettings(options), limits, commandSeconds: commandTimeout };
}

/** Read as one list, so that labels are unique. A model in two roles is one model. */
function specsByName(names: readonly string[], backends: Backends): Map<string, ModelSpec> {
  const unique = [...new Set(names)];
  const list = unique.find((name) => name.includes(','));
  if (list) throw new SwarphError(`${quote(list)} is a list, where one model is wanted.`);
  const specs = parseModelList(unique.join(','), backends);
  if (specs.length < unique.length) throw new SwarphError('a model has no name. Write id[:backend[:label]].');
  return new Map(unique.map((name, index) => [name, specs[index]!]));
}

function teamOf(implementer: ModelSpec, diagnoser: ModelSpec | null, savedBy: string): Team {
  const diagnosedBy = savedBy || diagnoser?.label || null;
  const label = diagnosedBy ? `${diagnosedBy} + ${implementer.label}` : implementer.label;
  return { label, model: implementer.label, diagnose_model: diagnosedBy, implementer, diagnoser };
}
