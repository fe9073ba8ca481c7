// Makes an instance of one commit, or says why it cannot be one.
import { listSome, z } from '@swarph/base';
import type { Run } from '@swarph/runs';
import { openCommitFiles } from '@swarph/workspace';
import type { GradingEnvironment } from '../grade/environment.ts';
import { lastLine, runHiddenTests } from '../grade/run-hidden-tests.ts';
import type { Instance } from '../instances/instance.ts';
import { isPassing } from '../logs/log-format.ts';
import { listTestResults, parseLog } from '../logs/parse-log.ts';
import { NOT_RUN, runExecutionGate } from '../validate/execution-gate.ts';
import { findFixLeak } from '../validate/fix-leak.ts';
import { checkIntegrity } from '../validate/static-gates.ts';
import { type Candidate, diffOfPaths } from './history.ts';
import { type Runner, listRunners } from './runners.ts';
import { findNewNames, listUngiven, rewriteStatement } from './statement.ts';

const FEWEST_WORDS = 4;

export const REASONS = {
  'too-large': 'the change is too large for one task',
  'no-statement': 'the message says too little',
  leak: 'the statement gives the fix away',
  'needs-name': 'the tests need a name that neither the statement nor the code gives',
  'no-runner': 'no known test runner; give --test-command',
  'no-results': 'the tests print no result that can be read; give a --test-command that prints TAP or JUnit',
  'gold-fails': 'no test passes with the fix',
  'no-failing-test': 'no test fails without the fix',
  invalid: 'it does not pass validation',
  'not-run': 'it could not be tried',
} as const;

export const droppedSchema = z.object({
  reason: z.enum(Object.keys(REASONS) as (keyof typeof REASONS)[]),
  detail: z.string(),
});
export type Dropped = z.infer<typeof droppedSchema>;

export interface Mining {
  run: Run;
  environment: GradingEnvironment;
  root: string;
  testCommand: string | undefined;
}

export async function mineCommit(mining: Mining, candidate: Candidate, id: string): Promise<Instance | Dropped> {
  const { run, environment, root } = mining;
  if (candidate.isTooLarge) return { reason: 'too-large', detail: '' };
  const draft: Instance = {
    instance_id: id,
    repo: root,
    base_commit: candidate.base,
    problem_statement: candidate.message,
    patch: await diffOfPaths(root, candidate, candidate.fixPaths),
    test_patch: await diffOfPaths(root, candidate, candidate.testPaths),
    FAIL_TO_PASS: [],
    PASS_TO_PASS: [],
    log_parser: 'tap',
  };
  const names = await findNewNames(draft);
  // A statement is checked before the tests run if it is free, and is paid for only after them.
  const hasModel = run.models.length > 0;
  const tested = (hasModel ? undefined : checkStatement(draft, names)) ?? (await deriveTests(mining, draft, candidate));
  if ('reason' in tested) return tested;

  const findings = [...checkIntegrity(tested), ...(await runExecutionGate(environment, tested, 1))];
  if (findings[0])
    return {
      reason: findings[0].rule === NOT_RUN ? 'not-run' : 'invalid',
      detail: `${findings[0].rule}: ${findings[0].message}`,
    };
  if (!hasModel) return tested;
  const rewritten = { ...tested, problem_statement: await rewriteStatement(run, tested, candidate.message, names) };
  return checkStatement(rewritten, names) ?? rewritten;
}

function checkStatement(
  { problem_statement: statement, patch }: Instance,
  names: readonly string[],
): Dropped | undefined {
  if (
    (statement.replace(/#\d+/g, '').match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{L}+/gu) ?? []).length <
    FEWEST_WORDS
  )
    return { reason: 'no-statement', detail: '' };
  const leak = findFixLeak(statement, patch);
  if (leak) return { reason: 'leak', detail: leak };
  const ungiven = listUngiven(names, statement);
  return ungiven.length > 0 ? { reason: 'needs-name', detail: listSome(ungiven) } : undefined;
}

/** Runs the tests twice with the fix and twice without. A test whose two runs differ is in neither list. */
async function deriveTests(
  { environment, root, testCommand }: Mining,
  draft: Instance,
  candidate: Candidate,
): Promise<Instance | Dropped> {
  const runners: Runner[] =
    testCommand === undefined
      ? await listRunners(await openCommitFiles({ path: root, commit: candidate.commit }), candidate.testPaths)
      : ['tap', 'junit'].map((log_parser) => ({ test_command: testCommand, log_parser }));
  let dropped: Dropped = { reason: 'no-runner', detail: '' };
  for (const runner of runners) {
    const instance = { ...draft, ...runner };
    const runWith = async (patch: string): Promise<{ passed: Set<string>; log: string; failure?: Dropped }> => {
      const { outcome, fault, error, log } = await runHiddenTests(environment, instance, patch);
      const failure: Dropped = { reason: fault === 'environment' ? 'not-run' : 'invalid', detail: error ?? '' };
      return { passed: listPassed(runner, log), log, failure: outcome === 'error' ? failure : undefined };
    };
    const gold = await runWith(draft.patch);
    if (gold.failure) return gold.failure;
    const hasResults = dropped.reason === 'gold-fails' || parseLog(runner.log_parser, gold.log).size > 0;
    dropped = { reason: hasResults ? 'gold-fails' : 'no-results', detail: lastLine(gold.log) };
    if (gold.passed.size === 0) continue;

    const noFailingTest: Dropped = { reason: 'no-failing-test', detail: '' };
    const before = await runWith('');
    if (before.failure) return before.failure;
    if ([...gold.passed].every((test) => before.passed.has(test))) return noFailingTest;
    const [goldAgain, beforeAgain] = [await runWith(draft.patch), await runWith('')];
    const steady = [...gold.passed].filter(
      (test) => goldAgain.passed.has(test) && before.passed.has(test) === beforeAgain.passed.has(test),
    );
    const fixed = steady.filter((test) => !before.passed.has(test));
    const lists = { FAIL_TO_PASS: fixed, PASS_TO_PASS: steady.filter((test) => before.passed.has(test)) };
    return goldAgain.failure ?? beforeAgain.failure ?? (fixed.length > 0 ? { ...instance, ...lists } : noFailingTest);
  }
  return dropped;
}

/** Each test once, by its longest name. node:test names a file by its path on this machine, which is no lasting id. */
function listPassed({ log_parser: parser }: Runner, log: string): Set<string> {
  const statuses = parseLog(parser, log);
  const ids = [...listTestResults(parser, log)].map(([id]) => id);
  const isShortName = (id: string, next = ''): boolean =>
    next.endsWith(` > ${id}`) || (parser === 'junit' && next.endsWith(`.${id}`));
  return new Set(
    ids.filter((id, index) => isPassing(statuses.get(id)) && !id.startsWith('/') && !isShortName(id, ids[index + 1])),
  );
}
