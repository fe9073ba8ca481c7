import { join } from 'node:path';
import { SwarphError, writeFileAtomically } from '@swarph/base';

import { listPatchPaths, parsePatchFiles, withWorkspace } from '@swarph/workspace';
import {
  type Failure,
  describeFinding,
  findProductCode,
  isRunnerConfig,
  isTestPath,
  listProductCode,
} from '@swarph/agent';
import { attemptGoal } from '../attempt.ts';
import type { FixReport } from '../reports.ts';
import { type Assessment, assess } from './assess.ts';
import { type ReviewContext, revisionOf, verifyState } from './review-context.ts';

const MOST_ROUNDS = 2;
const MOST_PATHS_NAMED = 50;

/** An area's confirmed findings, and the files in which they may be fixed. */
interface Repair {
  area: string;
  faults: string[];
  files: string[];
  /** A change can break a caller that it does not touch, so a failed verification opens any product code to edits. */
  isAlsoAllowed?: PathCheck;
}

type PathCheck = (path: string) => boolean;

/** Tells tests and their configuration from product code, which may have a test's name. */
async function createTestCheck({ states, base }: ReviewContext, state: string): Promise<PathCheck> {
  const change = parsePatchFiles(await states.diff(base, state));
  const productCode = new Set([
    ...(await listProductCode(states.treeOf(base))),
    ...(await findProductCode(states.treeOf(state), change)),
  ]);
  return (path) => (isTestPath(path) && !productCode.has(path)) || isRunnerConfig(path);
}

/** Execution confirms a finding, and so does the model that read the area. A pattern's warning alone does not. */
function repairsFor({ files, added, findings, areas }: Assessment, decidesVerdict: PathCheck): Repair[] {
  // No run of the original tests would notice if a new one were weakened, so only a finding about it opens it to edits.
  const named = new Set(findings.filter(({ gate }) => gate === 'model' || gate === 'runtime').map(({ file }) => file));
  const guarded = new Set(added.filter((path) => decidesVerdict(path) && !named.has(path)));
  const editable = (paths: readonly string[]): string[] => paths.filter((path) => !guarded.has(path));

  const failures = findings.filter(({ severity }) => severity === 'error').map(describeFinding);
  const byArea = areas.map(({ name, files: inArea, reading }) => {
    const faults = reading?.findings.map(describeFinding) ?? [];
    if (reading?.decision === 'reject') faults.push(`- ${reading.summary}`);
    return { area: name, faults, files: editable(inArea) };
  });
  const repairs: Repair[] = [
    {
      area: 'the verification',
      faults: failures,
      files: editable(files),
      isAlsoAllowed: (path) => !decidesVerdict(path),
    },
    ...byArea,
  ];
  return repairs.filter(({ faults }) => faults.length > 0);
}

/** The state after a repair, or why the guard or the verification refuses it. */
async function repairArea(
  review: ReviewContext,
  command: string,
  state: string,
  repair: Repair,
  round: number,
): Promise<string | Failure> {
  const { context, states } = review;
  const { faults, files, isAlsoAllowed } = repair;
  const listed = new Set(files);
  const named = files.length > MOST_PATHS_NAMED ? ['Existing files that were reviewed, other than tests.'] : files;
  return withWorkspace(context.open(await revisionOf(review, state)), async (workspace) => {
    // A test run's output differs each time, and must not keep an unfinished repair from being resumed.
    const agent = context.createAgent(['fix', round, state, command, faults.map((fault) => fault.split('\n')[0])], {
      subject: repair.area,
      step: 'repair',
    });
    const { diff, failure } = await attemptGoal(context, agent, workspace, {
      goal: `A review confirmed these findings. Mend those that are still there, and nothing else.\n${faults.join('\n')}`,
      allow: isAlsoAllowed ? [...named, "Any product code, but no other test or test runner's configuration."] : named,
      isAllowed: (path) => listed.has(path) || Boolean(isAlsoAllowed?.(path)),
      command,
      check: async (patch) => verifyState(review, await states.patched(state, patch), command),
    });
    return failure ?? states.patched(state, diff);
  });
}

/** Repairs in private checkouts and reviews again. The user's files change only if nothing confirmed is left. */
export async function fixFindings(
  review: ReviewContext,
  command: string,
  start: string,
  first: Assessment,
): Promise<{ fix: FixReport; assessment: Assessment }> {
  const { context, states } = review;
  const decidesVerdict = await createTestCheck(review, start);
  let [state, last] = [start, first];
  const dropped: string[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = state;
    for (const repair of repairsFor(last, decidesVerdict)) {
      const repaired = await repairArea(review, command, state, repair, round);
      if (typeof repaired === 'string') state = repaired;
      else dropped.push(`A repair of ${repair.area} was dropped. ${repaired.summary}`);
    }
    if (state === before) break;
    last = await assess(review, state);
    if (last.errors.length > 0) throw new SwarphError(`the repairs could not be reviewed. ${last.errors.join(' ')}`);
  }

  const unresolved = repairsFor(last, decidesVerdict).map(({ area }) => area);
  // One repair often fixes what a dropped one was meant to fix.
  if (unresolved.length > 0) dropped.forEach(context.run.warn);
  const diff = await states.diff(start, state);
  const files = listPatchPaths(diff);
  if (diff === '') return { fix: { applied: false, files, unresolved, patch_file: null }, assessment: first };

  const patchFile = join(context.run.folder, 'patch.diff');
  await writeFileAtomically(patchFile, diff);
  const confirmed = repairsFor(first, decidesVerdict).flatMap(({ faults }) =>
    faults.map((fault) => fault.split('\n')[0]!),
  );
  const fix = { applied: unresolved.length === 0, confirmed, files, unresolved, patch_file: patchFile };
  // A binary patch fits only the very bytes that were verified, so an edit made meanwhile is never merged blindly.
  const complaint = fix.applied ? await states.applyToWorkingTree(await states.exactPatch(start, state)) : undefined;
  if (complaint === undefined) return { fix, assessment: fix.applied ? last : first };
  throw new SwarphError(
    `the verified fix was not applied, as the files have other edits. It is in ${patchFile}.\n${complaint}`,
  );
}
