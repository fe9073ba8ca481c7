import { basename } from 'node:path';
import { SwarphError } from '@swarph/base';
import type { Fleet } from '@swarph/queue';
import { NoReply } from '@swarph/runs';
import pLimit from 'p-limit';
import { testTimeoutSecondsOf } from '../grade/environment.ts';
import type { Executor } from '../solve/executor.ts';
import { type JobResult, type Spend, type Stage, emptyResult, firstModelOf } from '../solve/jobs/job.ts';
import { type Plan, journalPathOf } from '../solve/plan.ts';
import { packInstance } from './send-instance.ts';
import { createQueueGrader } from './submit.ts';

export function openQueueExecutor(fleet: Fleet, plan: Plan): Executor {
  const { run, options } = plan;
  const here = { ...options, home: run.home, env: options.env ?? process.env };
  const settings = { testTimeoutSeconds: testTimeoutSecondsOf(options), cache: options.cache ?? true };
  // The workers set the pace, unless the user does.
  const solving = pLimit(options.concurrency ?? Infinity);
  return {
    get sandbox() {
      return fleet.sandboxes().join(', ');
    },
    admit: (_journal, work) => solving(work),
    grade: createQueueGrader(fleet, here),
    async solve(job, { earlier, keep, configuration, onStatus }) {
      const { instance, attachment } = packInstance(job.instance, here);
      let { spend } = emptyResult();
      try {
        return await fleet.run<JobResult>({
          id: basename(journalPathOf(plan, job)),
          kind: 'solve',
          data: { ...job, instance, configuration, ...settings },
          attachment,
          modelCalls: { run, firstModel: plan.findModel(firstModelOf(job)) },
          journal: { earlier, keep },
          onStatus(status) {
            const { stage, spend: soFar } = status as { stage: Stage; spend: Spend };
            spend = soFar;
            onStatus(stage, spend);
          },
        });
      } catch (error) {
        if (!(error instanceof NoReply || error instanceof SwarphError)) throw error;
        return { ...emptyResult(), error: error.message, spend };
      }
    },
  };
}
