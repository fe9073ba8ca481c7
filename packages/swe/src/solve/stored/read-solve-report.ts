import { SwarphError, isRecord, readJsonFile } from '@swarph/base';
import type { SolveReport } from '../solve-report.ts';

const MAX_MEGABYTES = 500;
/** A report may come from anyone, and must not lead a reader to other files. */
const TRAJECTORY_PATH = /^trajectories\/[^/\\]+\.jsonl$/;

export function readSolveReport(file: string): SolveReport {
  const saved = readJsonFile(file, MAX_MEGABYTES);
  if (isRecord(saved) && 'attempts' in saved && Number(saved.version) > 1) {
    throw new SwarphError(`${file} was written by a later swarph. Upgrade to read it.`);
  }
  if (isSolveReport(saved)) return saved;
  throw new SwarphError(`${file} is not a result of \`swarph swe run\`. Name a solve.json from its --out folder.`);
}

function isSolveReport(value: unknown): value is SolveReport {
  if (!isRecord(value) || value.version !== 1 || !Array.isArray(value.configurations)) return false;
  return Array.isArray(value.attempts) && value.attempts.every(isAttempt);
}

function isAttempt(value: unknown): boolean {
  if (!isRecord(value) || !Array.isArray(value.trajectories)) return false;
  const texts = [value.instance_id, value.configuration, value.outcome, value.patch];
  return (
    texts.every((text) => typeof text === 'string') &&
    value.trajectories.every((path) => TRAJECTORY_PATH.test(String(path)))
  );
}
