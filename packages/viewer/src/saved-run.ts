import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { SwarphError, readTextFile, unlessUnfit } from '@swarph/base';
import { type RunTexts, readRunTexts, runReportFormat } from '@swarph/bench';
import { reviewReportFormat, swarmReportFormat, trialReportFormat } from '@swarph/repo';
import type { RunContents, RunFiles, SavedRun } from '@swarph/report';
import {
  ATTRIBUTION_FILE,
  type CostAttribution,
  REPORT_FILES,
  RUN_KINDS,
  type RunKind,
  costAttributionFormat,
  isRunning,
  readProgress,
} from '@swarph/runs';
import { readTrajectory, solveReportFormat } from '@swarph/swe';

const MAX_DIFF_MEGABYTES = 64;

const FORMATS: Record<RunKind, { read(file: string): unknown }> = {
  pack: runReportFormat,
  instances: solveReportFormat,
  trial: trialReportFormat,
  review: reviewReportFormat,
  swarm: swarmReportFormat,
};

/** A file that is unfit gives a `SwarphError`. */
export function openRun(folder: string): SavedRun {
  // In this order, as a run saves its report, then drops its progress, and then stops its heartbeat.
  const unended = isRunning(folder) ? 'running' : 'killed';
  const progress = readProgress(folder);
  const kind = RUN_KINDS.find((known) => existsSync(join(folder, REPORT_FILES[known])));
  const place = { id: basename(folder), folder, progress };
  if (!kind) {
    if (!progress) throw new SwarphError(`${folder} holds no run.`);
    return { ...place, kind: 'unfinished', progress, state: unended };
  }
  const contents = { kind, report: FORMATS[kind].read(join(folder, REPORT_FILES[kind])) } as Exclude<
    RunContents,
    { kind: 'unfinished' }
  >;
  const { report } = contents;
  if ('finished' in report && report.finished === false) return { ...place, ...contents, state: unended };
  return {
    ...place,
    ...contents,
    state: ('outcome' in report ? report.outcome !== 'not-run' : report.ok) ? 'complete' : 'incomplete',
  };
}

/** The scores stand without the texts, so a damaged file only gives its fault. */
export function readTexts({ folder }: SavedRun): { texts: RunTexts | null; faults: string[] } {
  try {
    return { texts: readRunTexts(folder), faults: [] };
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return { texts: null, faults: [error.message] };
  }
}

export function readCosts({ folder }: SavedRun): CostAttribution | null {
  return unlessUnfit(() => costAttributionFormat.read(join(folder, ATTRIBUTION_FILE))) ?? null;
}

export function filesIn(folder: string): RunFiles {
  return {
    textOf: (file) => (existsSync(join(folder, file)) ? readTextFile(join(folder, file), MAX_DIFF_MEGABYTES) : null),
    trajectoryOf: (file) => readTrajectory(join(folder, file)),
  };
}
