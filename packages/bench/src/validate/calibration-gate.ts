import { SwarphError, counted, dollars, quote } from '@swarph/base';
import { type Calibration, type Pack, estimateMean, itemsOf } from '@swarph/engine';
import { type Backends, type ModelSpec, parseModelList, parseModelSpec } from '@swarph/models';
import { type PackFinding, scoreWords } from '@swarph/packs';
import { isFree, loadRunBackends } from '@swarph/runs';
import { describeGaps } from '../answers/gaps.ts';
import type { GateRuns } from './gate-runs.ts';
import { type ModelAnswers, isAnswered, meanDistancesOf } from '../answers/model-answers.ts';
import { describeUnsure } from '../answers/unsure.ts';
import { type GateResult, judged, notRun } from './gate-result.ts';
import type { ValidateOptions } from './validate-options.ts';

const PATH = ['meta', 'calibration'];

/** Reproduces a declared calibration: live if there is a budget, or if no recorded replies hold its model. */
export async function checkCalibration(
  pack: Pack,
  calibration: Calibration,
  { recorded, runs }: { recorded: readonly ModelAnswers[]; runs: GateRuns },
  options: ValidateOptions,
): Promise<GateResult> {
  const backends = await loadRunBackends(options);
  const spec = specOf(calibration, backends);
  if ('rule' in spec) return judged([spec]);
  const ids = new Set(calibration.task_ids);
  const part = { ...pack, tasks: pack.tasks.filter(({ id }) => ids.has(id)) };

  const answers =
    recorded.find(({ spec: { label } }) => label === calibration.model || label === spec.label) ??
    recorded.find(({ spec: { id } }) => id === spec.id);
  const fromRecorded = (found: ModelAnswers): GateResult => {
    const rows = found.rows.filter(([row]) => row && ids.has(row.task_id));
    return judgeAnswers(part, calibration, { ...found, rows }, { source: 'recorded replies', stops: [] });
  };
  if (answers && (options.offline || options.maxUsd === undefined)) return fromRecorded(answers);
  if (options.offline) return skipped('info', `${spec.label} was not called, as --offline is given.`);

  function unchecked(cause: string): GateResult {
    const message = `The calibration was not checked${answers ? ' live' : ''}: ${cause}`;
    if (!answers) return options.strict ? notRun('calibration', [message]) : skipped('warning', message);
    return judged([...fromRecorded(answers).findings, ...skipped('info', message).findings]);
  }
  const { model, costs } = await runs.estimate(calibration.model, { tasks: part.tasks });
  const { calls, usd } = costs.rows[0]?.estimate ?? { calls: 0, usd: null };
  if (model.missingKey) return unchecked(`${spec.label} needs ${model.missingKey}, which is not set.`);
  const named = options.referenceModels === undefined ? [] : parseModelList(options.referenceModels, backends);
  const isNamed = named.some(({ id, backend }) => id === spec.id && backend === spec.backend);
  if (calls > 0 && !isFree(model) && !isNamed && options.maxUsd === undefined) {
    const cost = usd ? `would cost ${usd.map(dollars).join(' to ')}` : 'have no known price';
    return unchecked(
      `the pack chose ${spec.label}, and its ${counted(calls, 'call')} ${cost}. Give --max-usd to allow them.`,
    );
  }

  const { answerSets, stops } = await runs.ask([calibration.model], { tasks: part.tasks });
  const [live] = answerSets as [ModelAnswers];
  // A local server needs no key, so its silence is the only sign that this machine is not set up for it.
  if (model.isLocal && !options.signal?.aborted && !live.rows.flat().some(isAnswered))
    return unchecked(describeGaps(answerSets, stops)[0]!);
  return judgeAnswers(part, calibration, live, { source: 'live', stops });
}

/** The pack chose the model, so it may not start an agent program on this machine. */
function specOf({ model }: Calibration, backends: Backends): ModelSpec | PackFinding {
  try {
    return parseModelSpec(model, backends);
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    const message = `A calibration must name one model on an API backend, and ${quote(model)} does not: ${error.message}`;
    return { rule: 'calibration/model', severity: 'error', message, path: [...PATH, 'model'] };
  }
}

function skipped(severity: 'info' | 'warning', message: string): GateResult {
  return { status: 'skipped', findings: [{ rule: 'calibration/skipped', severity, message, path: PATH }] };
}

function judgeAnswers(
  { tasks }: Pack,
  { expected_mean_distance_max: most }: Calibration,
  answers: ModelAnswers,
  { source, stops }: { source: string; stops: string[] },
): GateResult {
  const gaps = describeGaps([answers], stops);
  if (gaps.length > 0 || tasks.length === 0) return notRun('calibration', gaps);
  const items = itemsOf(tasks);
  const { distances, distancesIfRight } = meanDistancesOf(answers);
  const [mean, meanIfRight] = [estimateMean(items, distances).mean, estimateMean(items, distancesIfRight).mean];
  const upTo = meanIfRight < mean ? `, or ${scoreWords(tasks, meanIfRight)} if its unsure replies are right,` : '';
  const result = `${answers.spec.label} (${source}) has ${scoreWords(tasks, mean)}${upTo} on ${counted(tasks.length, 'task')}`;
  if (mean > most && meanIfRight <= most) {
    const doubt = `${result}. The declared bound, ${scoreWords(tasks, most)}, lies between the two.`;
    return notRun('calibration', [[doubt, ...describeUnsure([answers])].join(' ')]);
  }
  if (mean <= most) {
    return judged([
      {
        rule: 'calibration/reproduced',
        severity: 'info',
        message: `${result}, which meets the declared bound, ${scoreWords(tasks, most)}.`,
        path: PATH,
      },
    ]);
  }
  const advice =
    'Check that "system" and the prompts are those that you calibrated with, or declare what the model really does.';
  return judged([
    {
      rule: 'calibration/missed',
      severity: 'error',
      message: `${result}, which misses the declared bound, ${scoreWords(tasks, most)}.`,
      advice,
      path: PATH,
    },
  ]);
}
