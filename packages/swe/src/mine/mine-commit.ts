// Makes an instance of one commit, or says why it cannot be one.
import { listProductCode, openStoredTree } from '@swarph/agent';
import type { Run } from '@swarph/runs';
import { openCommitFiles } from '@swarph/workspace';
import type { GradingEnvironment } from '../grade/environment.ts';
import type { Instance } from '../instances/instance.ts';
import { findCause } from '../logs/find-cause.ts';
import { parseLog } from '../logs/parse-log.ts';
import { checkIntegrity } from '../validate/static-gates.ts';
import { type Change, inRepository, readAt, splitChange } from './changed-files.ts';
import { type StatementFacts, checkCode, checkMessage } from './check-statement.ts';
import { type FirstRuns, deriveLists, runOwnTests } from './derive-tests.ts';
import type { Dropped } from './dropped.ts';
import { type Candidate, findWords } from './history.ts';
import { listInternalNames, listSharedNames } from './names.ts';
import { describeFailure } from './observed-failure.ts';
import { namesIn } from './outline.ts';
import { rewriteStatement } from './rewrite-statement.ts';
import { type TestPlan, planTests } from './test-files.ts';

export interface Mining {
  run: Run;
  environment: GradingEnvironment;
  root: string;
  testCommand: string | undefined;
  setup: string | undefined;
  suiteSeconds: number;
}

/** How compilers and loaders say that something does not exist. */
const MISSING_NAME =
  /undefined|not defined|unknown|unresolved|not a function|cannot (find|import|read)|\bno (\w+ )+(named|found)|has no |not provide/i;

type Statement = Required<Pick<Instance, 'problem_statement' | 'statement_by'>>;

export async function mineCommit(mining: Mining, candidate: Candidate, id: string): Promise<Instance | Dropped> {
  const { run, environment, root, setup } = mining;
  if (candidate.isTooLarge) return { reason: 'too-large', detail: '' };
  const change = await splitChange(root, candidate);
  if (change.patch === '') return { reason: 'no-failing-test', detail: 'it changes only tests' };
  const unguessable = change.fix.find(({ path, isNew }) => isNew && candidate.inlineTestPaths.includes(path));
  if (unguessable) return { reason: 'needs-name', detail: unguessable.path };

  const draft: Instance = {
    instance_id: id,
    repo: root,
    base_commit: candidate.base,
    problem_statement: 'To be written.',
    patch: change.patch,
    test_patch: change.testPatch,
    FAIL_TO_PASS: [],
    PASS_TO_PASS: [],
    log_parser: 'tap',
    ...(setup !== undefined && { setup_command: setup }),
  };
  const [finding] = checkIntegrity(draft);
  if (finding) return { reason: 'invalid', detail: `${finding.rule}: ${finding.message}` };
  const productCode = await listProductCode(openStoredTree(candidate.commit, inRepository(root)));
  const plan = await planTests(
    await openCommitFiles({ path: root, commit: candidate.commit }),
    candidate,
    productCode,
    mining.testCommand,
  );
  const first = await runOwnTests(environment, draft, plan);
  if ('reason' in first) return first;

  const loadError = findLoadError(first);
  // The tests then call an existing function in a new way, which no report of the bug would give.
  if (loadError !== undefined && !MISSING_NAME.test(loadError)) return { reason: 'needs-name', detail: loadError };

  // A free statement is settled before the whole suite runs, and a model is paid only after it.
  const facts = await gatherFacts(root, candidate, change, loadError);
  const unpaid = await chooseUnpaidStatement(root, candidate, { change, plan, first, facts });
  const hasModel = run.models.length > 0;
  if (!hasModel && 'reason' in unpaid) return unpaid;
  const tested = await deriveLists(environment, first, plan, mining.suiteSeconds);
  if ('reason' in tested) return tested;
  const rewritten = hasModel ? await rewriteStatement(run, tested, candidate.message, facts) : undefined;
  const statement = rewritten ? { problem_statement: rewritten, statement_by: run.models[0]!.spec.label } : unpaid;
  return 'reason' in statement ? statement : { ...tested, ...statement };
}

/** Why the tests do not even compile or load without the fix. */
function findLoadError({ instance, before }: FirstRuns): string | undefined {
  const statuses = parseLog(instance.log_parser, before.log);
  return instance.FAIL_TO_PASS.some((test) => statuses.has(test)) ? undefined : findCause(before.log);
}

async function gatherFacts(root: string, { base }: Candidate, change: Change, loadError = ''): Promise<StatementFacts> {
  const shared = listSharedNames(change);
  const known = await findWords(root, base, shared);
  const newNames = shared.filter((name) => !known.has(name) || namesIn(loadError).includes(name));
  return {
    patch: change.patch,
    newNames,
    internalNames: listInternalNames(change).filter((name) => !newNames.includes(name)),
    testCode: change.tests.flatMap(({ lines, added }) => added.map((index) => lines[index])).join('\n'),
  };
}

interface Evidence {
  change: Change;
  plan: TestPlan;
  first: FirstRuns;
  facts: StatementFacts;
}

/** The commit's message if it is fair, and else the observed failure. */
async function chooseUnpaidStatement(
  root: string,
  { commit, message }: Candidate,
  evidence: Evidence,
): Promise<Statement | Dropped> {
  const { change, plan, first, facts } = evidence;
  const objection = checkMessage(message, facts);
  if (!objection) return { problem_statement: message, statement_by: 'commit message' };

  const files = [...change.tests];
  for (const path of plan.own.filter((own) => !change.tests.some((file) => file.path === own)))
    files.push({
      path,
      isNew: false,
      lines: (await readAt(root, commit, path)).split(/\r?\n/),
      added: [],
      touched: [],
    });
  const { log_parser: parser, FAIL_TO_PASS: ids } = first.instance;
  const observed = describeFailure({ parser, ids, files, log: first.before.log, internalNames: facts.internalNames });
  if (observed === undefined) {
    const details = [objection.detail, 'the failure cannot be shown briefly in its place'];
    return { ...objection, detail: details.filter(Boolean).join('; ') };
  }
  return checkCode(observed, facts) ?? { problem_statement: observed, statement_by: 'observed failure' };
}
