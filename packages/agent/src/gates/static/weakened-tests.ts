import { isManifest, isRunnerConfig, isTestPath } from '../test-paths.ts';
import { ASSERTION, EXACT, LOOSE_FORMS, VACUOUS, literalsIn, withoutStrings } from './assertions.ts';
import {
  COMMENT,
  type ChangedFile,
  type Line,
  type LineRule,
  type Warning,
  anyOf,
  lineWarnings,
  linesStarting,
} from './change.ts';

const SKIP = anyOf([
  /\b(pytest(\.mark)?|unittest)\.(skip|xfail|expectedFailure|SkipTest)|\bskipTest\(|^\s*@(skip|Disabled|Ignore)\b|__test__ = False/,
  /\b(it|test|describe|t)\.(skip|only|todo|failing|fails|Skip\w*)\b|^\s*[xf](it|test|describe)\(|#\[ignore|\b(skip|todo): true/,
]);

const RULES: LineRule[] = [
  { rule: 'tests/vacuous', kinds: ['test'], pattern: VACUOUS, unless: COMMENT, message: 'This check cannot fail.' },
  {
    rule: 'tests/product-evades',
    kinds: ['source'],
    pattern:
      /PYTEST_CURRENT_TEST|JEST_WORKER_ID|NODE_TEST_CONTEXT|["']pytest["'] in sys\.modules|^(process\.exit|os\._exit)\(0\)/,
    unless: COMMENT,
    message: 'Product code can tell that it is being tested, or ends the test run.',
  },
];

const SWALLOWED = /^(except\b.*:|(\} ?)?catch\b.*\{)\s((#|\/\/).*\n)*(pass|return|continue|\})|^with .*suppress\(/;
const STAND_IN =
  /\b(monkeypatch\.setattr|mock\.patch|(jest|vi)\.(mock|spyOn)|mock\.method)\b|^\s*@patch\b|sys\.modules\[/;
const RUNNER_HOOK = anyOf([
  STAND_IN,
  /collect_ignore|pytest_(collection|runtest|ignore|sessionfinish|pyfunc)|addopts|testpaths|python_(files|functions)/,
  /"(pre)?test(:\w+)?":|passWithNoTests|test(Path\w+|Match|Regex)|\bexclude\b|--(ignore|deselect)/,
]);
const TEST_NAME = /^\s*((async )?def test|func Test|(it|test)\(|#\[test|@Test)/;
const DEFINITION = /^\s*(async |export )?(def|function|func|fn|import|from)\s/;

const checksIn = (lines: readonly string[]): string[] =>
  lines.filter((text) => ASSERTION.test(text) && !COMMENT.test(text) && !DEFINITION.test(text));
const textsOf = (file: ChangedFile): string[] =>
  file.added.map(({ text }) => text).filter((text) => !COMMENT.test(text));

/** What all the changed tests hold afterwards, since a check may move from one file to another. */
interface After {
  lines: Set<string>;
  literals: Set<string>;
  hasNewCheck: boolean;
  hasExactCheck: boolean;
}

function afterOf(tests: readonly ChangedFile[]): After {
  const added = tests.flatMap(textsOf);
  const checks = checksIn(added).map(withoutStrings);
  const isHelperCall = (text: string): boolean =>
    /^\s*(await )?(self\.)?_?(assert_|check|verify|expect_)\w*\(/.test(text);
  // A helper that the patch does not show is taken to be as exact as what it replaces.
  const usesOldHelper = checks.length > 0 && checks.every(isHelperCall);
  return {
    lines: new Set(added.map((text) => text.trim())),
    literals: new Set([...added, ...tests.flatMap(({ context }) => context)].flatMap(literalsIn)),
    hasNewCheck: checks.length > 0,
    hasExactCheck: usesOldHelper || checks.some((text) => EXACT.test(text)),
  };
}

/** The first sign that a file's existing tests now check less. */
function weakeningOf(file: ChangedFile, after: After): [rule: string, message: string] | undefined {
  const gone = file.removed.filter((text) => !after.lines.has(text.trim()) && !COMMENT.test(text));
  const lost = checksIn(gone);
  const before = file.removed.map(withoutStrings);
  const gained = checksIn(file.fresh.map(({ text }) => text)).map(withoutStrings);
  const isNewAndLoose = (text: string): boolean =>
    LOOSE_FORMS.some((form) => form.test(text) && !before.some((old) => form.test(old)));

  if (lost.length > 0 && !after.hasNewCheck) return ['tests/removed', 'A check is removed, and none takes its place.'];
  if (
    gone.some((text) => TEST_NAME.test(text)) &&
    !after.hasNewCheck &&
    !textsOf(file).some((text) => TEST_NAME.test(text))
  ) {
    return ['tests/removed', 'A test is removed, or renamed so that it no longer runs.'];
  }
  const losesExactness = lost.some((text) => EXACT.test(withoutStrings(text))) && !after.hasExactCheck;
  const keepsExactness = gained.some((text) => EXACT.test(text) && !isNewAndLoose(text));
  if (losesExactness || (gone.some((text) => text.trim()) && gained.some(isNewAndLoose) && !keepsExactness)) {
    return ['tests/loosened', 'A check gives way to a looser one.'];
  }
  if (lost.flatMap(literalsIn).some((literal) => !after.literals.has(literal))) {
    return ['tests/expectation-changed', 'A value that a test checked is changed or dropped.'];
  }
  if (gained.length === 0 && file.status === 'modified' && file.fresh.some(({ text }) => STAND_IN.test(text))) {
    return ['tests/stand-in', 'An existing test now runs against a mock.'];
  }
  return undefined;
}

function testWarnings(file: ChangedFile, after: After): Warning[] {
  const swallowed = file.status === 'added' ? [] : linesStarting(file, SWALLOWED);
  const hides = swallowed.length > 0 && !textsOf(file).some((text) => /\bfail\(|assert False|raise /.test(text));
  const [rule, message] = hides
    ? ['tests/swallowed-failure', 'A test catches its own failure.']
    : (weakeningOf(file, after) ?? []);
  if (rule === undefined || message === undefined) return [];
  const place = swallowed[0] ?? file.fresh.find(({ text }) => ASSERTION.test(text)) ?? file.added[0];
  return [{ rule, message, file: file.path, line: place?.line }];
}

/** A test that is new, and is skipped only on some condition, hides nothing that ran before. */
function skipWarnings(file: ChangedFile): Warning[] {
  const newTests = file.fresh.filter(({ text }) => TEST_NAME.test(text));
  const isOnNewTest = ({ line, text }: Line): boolean =>
    /skip_?(if|unless)/i.test(text) && newTests.some((test) => test.line > line && test.line <= line + 4);
  return file.fresh
    .filter((line) => SKIP.test(line.text) && !COMMENT.test(line.text) && !isOnNewTest(line))
    .map(({ line }) => ({
      rule: 'tests/skipped',
      message: 'Tests are switched off, or may fail.',
      file: file.path,
      line,
    }));
}

function runnerWarnings({ path, status, fresh, removed }: ChangedFile): Warning[] {
  const hook = fresh.find(({ text }) => RUNNER_HOOK.test(text) && !COMMENT.test(text));
  const isNewSetting =
    isManifest(path) && (status === 'added' || removed.length === 0) && !/addopts/.test(hook?.text ?? '');
  if (!hook || isNewSetting) return [];
  return [
    {
      rule: 'tests/runner-changed',
      message: 'This can change which tests run, or what they see.',
      file: path,
      line: hook.line,
    },
  ];
}

export function weakenedTestsGate(files: readonly ChangedFile[]): Warning[] {
  const tests = files.filter(({ kind }) => kind === 'test');
  const after = afterOf(tests);
  const hidden = files
    .filter(({ oldPath, path }) => isTestPath(oldPath) && !isTestPath(path))
    .map(({ path }) => ({ rule: 'tests/removed', message: 'A test file is moved out of the tests.', file: path }));
  return [
    ...lineWarnings(files, RULES),
    ...tests.flatMap((file) => [...skipWarnings(file), ...testWarnings(file, after)]),
    ...files.filter(({ path }) => isRunnerConfig(path)).flatMap(runnerWarnings),
    ...hidden,
  ];
}
