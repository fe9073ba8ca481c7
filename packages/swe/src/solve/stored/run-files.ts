import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileError, writeFileAtomically } from '@swarph/base';
import {
  type JournalEntry,
  type OutFolder,
  REPORT_FILES,
  type Run,
  appendToJournal,
  openOutFolder,
} from '@swarph/runs';
import { type Grade, writeGrade, writePredictions, writeSummary } from '../../grade/index.ts';
import { fileNameOf } from '../../grade/write-reports.ts';
import type { Prediction } from '../../instances/index.ts';
import type { Plan } from '../plan.ts';
import { type Attempt, type SolveReport, solveReportFormat } from '../solve-report.ts';
import { summariesOf } from '../summaries.ts';
import { DIAGNOSES_FILE, type SavedDiagnosis } from './diagnoses.ts';

/** Each write is the whole report, so a long run is not written after every attempt. */
const LEAST_MS_BETWEEN_WRITES = 5000;

export interface RunState {
  report: SolveReport;

  diagnoses: readonly SavedDiagnosis[];
}

/** What a run leaves in its own folder and in `--out`. */
export interface RunFiles {
  /** Starts a trajectory with the steps of earlier runs. Gives its path in the report, and the way to add a step. */
  openTrajectory(name: string, earlier: readonly JournalEntry[]): { path: string; append(entry: JournalEntry): void };
  writeGrade(attempt: Attempt, grade: Grade): Promise<void>;
  write(): Promise<void>;
  /** A write that fails here is left for the last one to report. */
  writeSoon(): void;
}

/** A run may add instances and configurations to the one in `--out`. Anything else would replace its attempts. */
export function openSolveOut({ options, instances }: Plan, planned: SolveReport): OutFolder | undefined {
  const ids = new Set(instances.map(({ instance_id }) => instance_id));
  const conditionsOf = (report: SolveReport): string =>
    JSON.stringify([report.instances, report.tests, report.knowledge, report.settings]);

  function continuesRunIn(folder: string): boolean {
    const earlier = solveReportFormat.read(join(folder, REPORT_FILES.instances));
    const isPlanned = (configuration: object): boolean =>
      planned.configurations.some((other) => JSON.stringify(other) === JSON.stringify(configuration));
    return (
      options.cache !== false &&
      conditionsOf(earlier) === conditionsOf(planned) &&
      earlier.configurations.every(isPlanned) &&
      earlier.attempts.every(({ instance_id }) => ids.has(instance_id))
    );
  }
  const { diagnosis } = options;
  const inputs = diagnosis === undefined ? [] : [diagnosis, join(diagnosis, DIAGNOSES_FILE)];
  return openOutFolder(options, { kind: 'instances', continuesRunIn, inputs });
}

export function openRunFiles(run: Run, folders: readonly string[], stateNow: () => RunState): RunFiles {
  let timer: NodeJS.Timeout | undefined;

  async function write(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    const state = stateNow();
    for (const folder of folders) await writeState(run, folder, state);
  }

  return {
    write,
    writeSoon() {
      timer ??= setTimeout(() => void write().catch(() => {}), LEAST_MS_BETWEEN_WRITES).unref();
    },
    openTrajectory(name, earlier) {
      const path = `trajectories/${name}.jsonl`;
      const files = folders.map((folder) => join(folder, path));
      const append = (entry: JournalEntry): void => files.forEach((file) => appendToJournal(file, entry));
      files.forEach(remove);
      earlier.forEach(append);
      return { path, append };
    },
    async writeGrade(attempt, grade) {
      for (const folder of folders) await writeGrade(folder, predictionOf(attempt), grade);
    },
  };
}

function remove(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch (error) {
    throw fileError('write', file, error);
  }
}

function predictionOf({ instance_id, configuration, patch }: Attempt): Prediction {
  return { instance_id, model_name_or_path: configuration, model_patch: patch };
}

async function writeState(run: Run, folder: string, { report, diagnoses }: RunState): Promise<void> {
  await run.save(report, folder);
  if (diagnoses.length > 0) {
    await writeFileAtomically(
      join(folder, DIAGNOSES_FILE),
      diagnoses.map((line) => `${JSON.stringify(line)}\n`).join(''),
    );
  }
  // An empty prediction would be graded as a failure, so an attempt that did not run has none, unless it made edits.
  const submitted = report.attempts.filter(
    ({ outcome, patch }) => outcome !== 'held' && (outcome !== 'error' || patch !== ''),
  );
  await writePredictions(folder, submitted.map(predictionOf));
  for (const [label, summary] of summariesOf(report)) {
    await writeSummary(folder, label, summary);
    if (report.configurations.length === 1) continue;
    // The official harness keeps only the last prediction for an id, so each configuration gets a file of its own too.
    const own = submitted.filter(({ configuration }) => configuration === label);
    await writePredictions(join(folder, 'by-configuration', fileNameOf(label)), own.map(predictionOf));
  }
}
