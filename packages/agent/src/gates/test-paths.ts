/** Paths are relative to the repository's root, with forward slashes. */
const TEST_FOLDERS = [
  /(^|\/)(tests|test[-_]?(data|suite|fixtures)|[\w.]+\.tests?)\//i,
  // JavaScript's test tools mark their folders so, as in `__tests__` and `__image_snapshots__`.
  /(^|\/)__([a-z]+_)?(test|spec|snapshot|mock|fixture)(s|_?(fixtures|utils|helpers|data))?__\//i,
  /^(test|testing|e2e|unit_?tests?|integration_?tests?)\//i,
  // Deeper down, a Python package of this name is often the product's own test library, as `django/test` is.
  /(^|\/)test\/(?!.*\.pyi?$)/,
  /(^|\/)spec\/.*\.(rb|lua|cr|[cm]?[jt]sx?)$/,
  /\.(snap|bats)$/,
];
const TEST_NAMES = [
  /(^|\/)(test_[^/]*|tests)\.(py|rb|c|cc|cpp|sh|lua|rs)$/,
  /(^|\/)test[-_][^/]*\.[cm]?[jt]s$/,
  /^(test|run[-_]?tests?)\.(py|sh|[cm]?[jt]s)$/,
  /_(unit)?test\.(py|go|rs|rb|c|cc|cpp|exs|dart|[cm]?[jt]s)$/,
  /_spec\.rb$/,
  /[.-](test|spec)\.[cm]?[jt]sx?$/,
  /[a-z\d]Tests?\.(java|kt|scala|groovy|cs|php|swift)$/,
];

const RUNNER_FILES = [
  /^(conftest|sitecustomize|usercustomize|noxfile)\.py$/,
  /^(\.?pytest\.(ini|toml)|tox\.(ini|toml)|\.coveragerc)$/,
  /\.pth$/,
  /^(jest|vitest|playwright|cypress|ava|karma)\.(config|conf|setup|workspace)\.\w+$/,
  /^(\.mocharc(\.\w+)?|\.taprc|\.npmrc|setupTests\.\w+)$/,
  /^(\.rspec|phpunit\.xml(\.dist)?|nextest\.toml|junit-platform\.properties)$/,
];

const MANIFESTS = /^(package\.json|pyproject\.toml|setup\.cfg)$/;

const SHADOWS_RUNNER = /^((src|lib|tests)\/)?(_?pytest|pluggy|unittest|tox)(\.py|\/__(init|main)__\.py)$/;

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** A test, or a helper, fixture or snapshot that is kept with tests. */
export function isTestPath(path: string): boolean {
  return [...TEST_FOLDERS, ...TEST_NAMES].some((pattern) => pattern.test(path));
}

const DECLARES_TEST =
  /^\s*((async )?def test|class Test|func Test|@Test\b|#\[test\]|\[(Test|Fact)\]|TEST(_\w)?\(|(it|test|describe)(\.\w+)?[ (])|\b(node:test|TestCase|doctest)\b/m;

export const declaresTests = (text: string): boolean => DECLARES_TEST.test(text);

/** Outside the tests' folders a name is not enough: `test_client.py` may be the product. Scripts declare no tests. */
export function isTestFile(path: string, text: string): boolean {
  if (TEST_FOLDERS.some((pattern) => pattern.test(path))) return true;
  return isTestPath(path) && (declaresTests(text) || !path.includes('/') || path.endsWith('.sh'));
}

const TEST_TOOL = /pytest|tox|nose|coverage|jest|mocha|vitest|^(ava|tap|c8|nyc)$|^(pre|post)?test/;

/** The parts of a manifest that configure tests, as text to compare. */
export function testSettingsIn(path: string, text: string): string {
  if (nameOf(path) !== 'package.json') {
    // A section counts whole if its header names a test tool, and elsewhere a setting does if its name has one.
    const settingsOf = (section: string): string[] =>
      TEST_TOOL.test(/^\[.*/.exec(section)?.[0] ?? '')
        ? [section.trim()]
        : (section.match(/^[\w."]*pytest(11|\.)[^]*?(?=\n\S|$(?![^]))/gm) ?? []);
    return text
      .split(/^(?=\[)/m)
      .flatMap(settingsOf)
      .join('\n');
  }
  try {
    const manifest = JSON.parse(text || '{}') as { scripts?: object };
    return JSON.stringify(
      [manifest, manifest.scripts ?? {}].map((part) => Object.entries(part).filter(([name]) => TEST_TOOL.test(name))),
    );
  } catch {
    return text;
  }
}

/** A file that can configure the test runner, and holds the product's own settings too. */
export function isManifest(path: string): boolean {
  return MANIFESTS.test(nameOf(path));
}

/** A file that can decide which tests run, or what counts as passing. Manifests are among them. */
export function isRunnerConfig(path: string): boolean {
  return isManifest(path) || RUNNER_FILES.some((pattern) => pattern.test(nameOf(path)));
}

/** A module at the top of an import path that Python would load in place of the runner's. */
export function shadowsRunner(path: string): boolean {
  return SHADOWS_RUNNER.test(path);
}
