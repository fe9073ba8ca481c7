import { SwarphError, counted, listSome, quote } from '@swarph/base';
import { type Discrimination, type Pack, compareModels, itemsOf } from '@swarph/engine';

import { type PackFinding, replyFindings } from '@swarph/packs';
import type { CollectedAnswers } from '../answers/collect-answers.ts';
import { describeGaps } from '../answers/gaps.ts';
import { listModels } from '../run/variants.ts';
import type { GateRuns } from './gate-runs.ts';
import { type ModelAnswers, judgedPartOf, meanDistancesOf, scoredModelOf } from '../answers/model-answers.ts';
import { type GateResult, type ValidateOptions, judged, notRun } from './validation.ts';

export interface DiscriminationResult extends GateResult {
  verdict?: Discrimination | null;
}

const NEEDS_TWO = 'It takes at least two models to tell any apart.';

export async function discriminationOfLive(pack: Pack, list: string, runs: GateRuns): Promise<DiscriminationResult> {
  const models = listModels(list);
  if (models.length < 2) throw new SwarphError(`--reference-models names one model. ${NEEDS_TWO}`);
  const { answerSets, stops, warnings } = await runs.ask(models);
  return judgeAnswers(pack, answerSets, describeGaps(answerSets, stops, pack.tasks), warnings);
}

export function discriminationOfRecorded(
  pack: Pack,
  recorded: CollectedAnswers & { warnings: string[] },
  { strict, offline }: ValidateOptions,
): DiscriminationResult {
  const result = judgeAnswers(
    pack,
    recorded.answerSets,
    describeGaps(recorded.answerSets, recorded.stops, pack.tasks),
    recorded.warnings,
  );
  if (result.verdict !== null) return result;
  // One model's replies are enough for a calibration, so they are no mistake.
  const message = `The recorded replies are of one model. ${NEEDS_TWO}`;
  if (strict && !offline) return notRun('discrimination', [message]);
  const skipped: PackFinding = { rule: 'discrimination/skipped', severity: 'warning', message, path: [] };
  return { status: 'skipped', findings: [skipped, ...result.findings] };
}

function judgeAnswers(
  pack: Pack,
  answerSets: readonly ModelAnswers[],
  gaps: string[],
  notes: string[],
): DiscriminationResult {
  if (gaps.length > 0) return notRun('discrimination', gaps);
  const { tasks, answerSets: judgedSets, unjudged } = judgedPartOf(pack.tasks, answerSets);
  const comparison = compareModels(itemsOf(tasks), judgedSets.map(meanDistancesOf));
  const ofJudged = replyFindings({ ...pack, tasks }, judgedSets.map(scoredModelOf), comparison);
  const findings = [
    ...placedInWhole(pack, ofJudged),
    ...unjudgedFindings(unjudged),
    ...notes.map((message): PackFinding => ({ rule: 'discrimination/replies', severity: 'info', message, path: [] })),
  ];
  return { ...judged(findings), verdict: comparison.discrimination };
}

/** A finding's path counts the judged tasks alone, and must lead into the whole pack. */
function placedInWhole({ tasks }: Pack, findings: readonly PackFinding[]): PackFinding[] {
  const indexes = new Map(tasks.map(({ id }, index) => [id, index]));
  return findings.map((finding) => {
    const index = finding.task_id === undefined ? undefined : indexes.get(finding.task_id);
    return index === undefined ? finding : { ...finding, path: finding.path.with(1, index) };
  });
}

function unjudgedFindings(ids: string[]): PackFinding[] {
  if (ids.length === 0) return [];
  return [
    {
      rule: 'discrimination/unjudged',
      severity: 'info',
      task_ids: ids,
      message: `Left out for every model, as rules cannot judge some reply: ${counted(ids.length, 'task')} (${listSome(ids.map((id) => quote(id)))}).`,
      advice: 'Name a model to decide them with --judge MODEL.',
      path: [],
    },
  ];
}
