import type { Agent, ToolContext } from '@swarph/agent';
import { listSome, sumIfKnown } from '@swarph/base';
import type { ModelSpec } from '@swarph/models';
import { withWorkspace } from '@swarph/workspace';
import { type InstanceWorkspace, openWorkspace } from '../../grade/index.ts';
import type { PaidStage } from '../solve-report.ts';
import { type JobHost, type JobResult, type SolveJob, type Stage, emptyResult } from './job.ts';

const UNPAID: readonly Stage[] = ['prepare', 'verify', 'grade'];
const MOST_TESTS_NAMED = 30;

export interface Checkout extends ToolContext {
  workspace: InstanceWorkspace;
}

/** One job while it is being done. */
export interface JobContext {
  job: SolveJob;
  host: JobHost;
  /** All that a model is told of the instance. With hidden tests, that is the text alone. */
  problem: string;
  /** Filled in as the job goes, so that a failure loses nothing. */
  result: JobResult;
  enter(stage: Stage): void;
  /** Its replies are charged to the paid stage that was entered last. */
  createAgent(spec: ModelSpec): Agent;
  /** Lends a fresh checkout, with the gold tests in it if they are visible. It is thrown away afterwards. */
  withCheckout<Result>(use: (checkout: Checkout) => Promise<Result>): Promise<Result>;
}

export function startJob(job: SolveJob, host: JobHost): JobContext {
  const { instance, rules } = job;
  const result = emptyResult();
  const { spend } = result;
  const named = `These tests are in the repository. They fail now, and must pass: ${listSome(instance.FAIL_TO_PASS, MOST_TESTS_NAMED)}`;
  let paying: PaidStage = 'diagnose';

  return {
    job,
    host,
    problem: rules.tests === 'hidden' ? instance.problem_statement : `${instance.problem_statement.trim()}\n\n${named}`,
    result,
    enter(stage) {
      if (!UNPAID.includes(stage)) paying = stage as PaidStage;
      host.onStatus(stage, spend);
    },
    createAgent: (spec) => ({
      model: host.findModel(spec),
      settings: rules.settings,
      caller: host.caller,
      journal: host.journal,
      limits: rules.limits,
      meter: spend,
      account: () => ({ subject: instance.instance_id, step: paying, configuration: host.configuration }),
      onCost(costUsd) {
        const { [paying]: before = 0 } = spend.usdByStage;
        spend.usdByStage[paying] = sumIfKnown([before, costUsd]);
        host.onStatus(paying, spend);
      },
    }),
    withCheckout(use) {
      const basePatch = rules.tests === 'visible' ? instance.test_patch : undefined;
      return withWorkspace(openWorkspace(host.environment, instance, { basePatch }), (workspace) =>
        use({ workspace, prelude: workspace.prelude, commandTimeoutMs: rules.commandSeconds * 1000 }),
      );
    },
  };
}
