import { SwarphError, quote } from '@swarph/base';
import { parseDjango } from './django.ts';
import { parseJunit } from './junit.ts';
import { parseMatplotlib, parsePytest, parsePytestOptions, parsePytestV2, parseSeaborn } from './pytest.ts';
import { type LogParser, type TestResult, isFailing } from './status.ts';
import { parseSympy } from './sympy.ts';
import { parseTap } from './tap.ts';

const PARSERS: Record<string, LogParser> = {
  tap: parseTap,
  junit: parseJunit,
  parse_log_pytest: parsePytest,
  parse_log_pytest_options: parsePytestOptions,
  parse_log_pytest_v2: parsePytestV2,
  parse_log_astroid: parsePytest,
  parse_log_astropy: parsePytestV2,
  parse_log_django: parseDjango,
  parse_log_flask: parsePytest,
  parse_log_marshmallow: parsePytest,
  parse_log_matplotlib: parseMatplotlib,
  parse_log_pvlib: parsePytest,
  parse_log_pydicom: parsePytestOptions,
  parse_log_pylint: parsePytestOptions,
  parse_log_pyvista: parsePytest,
  parse_log_requests: parsePytestOptions,
  parse_log_scikit: parsePytestV2,
  parse_log_seaborn: parseSeaborn,
  parse_log_sphinx: parsePytestV2,
  parse_log_sqlfluff: parsePytest,
  parse_log_sympy: parseSympy,
  parse_log_xarray: parsePytest,
};

export const isParserName = (name: string): boolean => Object.hasOwn(PARSERS, name);

export const isOfficialParser = (name: string): boolean => name.startsWith('parse_log_');

export function resultsIn(parserName: string, log: string): Iterable<TestResult> {
  if (!isParserName(parserName)) throw new SwarphError(`there is no log parser called ${quote(parserName)}.`);
  // As in Python, a lone carriage return ends a line too.
  return PARSERS[parserName]!(log.replace(/\r\n?/g, '\n'));
}

/** Each test's status. Officially the last one seen counts; with `tap` and `junit`, nothing undoes a failure. */
export function parseLog(parserName: string, log: string): Map<string, string> {
  const statuses = new Map<string, string>();
  const lastWins = isOfficialParser(parserName);
  for (const [id, status] of resultsIn(parserName, log)) {
    if (lastWins || !isFailing(statuses.get(id))) statuses.set(id, status);
  }
  return statuses;
}
