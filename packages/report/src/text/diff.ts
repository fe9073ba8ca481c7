import { counted, listSome, refinedShare, shorten, withCommas } from '@swarph/base';
import type { Flip, ModelDiff, RunDiff } from '@swarph/bench';
import {
  type Blocks,
  type Span,
  type Tone,
  list,
  notice,
  pageOnly,
  paragraph,
  section,
  table,
  title,
  toned,
} from '../blocks/blocks.ts';
import { toMarkdown } from '../blocks/to-markdown.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import { costText, distanceText, pText } from './figures.ts';
import { measureOf, scoreRangeText } from './measures.ts';
import type { Paint } from './terminal.ts';

const MOST_FLIPS = 20;
const MOST_IDS = 5;

const LEFT_OUT_WORDS: Record<keyof ModelDiff['left_out'], string> = {
  edited: 'whose key or scoring was edited',
  only_before: 'asked only in the first run',
  only_after: 'asked only in the second run',
};

export function diffText(diff: RunDiff, paint: Paint): string {
  const heading = title(shorten(diff.theme, 80), 'the second run against the first.');
  return toTerminal([heading, diff.models.map((model) => describeModelDiff(model, diff))], paint);
}

export function diffMarkdown(diff: RunDiff): string {
  const { theme, outcome, models } = diff;
  return toMarkdown([
    title(`${shorten(theme, 80)} against the baseline: ${outcome === 'not-run' ? 'no verdict' : outcome}`),
    describeDiffProblems(diff),
    models.map((model) => describeModelDiff(model, diff)),
  ]);
}

/** A command prints these on its standard error, beside the report. */
export function describeDiffProblems({ errors, warnings }: RunDiff): Blocks {
  return [notice('bad', 'No verdict', errors), notice('warn', 'Warnings', warnings)];
}

interface PageLinks {
  id: string;
  hrefOf(flip: Flip, index: number): string;
}

export function describeModelDiff(model: ModelDiff, diff: RunDiff, links?: PageLinks): Blocks {
  const answerText = (answer: string | null): string => shorten(answer ?? '(none)', 30);
  return section(
    { title: coupleName(model), lead: verdictOf(model), id: links?.id },
    list([...model.failures, ...changeLines(model, diff)]),
    describeLeftOut(model),
    table({
      name: `Tasks that changed for ${coupleName(model)}`,
      header: ['task', 'change', 'answer before', 'answer after'],
      rows: model.flips.map((flip, index) => [
        { text: flip.task_id, href: links?.hrefOf(flip, index) },
        describeFlip(flip),
        answerText(flip.answer_before),
        answerText(flip.answer_after),
      ]),
      align: 'l',
      limit: { most: MOST_FLIPS },
    }),
  );
}

/** `a`, or `a → b` where each run has one model and their labels differ. */
export function coupleName({
  label_before: before,
  label_after: after,
}: Pick<ModelDiff, 'label_before' | 'label_after'>): string {
  return before === after ? before : `${before} → ${after}`;
}

function verdictOf({ verdict, failures, doubts, flips }: ModelDiff): Span {
  if (failures.length > 0) return toned('bad', verdict === 'regression' ? verdict : 'fails');
  if (doubts.length > 0) return toned('warn', 'no verdict');
  if (verdict === 'regression') return toned('neutral', 'worse, and within the margin');
  if (verdict === 'improvement') return toned('good', verdict);
  if (verdict === 'unsure') return toned('neutral', 'passes, and the size of the change depends on unsure replies');
  return toned('neutral', flips.length > 0 ? 'the change could be chance' : 'no change');
}

function changeLines(model: ModelDiff, diff: RunDiff): string[] {
  const { interval, p, flips, changes, usage_before: then, usage_after: now } = model;
  const measure = measureOf(diff);
  const exact = (share: number): number => refinedShare(share, model.tasks);
  const before = scoreRangeText(exact(model.before), exact(model.unsure_before), measure);
  const after = scoreRangeText(exact(model.after), exact(model.unsure_after), measure);
  const counting = model.unsure_before + model.unsure_after > 0 ? ' with unsure replies counted wrong' : '';
  const decided = flips.filter((flip) => !flip.unsure_before && !flip.unsure_after);
  const worse = decided.filter((flip) => flip.after > flip.before).length;
  const unsure = flips.length - decided.length;
  const hasBoth = (field: keyof typeof then): boolean => then[field] !== null && now[field] !== null;
  return [
    `${before} → ${after} (${measure.differenceText(exact(model.difference))}${counting}, ` +
      `95% interval ${measure.differenceIntervalText(interval)}, p ${pText(p)}).`,
    `Of ${counted(model.tasks, 'task')}, ${withCommas(worse)} got worse and ${withCommas(decided.length - worse)} better.` +
      (unsure > 0 ? ` Another ${withCommas(unsure)} changed to or from unsure.` : ''),
    changes.length > 0 && `Changed settings: ${changes.join('; ')}.`,
    hasBoth('cost_usd') &&
      `Cost of asking each of those tasks once: ${costText(then.cost_usd)} → ${costText(now.cost_usd)}.`,
    hasBoth('mean_latency_s') &&
      `Mean latency: ${then.mean_latency_s!.toFixed(2)} s → ${now.mean_latency_s!.toFixed(2)} s.`,
  ].filter((line) => line !== false);
}

function describeLeftOut({ left_out: leftOut }: ModelDiff): Blocks {
  return Object.entries(LEFT_OUT_WORDS).map(([reason, words]) => {
    const ids = leftOut[reason as keyof typeof leftOut];
    return [
      ids.length > 0 && paragraph(`Left out: ${counted(ids.length, 'task')} ${words} (${listSome(ids, MOST_IDS)}).`),
      ids.length > MOST_IDS &&
        pageOnly(section({ title: 'All of them', display: 'closed' }, paragraph(ids.join(', ')))),
    ];
  });
}

export function describeFlip({ before, after, unsure_before, unsure_after }: Flip): Span {
  const word = (distance: number): string =>
    distance === 0 ? 'right' : distance === 1 ? 'wrong' : `distance ${distanceText(distance)}`;
  const tone: Tone = unsure_before || unsure_after ? 'neutral' : after > before ? 'bad' : 'good';
  return toned(tone, `${unsure_before ? 'unsure' : word(before)} → ${unsure_after ? 'unsure' : word(after)}`);
}
