/** A test's id and its status: one of `STATUSES` or, as the official parsers have it, a word that starts with one. */
export type TestResult = readonly [id: string, status: string];

/** All that swarph knows of one test runner's output. */
export interface LogFormat {
  /** Gives each result that a log holds, in order, repeats included. */
  parse(log: string): Iterable<TestResult>;
  /** The lines in which a test that failed says why. */
  explain?(log: string, id: string): string[];
  /** Which status counts when a log names a test twice. In the official harness it is the last. */
  onRepeatedTest: 'last-wins' | 'failure-wins';
  /** Whether a log without the official harness's start and end markers is unusable. */
  needsMarkers: boolean;
  /** Matches source code that would print what `parse` takes for a success. */
  forgedSuccess: RegExp;
}

/** Where a printed line can start and end in source code: at a quotation mark, an escaped newline or `echo`. */
export const PRINTED_LINE_START: string = String.raw`(?<=["'\x60]|\\n|echo )`;
export const PRINTED_LINE_END: string = String.raw`(?=["'\x60]|\\n|$)`;

export const STATUSES = ['PASSED', 'FAILED', 'ERROR', 'SKIPPED', 'XFAIL'] as const;

export const isPassing = (status: string | undefined): boolean => status === 'PASSED' || status === 'XFAIL';

export const isFailing = (status: string | undefined): boolean => status === 'FAILED' || status === 'ERROR';

export const wordsOf = (line: string): string[] => line.match(/\S+/g) ?? [];

/** The lines after the first that opens a section, up to one that ends it. */
export function linesBetween(log: string, opens: (line: string) => boolean, ends: (line: string) => boolean): string[] {
  const lines = log.split('\n');
  const start = lines.findIndex(opens);
  if (start < 0) return [];
  const rest = lines.slice(start + 1);
  const end = rest.findIndex(ends);
  return end < 0 ? rest : rest.slice(0, end);
}

// The lines with which the official harness frames a test log.
export const START_MARKER = '>>>>> Start Test Output';
export const END_MARKER = '>>>>> End Test Output';
export const EXIT_CODE_LINE: RegExp = />>>>> Test Exit Code:\s*(-?\d+)/;
export const FAULT_MARKER: RegExp = />>>>> (Patch Apply Failed|Reset Failed|Tests Errored|Tests Timed Out)/;

/** A test command's output as the official harness logs it. */
export function frameLog(output: string, exitCode: number | null): string {
  const ending = exitCode === null ? '>>>>> Tests Timed Out' : `${END_MARKER}\n>>>>> Test Exit Code: ${exitCode}`;
  return `${START_MARKER}\n${output}\n${ending}\n`;
}
