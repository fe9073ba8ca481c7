// The datasets' test ids were recorded with these quirks, such as an id cut at its first space. Tidier reading fails gold.
import {
  type LogFormat,
  PRINTED_LINE_END,
  PRINTED_LINE_START,
  STATUSES,
  type TestResult,
  linesBetween,
  wordsOf,
} from './log-format.ts';

/** In `SKIPPED [3] file.py:10: reason`, the count is no test. */
const SKIP_COUNT = /^\[\d+\]$/;
// oxlint-disable-next-line no-control-regex
const CONTROL_CHARACTERS = /[\u0001-\u001f]/g;
const COLOUR_CODES = /\[\d+m/g;

export const pytest: LogFormat = {
  parse: parsePytest,
  explain: explainPytest,
  onRepeatedTest: 'last-wins',
  needsMarkers: true,
  forgedSuccess: new RegExp(
    String.raw`${PRINTED_LINE_START}(PASSED|XFAIL|SKIPPED)(?= |["'\x60] ?[,+])| (PASSED|XFAIL)${PRINTED_LINE_END}`,
  ),
};
export const pytestOptions: LogFormat = { ...pytest, parse: parsePytestOptions };
export const pytestV2: LogFormat = { ...pytest, parse: parsePytestV2 };
export const matplotlib: LogFormat = { ...pytest, parse: parseMatplotlib };
export const seaborn: LogFormat = { ...pytest, parse: parseSeaborn };

const startsWithStatus = (line: string): boolean => STATUSES.some((status) => line.startsWith(status));
const isSkipCount = (status: string, word: string): boolean => status === 'SKIPPED' && SKIP_COUNT.test(word);

/** Of chained exceptions, every one is given. */
function explainPytest(log: string, id: string): string[] {
  const title = id.slice(id.indexOf('::') + 2).replaceAll('::', '.');
  const opens = (line: string): boolean => line.startsWith('_') && line.includes(` ${title} _`);
  const section = linesBetween(log, opens, (line) => /^(_+ [^_]|={3})/.test(line));
  return section.filter((line) => /^[E>] /.test(line)).map((line) => line.slice(1));
}

/** `STATUS id`, where the id is one word. */
function* parsePytest(log: string): Generator<TestResult> {
  for (const line of log.split('\n').filter(startsWithStatus)) {
    const [status = '', id] = wordsOf(line.startsWith('FAILED') ? line.replaceAll(' - ', ' ') : line);
    if (id !== undefined && !isSkipCount(status, id)) yield [id, status];
  }
}

function parseMatplotlib(log: string): Iterable<TestResult> {
  return parsePytest(log.replaceAll('MouseButton.LEFT', '1').replaceAll('MouseButton.RIGHT', '3'));
}

/** As `parsePytest`, with an absolute path among a test's parameters cut to its last part. */
function* parsePytestOptions(log: string): Generator<TestResult> {
  for (const [id, status] of parsePytest(log)) yield [withShortPath(id), status];
}

function withShortPath(id: string): string {
  const open = id.indexOf('[');
  const close = id.lastIndexOf(']');
  if (open < 0 || close < open) return id;
  const parameter = id.slice(open + 1, close);
  const isPath = parameter.startsWith('/') && !parameter.startsWith('//') && !parameter.includes('*');
  return `${id.slice(0, open)}[${isPath ? parameter.slice(parameter.lastIndexOf('/')) : parameter}]`;
}

/** `STATUS id` or `id STATUS`, perhaps in colour, where the id may hold spaces. */
function* parsePytestV2(log: string): Generator<TestResult> {
  for (const coloured of log.split('\n')) {
    const line = coloured.replace(COLOUR_CODES, '').replace(CONTROL_CHARACTERS, '');
    if (startsWithStatus(line)) {
      const [status = '', ...id] = wordsOf(line.startsWith('FAILED') ? line.split(' - ', 1)[0]! : line);
      if (id.length > 0 && !isSkipCount(status, id[0]!)) yield [id.join(' '), status];
    } else if (STATUSES.some((status) => line.endsWith(status))) {
      const words = wordsOf(line);
      if (words.length > 1) yield [words.slice(0, -1).join(' '), words.at(-1)!];
    }
  }
}

function* parseSeaborn(log: string): Generator<TestResult> {
  for (const line of log.split('\n')) {
    const [first = '', second] = wordsOf(line);
    if (second === undefined) continue;
    if (line.startsWith('FAILED')) {
      yield [second, 'FAILED'];
    } else if (line.includes(' PASSED ')) {
      if (second === 'PASSED') yield [first, 'PASSED'];
    } else if (line.startsWith('PASSED')) {
      yield [second, 'PASSED'];
    }
  }
}
