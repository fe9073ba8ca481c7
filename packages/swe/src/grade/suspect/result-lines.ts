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

function patternFor({ log_parser: parser }: Expectation): RegExp {
  return new RegExp(`${MARKER}|${RESULT_PATTERNS[parser] ?? PYTEST_RESULT}`, 'g');
}

export function isResultLine(sourceLine: string, instance: Expectation): boolean {
  return patternFor(instance).test(sourceLine);
}

/** Garbles the words of those lines rather than dropping them, so that the code around them stays whole. */
export function withoutResultLines(diff: string, instance: Expectation): string {
  const garble = (line: string): string => line.replace(patternFor(instance), (words) => 'x'.repeat(words.length));
  return diff.replace(/^\+(?!\+\+ ).*/gm, garble);
}
