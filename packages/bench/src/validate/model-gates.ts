import { SwarphError } from '@swarph/base';
import type { Pack } from '@swarph/engine';
import type { Gate } from '@swarph/packs';
import { type RecordedAnswers, readRecorded } from '../answers/recorded.ts';
import { checkCalibration } from './calibration-gate.ts';
import { type DiscriminationResult, discriminationOfLive, discriminationOfRecorded } from './discrimination-gate.ts';
import { type GateResult, type ValidateOptions, notRun } from './validation.ts';

/** A gate that is absent had nothing to work on. */
export interface ModelGates {
  discrimination?: DiscriminationResult;
  calibration?: GateResult;
}

export async function runModelGates(
  pack: Pack,
  repliesFile: string | undefined,
  options: ValidateOptions,
): Promise<ModelGates> {
  const { referenceModels, offline } = options;
  const declared = pack.meta?.calibration;
  let recorded: RecordedAnswers | undefined;
  try {
    recorded = repliesFile === undefined ? undefined : readRecorded(repliesFile, pack);
  } catch (error) {
    return {
      discrimination: couldNotRun('discrimination', error),
      calibration: declared && { status: 'not-run', findings: [] },
    };
  }

  const gates: ModelGates = {};
  if (recorded) gates.discrimination = discriminationOfRecorded(pack, recorded, options);
  else if (referenceModels !== undefined && !offline) {
    const live = discriminationOfLive(pack, referenceModels, options);
    gates.discrimination = await live.catch((error: unknown) => couldNotRun('discrimination', error));
  }
  if (declared) {
    const checked = checkCalibration(pack, declared, recorded?.sheets ?? [], options);
    gates.calibration = await checked.catch((error: unknown) => couldNotRun('calibration', error));
  }
  return gates;
}

function couldNotRun(gate: Gate, error: unknown): GateResult {
  if (error instanceof SwarphError) return notRun(gate, [error.message]);
  throw error;
}
