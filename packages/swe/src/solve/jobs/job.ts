import { type Limits, type Meter, createMeter } from '@swarph/agent';
import type { Model, ModelSettings, ModelSpec } from '@swarph/models';
import type { Caller, Journal, JournalEntry } from '@swarph/runs';
import type { GradingEnvironment } from '../../grade/index.ts';
import type { Instance } from '../../instances/index.ts';
import type { Attempt, PaidStage, TestVisibility } from '../solve-report.ts';

/** All that a run's jobs share, and that can change what they do. */
export interface Rules {
  tests: TestVisibility;
  settings: ModelSettings;
  limits: Limits;
  commandSeconds: number;
}

/** Jobs and their results are plain data, so that they can be hashed, stored, and sent to another machine. */
export interface DiagnosisJob {
  kind: 'diagnosis';
  instance: Instance;
  diagnoser: ModelSpec;
  rules: Rules;
}

export interface AttemptJob {
  kind: 'attempt';
  instance: Instance;
  implementer: ModelSpec;
  diagnosis: string | null;
  /** Gives the second diagnosis. With none there is no escalation. */
  diagnoser: ModelSpec | null;
  /** Takes over after a failed first round, in place of a second diagnosis. */
  escalateTo?: ModelSpec;
  critic: ModelSpec | null;
  /** Paragraphs of repository knowledge, or null where that is off. */
  recalled: string[] | null;
  rules: Rules;
}

export type SolveJob = DiagnosisJob | AttemptJob;

export type Stage = PaidStage | 'prepare' | 'verify' | 'grade';

/** What a job has used, in this run and in those that it resumes. */
export interface Spend extends Meter {
  usdByStage: Attempt['cost_by_stage'];
}

/** What a job makes. A diagnosis job makes only `diagnoses`. */
export type JobOutput = Pick<
  Attempt,
  'patch' | 'diagnoses' | 'repairs' | 'ending' | 'verified' | 'verified_with' | 'findings' | 'critique'
>;

export interface JobResult extends JobOutput {
  /** Why the job did not get to its end. What it had made by then is kept. */
  error: string | null;
  spend: Spend;
}

/** What the machine that does a job brings to it. */
export interface JobHost {
  caller: Pick<Caller, 'complete'>;
  findModel(spec: ModelSpec): Model;
  environment: GradingEnvironment;
  journal: Journal;
  /** The steps that an earlier run took, which `journal` replays. */
  earlier: readonly JournalEntry[];
  /** Whose account pays, where one model works for several. */
  configuration: string | undefined;
  onStatus: (stage: Stage, spend: Spend) => void;
}

export function emptyResult(): JobResult {
  return {
    error: null,
    patch: '',
    diagnoses: [],
    repairs: 0,
    ending: null,
    verified: false,
    findings: [],
    critique: null,
    spend: { ...createMeter(), usdByStage: {} },
  };
}

export function firstModelOf(job: SolveJob): ModelSpec {
  return job.kind === 'diagnosis' ? job.diagnoser : job.implementer;
}
