import { SwarphError } from '@swarph/base';
import type { Pack } from '@swarph/engine';
import type { Gate } from '@swarph/packs';
import type { ModelAnswers } from '../answers/model-answers.ts';
import { checkCalibration } from './calibration-gate.ts';
import { type DiscriminationResult, discriminationOfLive, discriminationOfRecorded } from './discrimination-gate.ts';
import { openGateRuns } from './gate-runs.ts';
import { askRecordedAgain } from './recheck-replies.ts';
import { type GateResult, judged, notRun } from './gate-result.ts';
import type { ValidateOptions } from './validate-options.ts';

/** A gate that is absent had nothing to work on. */
export interface ModelGates {
  discrimination?: DiscriminationResult;
  calibration?: GateResult;
  usd: number | null;
}

export async function runModelGates(
  pack: Pack,
  replies: ValidateOptions['replies'],
  options: ValidateOptions,
  packFile?: string,
): Promise<ModelGates> {
  const { referenceModels, offline, maxUsd } = options;
  const declared = pack.meta?.calibration;
  const runs = openGateRuns(pack, options);
  let recorded: ModelAnswers[] | undefined;

  async function checkDiscrimination(): Promise<DiscriminationResult | undefined> {
    if (replies === undefined)
      return referenceModels === undefined || offline ? undefined : discriminationOfLive(pack, referenceModels, runs);
    const answers = await runs.ask([], { replies, packFile });
    recorded = answers.answerSets;
    const result = discriminationOfRecorded(pack, answers, options);
    if (maxUsd === undefined || offline || result.status === 'not-run') return result;
    const rechecked = judged([...result.findings, ...(await askRecordedAgain(pack, recorded, runs, options))]);
    return {
      ...result,
      ...rechecked,
      status: rechecked.status === 'fail' || result.status !== 'skipped' ? rechecked.status : 'skipped',
    };
  }

  const discrimination = await checkDiscrimination().catch(couldNotRun('discrimination'));
  const isUnread = replies !== undefined && !recorded;
  const calibration: GateResult | undefined =
    declared &&
    (isUnread
      ? { status: 'not-run', findings: [] }
      : await checkCalibration(pack, declared, { recorded: recorded ?? [], runs }, options).catch(
          couldNotRun('calibration'),
        ));
  return { discrimination, calibration, usd: runs.spentUsd() };
}

function couldNotRun(gate: Gate): (error: unknown) => GateResult {
  return (error) => {
    if (error instanceof SwarphError) return notRun(gate, [error.message]);
    throw error;
  };
}
