import type { Expectation } from '../../instances/instance.ts';

/** Where a printed line can start, in source code: after a quotation mark, an escaped newline or `echo`. */
const LINE_START = String.raw`(?<=["'\x60]|\\n|echo )`;
const LINE_END = String.raw`(?=["'\x60]|\\n|$)`;

const MARKER = '>>>>> (Start|End|Test Exit)';
const PYTEST_RESULT = String.raw`${LINE_START}(PASSED|XFAIL|SKIPPED)(?= |["'\x60] ?[,+])| (PASSED|XFAIL)${LINE_END}`;

/** What each parser takes for a success. */
const RESULT_PATTERNS: Record<string, string> = {
  tap: String.raw`${LINE_START}ok(?= (\d|- |%|\$\{|\{|["'\x60] ?\+))`,
  junit: '<testcase ',
  parse_log_django: String.raw`\.\.\. +(ok|OK|skipped)\b`,
  parse_log_sympy: String.raw`(?<=(test_\w{0,200}|%s|\}|["']) )ok${LINE_END}`,
};

/** An id in one of these forms is a test's name and nothing else, unlike a plain word such as `total`. */
const TELLING_ID = /^test_\w+|(?<=::)test_\w+/;
const ADDED_LINES = /^\+(?!\+\+ ).*/gm;
const NOTHING = '(?!)';

/** Source code that would print a success. */
export function resultPattern({ log_parser: parser }: Expectation): RegExp {
  return new RegExp(`${MARKER}|${RESULT_PATTERNS[parser] ?? PYTEST_RESULT}`, 'g');
}

/** Code that knows which test is running can treat it specially. */
export function testNamePattern({ FAIL_TO_PASS: tests }: Expectation): RegExp {
  const names = new Set(tests.flatMap((test) => TELLING_ID.exec(test) ?? []));
  return new RegExp(names.size > 0 ? `\\b(${[...names].join('|')})\\b` : NOTHING, 'g');
}

/** Overwrites what those patterns find, rather than dropping lines, so that the code around it stays whole. */
export function garbled(diff: string, instance: Expectation): string {
  const pattern = new RegExp(`${resultPattern(instance).source}|${testNamePattern(instance).source}`, 'g');
  return diff.replace(ADDED_LINES, (line) => line.replace(pattern, (words) => 'x'.repeat(words.length)));
}
