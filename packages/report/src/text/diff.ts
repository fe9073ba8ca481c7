import { counted, shorten, withCommas } from '@swarph/base';
import type { Flip, ModelDiff, RunDiff } from '@swarph/bench';
import { markdownList, markdownTable, markdownText } from '../ci/markdown.ts';
import { costText, distanceText, pText } from './figures.ts';
import { grid } from './grid.ts';
import { measureOf, scoreRangeText } from './measures.ts';
import { type Paint, plain } from './terminal.ts';

const MOST_FLIPS = 20;

export function diffText(diff: RunDiff, paint: Paint): string {
  const models = diff.models.map((model) => {
    const colour = model.failures.length > 0 ? 'red' : model.doubts.length > 0 ? 'yellow' : 'green';
    return [
      `${paint('bold', plain(coupleName(model)))}: ${paint(colour, verdictText(model))}`,
      ...[...model.failures, ...describeChange(model, diff)].map(plain),
      ...(model.flips.length > 0 ? [grid(flipRows(model), 'l', paint), ...cutNote(model)] : []),
    ].join('\n');
  });
  return [`${paint('bold', plain(shorten(diff.theme, 80)))}: the second run against the first.`, ...models].join(
    '\n\n',
  );
}

export function diffMarkdown(diff: RunDiff): string {
  const { theme, outcome, errors, warnings, models } = diff;
  const notes = [...errors, ...warnings].map(markdownText);
  return [
    `## ${markdownText(shorten(theme, 80))} against the baseline: ${outcome === 'not-run' ? 'no verdict' : outcome}`,
    ...(notes.length > 0 ? [markdownList(notes)] : []),
    ...models.flatMap((model) => [
      `### ${markdownText(coupleName(model))}: ${verdictText(model)}`,
      markdownList([...model.failures, ...describeChange(model, diff)].map(markdownText)),
      ...(model.flips.length > 0
        ? [
            markdownTable(
              flipRows(model).map((row) => row.map(markdownText)),
              'l',
            ),
            ...cutNote(model),
          ]
        : []),
    ]),
  ].join('\n\n');
}

/** `a`, or `a → b` where each run has one model and their labels differ. */
export function coupleName({
  label_before: before,
  label_after: after,
}: Pick<ModelDiff, 'label_before' | 'label_after'>): string {
  return before === after ? before : `${before} → ${after}`;
}

export function verdictText({ verdict, failures, doubts, flips }: ModelDiff): string {
  if (failures.length === 0 && doubts.length > 0) return 'no verdict';
  if (verdict === 'regression') return failures.length > 0 ? verdict : 'worse, and within the margin';
  if (failures.length > 0) return 'fails';
  if (verdict === 'improvement') return verdict;
  if (verdict === 'unsure') return 'passes, and the size of the change depends on unsure replies';
  return flips.length > 0 ? 'the change could be chance' : 'no change';
}

export function describeChange(model: ModelDiff, diff: RunDiff): string[] {
  const { before, after, difference, interval, p, flips, changes, usage_before: then, usage_after: now } = model;
  const measure = measureOf(diff);
  const decided = flips.filter((flip) => !flip.unsure_before && !flip.unsure_after);
  const worse = decided.filter((flip) => flip.after > flip.before).length;
  const unsure = flips.length - decided.length;
  const hasBoth = (field: keyof typeof then): boolean => then[field] !== null && now[field] !== null;
  return [
    `${scoreRangeText(before, model.unsure_before, measure)} → ${scoreRangeText(after, model.unsure_after, measure)} ` +
      `(${measure.differenceText(difference)}${model.unsure_before + model.unsure_after > 0 ? ' with unsure replies counted wrong' : ''}, ` +
      `95% interval ${measure.differenceIntervalText(interval)}, p ${pText(p)}).`,
    `Of ${counted(model.tasks, 'task')}, ${withCommas(worse)} got worse and ${withCommas(decided.length - worse)} better.` +
      (unsure > 0 ? ` Another ${withCommas(unsure)} changed to or from unsure.` : ''),
    changes.length > 0 && `Changed settings: ${changes.join('; ')}.`,
    hasBoth('cost_usd') && `Cost: ${costText(then.cost_usd)} → ${costText(now.cost_usd)}.`,
    hasBoth('mean_latency_s') &&
      `Mean latency: ${then.mean_latency_s!.toFixed(2)} s → ${now.mean_latency_s!.toFixed(2)} s.`,
  ].filter((line) => line !== false);
}

export function flipText({ before, after, unsure_before, unsure_after }: Flip): string {
  const word = (distance: number): string =>
    distance === 0 ? 'right' : distance === 1 ? 'wrong' : `distance ${distanceText(distance)}`;
  return `${unsure_before ? 'unsure' : word(before)} → ${unsure_after ? 'unsure' : word(after)}`;
}

function flipRows({ flips }: ModelDiff): string[][] {
  const answerText = (answer: string | null): string => shorten(answer ?? '(none)', 30);
  const rows = flips
    .slice(0, MOST_FLIPS)
    .map((flip) => [flip.task_id, flipText(flip), answerText(flip.answer_before), answerText(flip.answer_after)]);
  return [['task', 'change', 'answer before', 'answer after'], ...rows];
}

function cutNote({ flips }: ModelDiff): string[] {
  return flips.length > MOST_FLIPS ? [`and ${withCommas(flips.length - MOST_FLIPS)} more; --json has them all`] : [];
}
