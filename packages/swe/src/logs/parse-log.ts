import { SwarphError, quote } from '@swarph/base';
import { cargo } from './cargo.ts';
import { django } from './django.ts';
import { go } from './go.ts';
import { jest } from './jest.ts';
import { junit } from './junit.ts';
import { type LogFormat, type TestResult, isFailing } from './log-format.ts';
import { matplotlib, pytest, pytestOptions, pytestV2, seaborn } from './pytest.ts';
import { sympy } from './sympy.ts';
import { tap } from './tap.ts';

/** The formats, by the name that an instance gives in `log_parser`. */
const LOG_FORMATS: Record<string, LogFormat> = {
  tap,
  junit,
  jest,
  go,
  cargo,
  parse_log_pytest: pytest,
  parse_log_pytest_options: pytestOptions,
  parse_log_pytest_v2: pytestV2,
  parse_log_astroid: pytest,
  parse_log_astropy: pytestV2,
  parse_log_django: django,
  parse_log_flask: pytest,
  parse_log_marshmallow: pytest,
  parse_log_matplotlib: matplotlib,
  parse_log_pvlib: pytest,
  parse_log_pydicom: pytestOptions,
  parse_log_pylint: pytestOptions,
  parse_log_pyvista: pytest,
  parse_log_requests: pytestOptions,
  parse_log_scikit: pytestV2,
  parse_log_seaborn: seaborn,
  parse_log_sphinx: pytestV2,
  parse_log_sqlfluff: pytest,
  parse_log_sympy: sympy,
  parse_log_xarray: pytest,
};

export const isParserName = (name: string): boolean => Object.hasOwn(LOG_FORMATS, name);

export function findLogFormat(parserName: string): LogFormat {
  if (!isParserName(parserName)) throw new SwarphError(`there is no log parser called ${quote(parserName)}.`);
  return LOG_FORMATS[parserName]!;
}

export function listTestResults(parserName: string, log: string): Iterable<TestResult> {
  // As in Python, a lone carriage return ends a line too.
  return findLogFormat(parserName).parse(log.replace(/\r\n?/g, '\n'));
}

/** Gives each test's status, by its id. */
export function parseLog(parserName: string, log: string): Map<string, string> {
  const { onRepeatedTest } = findLogFormat(parserName);
  const statuses = new Map<string, string>();
  for (const [id, status] of listTestResults(parserName, log)) {
    if (onRepeatedTest === 'last-wins' || !isFailing(statuses.get(id))) statuses.set(id, status);
  }
  return statuses;
}
