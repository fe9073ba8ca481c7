import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError } from '@swarph/base';
import { diffRuns, readRunFile, readRunProgress, readRunSoFar, readRunTexts } from '@swarph/bench';
import { compareModels } from '@swarph/engine';
import type { RunReaders, SavedRun } from '@swarph/report';
import { RUN_FILE, isBeating, savedRunFolders } from '@swarph/runs';
import { SOLVE_FILE, readSolveReport } from '@swarph/swe';
import { shownSolve } from '../swe/shown-solve.ts';

export function readersOf(home: string): RunReaders {
  return {
    folders: () => savedRunFolders(home),
    run: readRun,
    isRunning: isBeating,
    texts: readRunTexts,
    soFar: readRunSoFar,
    diffRuns,
    compareModels,
  };
}

function readRun(folder: string): SavedRun {
  const solveFile = join(folder, SOLVE_FILE);
  if (existsSync(solveFile)) return { kind: 'instances', ...shownSolve(readSolveReport(solveFile), folder) };
  // Read first, as a run drops its progress only after it has saved its report.
  const progress = readRunProgress(folder);
  if (existsSync(join(folder, RUN_FILE))) return { kind: 'pack', report: readRunFile(join(folder, RUN_FILE)) };
  if (progress) return { kind: 'unfinished pack', progress };
  throw new SwarphError(`${folder} holds no run.`);
}
