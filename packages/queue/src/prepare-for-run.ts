import { SwarphError, VERSION, isRecord, quote, swarphHome } from '@swarph/base';
import type { Model } from '@swarph/models';
import { describeMissingKeys, openModels } from '@swarph/runs';
import { doCall } from './call-job.ts';
import type { JobHandlers, WorkerOptions } from './jobs.ts';
import { FORMAT_VERSION, type Notice, type Offer } from './protocol.ts';

/** What a worker brings to one run. Only the offer leaves the machine. */
export interface RunSetup {
  models: Model[];
  handlers: JobHandlers;
  offer: Offer;
}

/** A `SwarphError` says why this worker cannot take the run. */
export async function prepareForRun(notice: Notice, options: WorkerOptions): Promise<RunSetup> {
  const { version, swarph, needs, stallMs } = notice;
  // Another release may have other prompts or grading rules, and one report must not mix them.
  if (version !== FORMAT_VERSION || swarph !== VERSION) {
    throw new SwarphError(
      `it has swarph ${VERSION} with queue format ${FORMAT_VERSION}, ` +
        `and the run has ${quote(swarph)} with format ${quote(version)}. Install the same release on both.`,
    );
  }
  if (!isRecord(needs) || !(stallMs >= 1000 && stallMs <= 3_600_000))
    throw new SwarphError("the run's notice is damaged.");

  const models = typeof needs.models === 'string' ? await modelsIn(needs.models, options) : [];
  const sandbox = needs.sandbox
    ? await options.openSandbox({ hasImages: Boolean(needs.sandbox.hasImages) })
    : undefined;
  return {
    models,
    handlers: { call: doCall, ...sandbox?.handlers },
    offer: {
      models: models.map(({ spec, price, program, maxOutputTokens, isUncached, ignoresSystem }) => ({
        spec,
        price,
        program,
        maxOutputTokens,
        isUncached,
        ignoresSystem,
      })),
      sandbox: sandbox?.name ?? null,
    },
  };
}

async function modelsIn(list: string, options: WorkerOptions): Promise<Model[]> {
  const { env, providers } = options;
  const models = await openModels(list.split(','), { env, providers, home: await swarphHome(env) });
  const program = models.find((model) => model.program);
  if (program && !options.allowPrograms) {
    throw new SwarphError(
      `${program.spec.backend} is an agent program, which runs outside the sandbox. Start the worker with --allow-programs.`,
    );
  }
  const lacks = describeMissingKeys(models);
  if (lacks.length > 0) throw new SwarphError(`${lacks.join('; ')}. Set it in the worker's environment.`);
  return models;
}
