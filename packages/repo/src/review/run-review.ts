import { join } from 'node:path';
import { describeCause, orWarn } from '@swarph/runs';
import { SwarphError, listSome, writeFileAtomically } from '@swarph/base';
import { findRepository, forkPoint, hasUncommittedWork } from '../local-repository.ts';
import { type FixReport, type ReviewReport, isUnchecked, saveReport } from '../reports.ts';
import { type RepositoryContext, type RepositoryOptions, noteOutcome, withRepositoryRun } from '../context.ts';
import { type Assessment, assess } from './assess.ts';
import { fixFindings } from './fix.ts';
import { withStateStore } from './state-store.ts';
import type { ReviewContext } from './review-context.ts';

const UNVERIFIED =
  'there is no verdict, as nothing was built, tested or read. Give --verify with your test command, or --model to have a model read the change.';

export interface ReviewOptions extends RepositoryOptions {
  /** Reviews the commits since HEAD left this ref, in place of the uncommitted work. */
  base?: string;
  /** Reviews every file, by area. */
  max?: boolean;
  fix?: boolean;
}

/** The gates and the critic, as a merge gate. Without `fix`, nothing in the repository is written to. */
export async function runReview(options: ReviewOptions): Promise<ReviewReport> {
  if (options.fix && (options.model === undefined || options.verify === undefined)) {
    throw new SwarphError('--fix needs --model to make the repairs, and --verify to check them.');
  }
  const repository = await findRepository(options.path, options.env);
  const plan = {
    kind: 'review',
    subject: repository.root,
    models: options.model === undefined ? [] : [options.model],
  } as const;
  return withRepositoryRun(repository, plan, options, (context) => reviewChange(context, options));
}

async function reviewChange(context: RepositoryContext, options: ReviewOptions): Promise<ReviewReport> {
  const { repository, run } = context;
  context.showStatus('starting');
  const isOfCommits = options.base !== undefined;
  const base = options.base === undefined ? repository.head : await forkPoint(repository, options.base);
  if (isOfCommits && (await hasUncommittedWork(repository))) {
    run.warn('Uncommitted work is not in the review, as --base compares commits.');
  }

  return withStateStore(context, [base, repository.head], async (states) => {
    const review: ReviewContext = { context, states, base, isWholeTree: Boolean(options.max), runs: new Map() };
    const state = isOfCommits ? repository.head : await states.workingState();
    const first = await assess(review, state);
    if (!options.fix || !options.verify || !first.critique || first.errors.length > 0) {
      return conclude(review, first, null, isOfCommits);
    }
    try {
      const { assessment, fix } = await fixFindings(review, options.verify, state, first);
      return await conclude(review, assessment, fix, isOfCommits);
    } catch (error) {
      return conclude(
        review,
        { ...first, critique: null, errors: [describeCause(error, context.options.signal)] },
        null,
        isOfCommits,
      );
    }
  });
}

async function conclude(
  { context, base, isWholeTree }: ReviewContext,
  { files, shownDiff, gates, findings, areas, errors, critique }: Assessment,
  fix: FixReport | null,
  isOfCommits: boolean,
): Promise<ReviewReport> {
  const judged = fix?.unresolved.length ? 'reject' : (critique?.decision ?? null);
  // A warning must not let a change pass where the same change without it would not.
  const isUnverified = judged !== null && judged !== 'reject' && isUnchecked(gates);
  const decision = isUnverified ? 'unverified' : judged;
  if (errors.length === 0) context.dropJournals();
  if (errors.length === 0 && decision !== null) {
    const subject = isWholeTree ? 'the whole tree' : listSome(files, 3);
    const lesson = critique?.flags.join(' ') || areas[0]?.reading?.summary || 'Nothing was found.';
    const named = new Set([...findings.flatMap(({ file }) => file ?? []), ...files]);
    await noteOutcome(context, { kind: 'review', subject, outcome: decision, lesson, files: [...named] });
  }
  if (shownDiff !== '') {
    await orWarn(
      () => writeFileAtomically(join(context.run.folder, 'reviewed.diff'), shownDiff),
      (cause) => context.run.warn(`The diff was not saved: ${cause}.`),
    );
  }
  const gaps = isUnverified ? [UNVERIFIED] : errors;
  const unrejected = gaps.length > 0 ? 'not-run' : 'passed';
  const changeScope = isOfCommits ? 'commits' : 'working-tree';
  return saveReport(context, { outcome: decision === 'reject' ? 'rejected' : unrejected, errors: gaps }, {
    version: 2,
    decision,
    score: isUnverified ? null : (critique?.score ?? null),
    scope: isWholeTree ? 'whole-tree' : changeScope,
    base,
    files,
    gates,
    findings,
    areas: areas.map(({ name, files: inArea, reading }) => ({
      name,
      files: inArea,
      decision: reading?.decision ?? null,
      summary: reading?.summary ?? null,
    })),
    fix,
  } satisfies Partial<ReviewReport>);
}
