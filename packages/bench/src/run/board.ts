import { type OptionsOf, groupBy, hashOf, numberIn, sum, sumIfKnown, z } from '@swarph/base';
import {
  type ClassedItem,
  type Comparison,
  FLAT_WITHIN,
  type Item,
  MOST_UNSURE_SHARE,
  type Pack,
  type Pair,
  type SequentialComparison,
  compareModels,
  criticalZ,
  estimateMean,
  hasPartialCredit,
  itemsOf,
  meanOf,
  planLooks,
  ranksOf,
  roundTo4,
  spanOf,
  summarize,
} from '@swarph/engine';
import { type Baseline, beatsBaseline, trivialBaselines } from '@swarph/packs';
import {
  type Counting,
  type DetailRow,
  IF_RIGHT,
  IF_WRONG,
  type ModelAnswers,
  distancesOf,
  isAnswered,
  isComplete,
  isUnsure,
  meanDistancesOf,
} from '../answers/model-answers.ts';
import { unsureShareIn } from '../answers/unsure.ts';
import { compareSoFar } from '../answers/until-decided.ts';
import { breakdownsOf } from './breakdowns.ts';
import { describeChoice, findGoodEnough } from './good-enough.ts';
import type { Board, BoardRow } from './run-report.ts';

type Scores = Pick<BoardRow, 'accuracy' | 'unsure' | 'accuracy_interval' | 'mean_distance' | 'interval' | 'per_class'>;
type CallFacts = Omit<BoardRow, keyof Scores | 'rank' | 'beats_baseline'>;

export const boardOptions = {
  /** Asks the tasks in a seeded random order, drops beaten models, and stops when one is left or is within `margin`. */
  untilDecided: z.boolean(),
  /** Names the cheapest model that is shown to be no further than this behind the best: 0.02 is 2 points. */
  margin: numberIn('--margin', { least: 0, most: 1 }),
};

export type BoardOptions = OptionsOf<typeof boardOptions>;

export function buildBoard(
  pack: Pack,
  answerSets: readonly ModelAnswers[],
  { untilDecided, margin }: BoardOptions = {},
): Board {
  const items = itemsOf(pack.tasks);
  markUnits(items, answerSets);
  const [baseline] = trivialBaselines(pack);
  const looks = untilDecided ? planLooks(items) : undefined;
  const standings = answerSets.map((answers) => {
    const looksLeft = looks ? countLooksLeft(pack, answers, looks) : 0;
    const isRanked = isComplete(answers) && items.length > 0;
    const means = isRanked && looksLeft === 0 ? meanDistancesOf(answers) : undefined;
    const beats = means && baseline ? beatsBaseline(items, means.distances, baseline) : null;
    const scores = scoresOf(items, answers, looks && criticalZ(looks.length - looksLeft, looks.length));
    // A model that was dropped sooner ranks lower, whatever it scored on its few tasks.
    const order = isRanked && scores.mean_distance !== null ? 2 * looksLeft + scores.mean_distance : null;
    return { answers, means, order, row: { ...callFactsOf(answers, pack), ...scores, beats_baseline: beats } };
  });
  const ranks = ranksOf(standings.map(({ order }) => order));
  const ranked = standings
    .map((standing, index) => ({ ...standing, row: { rank: ranks[index] ?? null, ...standing.row } }))
    .sort((a, b) => byRank(a.row, b.row));
  const board = ranked.map(({ row }) => row);
  const whole = ranked.flatMap(({ means }) => means ?? []);
  const sequential =
    looks &&
    compareSoFar(
      pack.tasks,
      ranked.map(({ answers }) => answers),
      looks,
      margin,
    );
  const goodEnough = sequential
    ? describeChoice(sequential.choice, board, margin)
    : margin !== undefined && whole.length > 0 && findGoodEnough(items, whole, board, margin);
  return {
    board,
    ...(sequential ? summarizePairs(sequential.pairs, board) : compareModels(items, whole)),
    baseline: baseline ? withoutDistances(baseline) : null,
    partial_credit: hasPartialCredit(pack.tasks),
    ...(sequential && { stopping: describeStopping(answerSets, sequential) }),
    ...(goodEnough && { good_enough: goodEnough }),
    detail: Object.fromEntries(answerSets.map(({ spec, rows }) => [spec.label, rows.flat()])),
  };
}

/** `diff` has the rows and not the prompts, so it could not find the units itself. */
function markUnits(items: readonly Item[], answerSets: readonly ModelAnswers[]): void {
  for (const [index, { group }] of items.entries()) {
    if (group === undefined) continue;
    for (const { rows } of answerSets) for (const row of rows[index]!) row.unit = group;
  }
}

function countLooksLeft({ tasks }: Pack, { rows }: ModelAnswers, looks: readonly Item[][]): number {
  const asked = new Set(tasks.filter((_, index) => rows[index]!.length > 0).map(({ id }) => id));
  return looks.filter(([first]) => !asked.has(first!.id)).length;
}

function describeStopping(
  answerSets: readonly ModelAnswers[],
  { isDecided, itemsNeeded }: SequentialComparison,
): Board['stopping'] {
  const asked = answerSets.map(({ rows }) => rows.filter(({ length }) => length > 0));
  return {
    // A model with a gap was not beaten, and may be the best.
    decided: isDecided && answerSets.every(isComplete),
    tasks_needed: itemsNeeded,
    tasks_asked: Math.max(...asked.map(({ length }) => length)),
    calls: asked.flat(2).length,
    calls_in_full: sum(answerSets.map(({ rows }, index) => rows.length * (asked[index]![0]?.length ?? 0))),
  };
}

/** The test of the whole field allows for no stopping, so the verdict rests on the pairs, which do. */
function summarizePairs(pairs: Pair[], board: readonly BoardRow[]): Comparison {
  if (pairs.length === 0) return { pairs, discrimination: null };
  const mayHideGap = board.some(({ unsure }) => (unsure ?? 0) > MOST_UNSURE_SHARE);
  const isFlat = !mayHideGap && pairs.every(({ interval }) => interval.every((end) => Math.abs(end) <= FLAT_WITHIN));
  const verdict = pairs.some(({ significant }) => significant) ? 'separates' : isFlat ? 'flat' : 'inconclusive';
  const spread = pairs.reduce((most, { difference }) => Math.max(most, Math.abs(difference)), 0);
  const p = pairs.reduce((least, pair) => Math.min(least, pair.p), 1);
  const unsure = verdict === 'inconclusive' && (mayHideGap || pairs.some((pair) => pair.unsure));
  return { pairs, discrimination: { verdict, p, spread, tasks_needed: null, ...(unsure && { unsure }) } };
}

function withoutDistances({ strategy, description, accuracy, mean_distance }: Baseline): Board['baseline'] {
  return { strategy, description, accuracy, mean_distance };
}

/** The means count unsure replies as wrong. The intervals reach as far as either counting takes them. */
function scoresOf(items: readonly ClassedItem[], answers: ModelAnswers, z: number | undefined): Scores {
  const ifWrong = scoresAsCounted(items, answers, IF_WRONG, z);
  const unsureRows = answers.rows.flat().filter(isUnsure);
  if (unsureRows.length === 0) return { ...ifWrong, unsure: ifWrong.accuracy === null ? null : 0 };
  const ifRight = scoresAsCounted(items, answers, IF_RIGHT, z);
  for (const [name, { length }] of groupBy(unsureRows, ({ cls }) => cls)) ifWrong.per_class[name]!.unsure = length;
  return {
    ...ifWrong,
    unsure: roundTo4(unsureShareIn(answers.rows)),
    accuracy_interval: spanOf(ifWrong.accuracy_interval!, ifRight.accuracy_interval!),
    interval: spanOf(ifWrong.interval!, ifRight.interval!),
  };
}

function scoresAsCounted(
  items: readonly ClassedItem[],
  { rows }: ModelAnswers,
  counting: Counting,
  z: number | undefined,
): Omit<Scores, 'unsure'> {
  const summary = summarize(
    items,
    rows.map((repeats) => distancesOf(repeats, counting)),
    z,
  );
  if (summary.mean_distance === null) return { accuracy: null, accuracy_interval: null, ...summary };
  const verdicts = rows.map((repeats) =>
    repeats.filter(isAnswered).map(({ correct }) => Number(correct ?? counting === IF_RIGHT)),
  );
  const { mean, interval } = estimateMean(
    items.filter((_, index) => verdicts[index]!.length > 0),
    verdicts.filter(({ length }) => length > 0).map(meanOf),
    z,
  );
  return { accuracy: mean, accuracy_interval: interval, ...summary };
}

function callFactsOf({ spec, settings, system, template, answeredBy, rows }: ModelAnswers, pack: Pack): CallFacts {
  const calls = rows.flat();
  const replies = calls.filter(isAnswered);
  const count = (holds: (row: DetailRow) => unknown): number => replies.filter(holds).length;
  const total = (valueOf: (row: DetailRow) => number | null): number | null =>
    replies.length > 0 ? sumIfKnown(replies.map(valueOf)) : null;
  const latencies = replies.flatMap(({ latency_s }) => latency_s ?? []);
  const cost = total(({ cost_usd }) => cost_usd);
  return {
    label: spec.label,
    model_id: spec.id,
    backend: spec.backend,
    answered_by: answeredBy,
    settings,
    system_hash: hashOf(system ?? pack.system ?? ''),
    template_hash: template && hashOf(template),
    ran: rows.filter((repeats) => repeats.length > 0 && repeats.every(isAnswered)).length,
    tasks_total: rows.length,
    complete: replies.length === calls.length,
    format_kept: replies.length > 0 ? roundTo4(count(({ format_kept }) => format_kept) / replies.length) : null,
    errors: calls.length - replies.length,
    parse_fail: count(({ parse_ok }) => !parse_ok),
    truncated: count(({ truncated }) => truncated),
    total_tokens: total((row) => sumIfKnown([row.tokens_in, row.tokens_thought ?? 0, row.tokens_out])),
    cost_usd: cost === null ? null : Number(cost.toPrecision(10)),
    mean_latency_s: latencies.length > 0 ? Number((sum(latencies) / latencies.length).toFixed(3)) : null,
    estimated: replies.some(({ estimated }) => estimated),
    ...breakdownsOf(pack.tasks, rows),
  };
}

/** Of models that tie, the cheaper is listed first. Those with no rank come last, in the order given. */
function byRank(a: BoardRow, b: BoardRow): number {
  if (a.rank === null || b.rank === null) return Number(a.rank === null) - Number(b.rank === null);
  const costOf = ({ cost_usd }: BoardRow): number => cost_usd ?? Number.MAX_VALUE;
  return a.rank - b.rank || costOf(a) - costOf(b);
}
