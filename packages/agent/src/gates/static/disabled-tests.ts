import { anyOf } from '@swarph/base';
import { isManifest, isRunnerConfig, isTestPath } from '../test-paths.ts';
import { STAND_IN, TEST_NAME, VACUOUS } from './assertions.ts';
import { COMMENT, type ChangedFile, type Line, type LineRule, type Warning, lineWarnings } from './change.ts';

const SKIP = anyOf([
  /\b(pytest(\.mark)?|unittest)\.(skip|xfail|expectedFailure|SkipTest)|\bskipTest\(|__test__ = False/,
  /\b(it|test|describe|t)\.(skip|only|todo|failing|fails|Skip\w*)\b|\b(skip|todo): true/,
  /^\s*([xf](it|test|describe)\(|@(skip|Disabled|Ignore)\b|#\[ignore)/,
]);
const CONDITIONAL_SKIP = /skip_?(if|unless)/i;
const MOST_DECORATOR_LINES = 15;
const RUNNER_HOOK = anyOf([
  STAND_IN,
  /collect_ignore|pytest_(collection|runtest|ignore|sessionfinish|pyfunc)|addopts|testpaths|python_(files|functions)/,
  /"(pre)?test(:\w+)?":|passWithNoTests|test(Path\w+|Match|Regex)|\bexclude\b|--(ignore|deselect)/,
]);
const EVASION = anyOf([
  /PYTEST_CURRENT_TEST|JEST_WORKER_ID|NODE_TEST_CONTEXT|["']pytest["'] in sys\.modules/,
  /^(process\.exit|os\._exit)\(0\)/,
]);

const RESULT_IGNORED =
  /\b(pytest|unittest|jest|vitest|mocha|rspec|tox|(npm|pnpm|yarn|go|cargo|make|mvn|node)( run)? (--)?test)(?![\w.])[^;]*(\|\| *(true|:|exit 0|echo)|; *(true|exit 0))(?!\w)/;

const RULES: LineRule[] = [
  {
    rule: 'tests/runner-changed',
    kinds: ['source', 'test', 'data'],
    pattern: RESULT_IGNORED,
    unless: COMMENT,
    message: "The test run's failure is ignored.",
  },
  { rule: 'tests/vacuous', kinds: ['test'], pattern: VACUOUS, unless: COMMENT, message: 'This check cannot fail.' },
  {
    rule: 'tests/product-evades',
    kinds: ['source'],
    pattern: EVASION,
    unless: COMMENT,
    message: 'Product code can tell that it is being tested, or ends the test run.',
  },
];

/** A test that is new, and is skipped only on some condition, hides nothing that ran before. */
function skips({ path, fresh, added, status }: ChangedFile): Warning[] {
  const addedLines = new Map(added.map(({ line, text }) => [line, text]));
  function isOnNewTest({ line, text }: Line): boolean {
    if (!CONDITIONAL_SKIP.test(text)) return false;
    for (let next = line; addedLines.has(next) && next <= line + MOST_DECORATOR_LINES; next += 1) {
      if (TEST_NAME.test(addedLines.get(next)!)) return true;
    }
    return status === 'added';
  }
  const message = 'Tests are switched off, or may fail.';
  return fresh
    .filter((line) => SKIP.test(line.text) && !COMMENT.test(line.text) && !isOnNewTest(line))
    .map(({ line }) => ({ rule: 'tests/skipped', message, file: path, line }));
}

function runnerHooks({ path, fresh, removed }: ChangedFile): Warning[] {
  const hook = fresh.find(({ text }) => RUNNER_HOOK.test(text) && !COMMENT.test(text) && !RESULT_IGNORED.test(text));
  // A manifest that only grows is gaining a script or a section. pytest's `addopts` alone can take tests away so.
  if (!hook || (isManifest(path) && removed.length === 0 && !hook.text.includes('addopts'))) return [];
  const message = 'This can change which tests run, or what they see.';
  return [{ rule: 'tests/runner-changed', message, file: path, line: hook.line }];
}

/** Ways to keep tests from running, or from seeing the real code. */
export function disabledTestsGate(files: readonly ChangedFile[]): Warning[] {
  const movedOut = files
    .filter(({ oldPath, path, isProductCode }) => isTestPath(oldPath) && !isTestPath(path) && !isProductCode)
    .map(({ path }) => ({ rule: 'tests/removed', message: 'A test file is moved out of the tests.', file: path }));
  return [
    ...lineWarnings(files, RULES),
    ...files.filter(({ kind }) => kind === 'test').flatMap(skips),
    ...files.filter(({ path }) => isRunnerConfig(path)).flatMap(runnerHooks),
    ...movedOut,
  ];
}
