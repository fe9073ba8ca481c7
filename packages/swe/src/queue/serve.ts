import type { ConsentOptions } from '@swarph/workspace';

import { SwarphError, isRecord, swarphHome } from '@swarph/base';
import {
  type JobHandlers,
  type RunningWorker,
  type WorkerContext,
  type WorkerOptions,
  refuseJob,
  startWorker,
} from '@swarph/queue';
import { createJournal } from '@swarph/runs';
import { gradePatch } from '../grade/grade-patch.ts';
import {
  type EnvironmentOptions,
  type GradingEnvironment,
  getConsent,
  openEnvironmentFor,
  testTimeoutSecondsOf,
} from '../grade/environment.ts';
import { doJob } from '../solve/jobs/do-job.ts';
import { parseSolveJob } from './check-solve-job.ts';
import { type UnpackOptions, unpackInstance } from './send-instance.ts';

export interface ServeOptions
  extends Omit<WorkerOptions, 'openSandbox'>, Pick<EnvironmentOptions, 'sandbox' | 'envDir' | 'mirror' | 'allowSetup'> {
  registries?: UnpackOptions['registries'];
}

/** A worker for every kind of run. With no sandbox, it still answers packs. */
export async function serveQueue(options: ServeOptions): Promise<RunningWorker> {
  const { sandbox, envDir, mirror, env, registries = [] } = options;
  const home = await swarphHome(env);
  const open = (hasImages: boolean): Promise<GradingEnvironment> =>
    openEnvironmentFor({ sandbox, envDir, mirror, env, home }, hasImages);
  await open(false).catch((error: unknown) => {
    if (!(error instanceof SwarphError) || sandbox !== undefined || envDir !== undefined) throw error;
    options.onNote(`This worker can take only \`bench run\` jobs: ${error.message}`);
  });
  return startWorker({
    ...options,
    async openSandbox({ hasImages }) {
      const environment = await open(hasImages);
      return {
        name: environment.sandbox.name,
        handlers: createHandlers(environment, { home, registries, allowSetup: options.allowSetup }),
      };
    },
  });
}

function createHandlers(own: GradingEnvironment, options: UnpackOptions & ConsentOptions): JobHandlers {
  /** Of the environment, a job sets only the time limit and whether the cache is read. */
  async function unpack(data: unknown, context: WorkerContext) {
    const sent = isRecord(data) ? data : refuseJob('it is not an object.');
    const testTimeoutMs = 1000 * testTimeoutSecondsOf({ testTimeoutSeconds: Number(sent.testTimeoutSeconds) });
    const environment: GradingEnvironment = {
      ...own,
      testTimeoutMs,
      cache: sent.cache === true,
      signal: context.signal,
    };
    const instance = await unpackInstance(sent.instance, context, options);
    await getConsent(environment, [instance], options);
    return { sent, environment, instance };
  }

  return {
    async grade(data, context) {
      const { sent, environment, instance } = await unpack(data, context);
      return gradePatch(
        environment,
        instance,
        typeof sent.patch === 'string' ? sent.patch : refuseJob('its patch is not text.'),
      );
    },
    async solve(data, context) {
      const { sent, environment, instance } = await unpack(data, context);
      return doJob(parseSolveJob(sent, instance, context), {
        caller: context.caller,
        findModel: context.findModel,
        configuration: typeof sent.configuration === 'string' ? sent.configuration : undefined,
        environment,
        journal: createJournal(context.earlier, context.keep),
        earlier: context.earlier,
        onStatus: (stage, spend) => context.onStatus({ stage, spend }),
      });
    },
  };
}
