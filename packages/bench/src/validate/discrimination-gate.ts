import { SwarphError } from '@swarph/base';
import { type Discrimination, type Pack, compareModels, itemsOf } from '@swarph/engine';

import { type PackFinding, replyFindings } from '@swarph/packs';
import type { CollectedAnswers } from '../answers/collect-answers.ts';
import { describeGaps } from '../answers/gaps.ts';
import { describeMostlyUnsure, describeUnsure } from '../answers/unsure.ts';
import { listModels } from '../run/variants.ts';
import type { GateRuns } from './gate-runs.ts';
import { type ModelAnswers, isUnsure, meanDistancesOf, scoredModelOf } from '../answers/model-answers.ts';
import { type GateResult, judged, notRun } from './gate-result.ts';
import type { ValidateOptions } from './validate-options.ts';

export interface DiscriminationResult extends GateResult {
  verdict?: Discrimination | null;
}

const NEEDS_TWO = 'It takes at least two models to tell any apart.';

export async function discriminationOfLive(pack: Pack, list: string, runs: GateRuns): Promise<DiscriminationResult> {
  const models = listModels(list);
  if (models.length < 2) throw new SwarphError(`--reference-models names one model. ${NEEDS_TWO}`);
  const { answerSets, stops, warnings } = await runs.ask(models);
  return judgeAnswers(pack, answerSets, describeGaps(answerSets, stops), warnings);
}

export function discriminationOfRecorded(
  pack: Pack,
  recorded: CollectedAnswers & { warnings: string[] },
  { strict, offline }: ValidateOptions,
): DiscriminationResult {
  const result = judgeAnswers(
    pack,
    recorded.answerSets,
    describeGaps(recorded.answerSets, recorded.stops),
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
  const mostlyUnsure = describeMostlyUnsure(answerSets);
  if (mostlyUnsure.length > 0) return notRun('discrimination', mostlyUnsure);
  const comparison = compareModels(itemsOf(pack.tasks), answerSets.map(meanDistancesOf));
  const findings = [
    ...replyFindings(pack, answerSets.map(scoredModelOf), comparison),
    ...unsureFindings(pack, answerSets),
    ...notes.map((message): PackFinding => ({ rule: 'discrimination/replies', severity: 'info', message, path: [] })),
  ];
  return { ...judged(findings), verdict: comparison.discrimination };
}

function unsureFindings({ tasks }: Pack, answerSets: readonly ModelAnswers[]): PackFinding[] {
  const unsure = tasks.filter((_, index) => answerSets.some(({ rows }) => rows[index]!.some(isUnsure)));
  if (unsure.length === 0) return [];
  const message = describeUnsure(answerSets).join(' ');
  return [{ rule: 'discrimination/unsure', severity: 'info', task_ids: unsure.map(({ id }) => id), message, path: [] }];
}
