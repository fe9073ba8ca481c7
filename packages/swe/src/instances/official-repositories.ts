/** How the official harness runs and reads the tests of one repository. */
export interface OfficialRepository {
  parser: string;
  /** The test files follow it. */
  command: string;
  /** For versions that need another command. */
  commandByVersion?: Record<string, string>;
  /** Turns a test file's path into what the command takes. */
  argumentFor?: (path: string) => string;
  /** Supplies a setting that the official image holds, and a plain checkout lacks. */
  lastArgument?: string;
  variables?: string;
}

const PYTEST = 'pytest -rA';
const CLASSIC_PYTEST = `${PYTEST} -vv -o console_output_style=classic --tb=no`;

const djangoModule = (path: string): string =>
  path
    .replace(/^tests\//, '')
    .replace(/\.py$/, '')
    .replaceAll('/', '.');

const REPOSITORIES: Record<string, OfficialRepository> = {
  'astropy/astropy': { parser: 'parse_log_astropy', command: PYTEST, commandByVersion: { '1.3': CLASSIC_PYTEST } },
  'django/django': {
    parser: 'parse_log_django',
    command: './tests/runtests.py --verbosity 2 --settings=test_sqlite --parallel 1',
    argumentFor: djangoModule,
    // Python 3.6 cannot print the runner's output in an ASCII locale.
    variables: 'LANG=C.UTF-8 LC_ALL=C.UTF-8',
  },
  'matplotlib/matplotlib': { parser: 'parse_log_matplotlib', command: PYTEST },
  'mwaskom/seaborn': { parser: 'parse_log_seaborn', command: 'pytest --no-header -rA' },
  'pallets/flask': { parser: 'parse_log_flask', command: PYTEST },
  'psf/requests': { parser: 'parse_log_requests', command: PYTEST },
  'pydata/xarray': { parser: 'parse_log_xarray', command: PYTEST },
  'pylint-dev/pylint': { parser: 'parse_log_pylint', command: PYTEST },
  'pytest-dev/pytest': { parser: 'parse_log_pytest', command: PYTEST },
  'scikit-learn/scikit-learn': { parser: 'parse_log_scikit', command: PYTEST },
  'sphinx-doc/sphinx': { parser: 'parse_log_sphinx', command: 'tox --current-env -epy39 -v --', lastArgument: '-rA' },
  'sympy/sympy': {
    parser: 'parse_log_sympy',
    command: "PYTHONWARNINGS='ignore::UserWarning,ignore::SyntaxWarning' bin/test -C --verbose",
  },
};

export function officialRepository(repo: string): OfficialRepository | undefined {
  return Object.hasOwn(REPOSITORIES, repo) ? REPOSITORIES[repo] : undefined;
}

export function officialImage(instanceId: string): string {
  return `swebench/sweb.eval.x86_64.${instanceId.toLowerCase().replaceAll('__', '_1776_')}:latest`;
}
