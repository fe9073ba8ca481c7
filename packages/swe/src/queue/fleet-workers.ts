import { basename } from 'node:path';
import { SwarphError } from '@swarph/base';
import { type Fleet, NoReply, concurrencyOn, createCaller, emptyTally, refuseUnpriced } from '@swarph/runs';
import { testTimeoutSecondsOf } from '../grade/grounds.ts';
import { type JobResult, type Spend, type Stage, emptyResult } from '../solve/jobs/job.ts';
import type { SolveOptions } from '../solve/options.ts';
import { journalPathOf } from '../solve/plan-jobs.ts';
import type { Plan } from '../solve/plan.ts';
import type { PaidStage } from '../solve/solve-report.ts';
import type { Workers } from '../solve/workers.ts';
import { ship } from './shipping.ts';
import { graderOn } from './submit.ts';

export function fleetWorkers(fleet: Fleet, plan: Plan, options: SolveOptions): Workers {
  if (options.maxUsd !== undefined && !options.allowUnpriced) refuseUnpriced(plan.models);
  const site = { ...options, home: plan.home, env: options.env ?? process.env };
  const settings = { testTimeoutSeconds: testTimeoutSecondsOf(options), cache: options.cache ?? true };
  const caller = createCaller(plan.models, { ...options, concurrency: concurrencyOn(options) });

  return {
    get sandbox() {
      return fleet.sandboxes().join(', ');
    },
    grade: graderOn(fleet, site),
    async solve(job, { earlier, keep, onStatus }) {
      const { instance, attachment } = ship(job.instance, site);
      // Counted here, so that the requests of a worker that died are not forgotten.
      const tallies: JobResult['tallies'] = {};
      let { spend } = emptyResult();
      try {
        const result = await fleet.run<JobResult>({
          id: basename(journalPathOf(plan, job)),
          kind: 'solve',
          data: { ...job, instance, ...settings },
          attachment,
          calls: {
            caller,
            first: plan.modelOf(job.kind === 'diagnosis' ? job.diagnoser : job.implementer),
            tallyOf: (stage) => (tallies[stage as PaidStage] ??= emptyTally()),
          },
          journal: {
            earlier,
            keep(entry) {
              try {
                keep(entry);
              } catch (error) {
                // Every further reply would be paid for and lost.
                if (error instanceof SwarphError) caller.stops.stopAll(`Stopped: ${error.message}.`);
                throw error;
              }
            },
          },
          onStatus(status) {
            const { stage, spend: soFar } = status as { stage: Stage; spend: Spend };
            spend = soFar;
            onStatus(stage, spend);
          },
        });
        return { ...result, tallies };
      } catch (error) {
        if (!(error instanceof NoReply || error instanceof SwarphError)) throw error;
        return { ...emptyResult(), error: error.message, spend, tallies };
      }
    },
  };
}
