// The board of an audit. Unlike in a run, the models may have been asked different tasks.
import { type Pack, roundTo4 } from '@swarph/engine';
import type { LoggedDataset } from '@swarph/import';
import { type ModelAnswers, isUnsure } from '../answers/model-answers.ts';
import type { Audit } from '../run/audit-report.ts';
import { type BoardOptions, buildBoard } from '../run/board.ts';
import type { Board, BoardRow } from '../run/run-report.ts';

const NO_FIGURES = { accuracy: null, unsure: null, accuracy_interval: null, mean_distance: null, interval: null };

/** Some models, on tasks that each of them was asked. */
export interface Comparable {
  pack: Pack;
  answerSets: ModelAnswers[];
}

export function countAsked({ rows }: ModelAnswers): number {
  return rows.filter(({ length }) => length > 0).length;
}

export function hasVerdicts({ rows }: ModelAnswers): boolean {
  return !rows.flat().every(isUnsure);
}

/** What a guess would score is unknown without keys, and under a scorer that our engine does not follow. */
function canScoreGuesses({ keyless, samples }: LoggedDataset): boolean {
  return keyless.size === 0 && samples.every(({ isFollowed }) => isFollowed);
}

/** A short trial run must not narrow the comparison of the full ones, so it takes half of the tasks to be compared. */
export function findComparable({ pack, runs }: LoggedDataset, answerSets: readonly ModelAnswers[]): Comparable {
  const finished = answerSets.filter((answers) => !runs.get(answers.spec.label)!.isUnfinished && hasVerdicts(answers));
  const half = Math.max(0, ...finished.map(countAsked)) / 2;
  const comparable = onSharedTasks(
    pack,
    finished.filter((answers) => countAsked(answers) >= half),
  );
  return comparable.pack.tasks.length >= half ? comparable : { pack, answerSets: [] };
}

function onSharedTasks(pack: Pack, answerSets: readonly ModelAnswers[]): Comparable {
  const isShared = pack.tasks.map((_, index) => answerSets.every(({ rows }) => rows[index]!.length > 0));
  return {
    pack: { ...pack, tasks: pack.tasks.filter((_, index) => isShared[index]) },
    answerSets: answerSets.map((answers) => ({ ...answers, rows: answers.rows.filter((_, index) => isShared[index]) })),
  };
}

/** Each model's figures cover all of its own tasks. Ranks and pairs rest on the tasks that the models share. */
export function buildAuditBoard(
  dataset: LoggedDataset,
  answerSets: readonly ModelAnswers[],
  { margin }: BoardOptions = {},
): Board {
  const hasFractions = answerSets.some(({ rows }) => rows.flat().some(({ distance }) => (distance ?? 0) % 1 !== 0));
  const pack = hasFractions ? withPartialCredit(dataset.pack) : dataset.pack;
  const comparable = findComparable({ ...dataset, pack }, answerSets);
  const compared = buildBoard(comparable.pack, comparable.answerSets, { margin });
  const isNarrowed = comparable.pack.tasks.length < pack.tasks.length;
  const hasBaseline = canScoreGuesses(dataset) && !hasFractions && !isNarrowed;

  function rowOf(answers: ModelAnswers): BoardRow {
    const { label } = answers.spec;
    const { isUnfinished, tasksPlanned } = dataset.runs.get(label)!;
    const standing = compared.board.find((row) => row.label === label);
    const own = onSharedTasks(pack, [answers]);
    const row = standing && !isNarrowed ? standing : buildBoard(own.pack, own.answerSets).board[0]!;
    return {
      ...row,
      ...(hasFractions && meanScoreOf(row)),
      ...(!hasVerdicts(answers) && NO_FIGURES),
      ...(isUnfinished && { complete: false, tasks_total: Math.max(tasksPlanned ?? pack.tasks.length, row.ran) }),
      rank: standing?.rank ?? null,
      beats_baseline: hasBaseline && standing ? standing.beats_baseline : null,
      // These prompts never asked for our format.
      format_kept: null,
    };
  }

  const placeOf = ({ rank }: BoardRow): number => rank ?? answerSets.length + 1;
  return {
    ...compared,
    board: answerSets.map(rowOf).sort((a, b) => placeOf(a) - placeOf(b)),
    // Models that are alike on a part of the tasks may differ on the rest.
    discrimination:
      isNarrowed && compared.discrimination?.verdict === 'flat'
        ? { ...compared.discrimination, verdict: 'inconclusive' }
        : compared.discrimination,
    baseline: hasBaseline ? compared.baseline : null,
    detail: Object.fromEntries(answerSets.map(({ spec, rows }) => [spec.label, rows.flat()])),
  };
}

function withPartialCredit(pack: Pack): Pack {
  return { ...pack, tasks: pack.tasks.map((task) => ({ ...task, scoring: { partial_credit: true } })) };
}

/** The harnesses count partial credit in what they call accuracy. */
function meanScoreOf({ mean_distance, interval }: BoardRow): Partial<BoardRow> {
  if (mean_distance === null || interval === null) return {};
  const [low, high] = interval;
  return { accuracy: roundTo4(1 - mean_distance), accuracy_interval: [roundTo4(1 - high), roundTo4(1 - low)] };
}

export function findRankingChanges(theirs: Board, ours: Board): Audit['ranking_changes'] {
  const ourRanks = new Map(ours.board.map(({ label, rank }) => [label, rank]));
  const ranked = theirs.board.flatMap(({ label, rank }) => {
    const ourRank = ourRanks.get(label) ?? null;
    return rank === null || ourRank === null ? [] : [{ label, rank, ourRank }];
  });
  return ranked.flatMap((a, index) =>
    ranked
      .slice(index + 1)
      .filter((b) => Math.sign(a.rank - b.rank) !== Math.sign(a.ourRank - b.ourRank))
      .map((b) => ({ a: a.label, b: b.label })),
  );
}
