/** A test's id and its status: one of `STATUSES` or, as the official parsers have it, a word that starts with one. */
export type TestResult = readonly [id: string, status: string];

/** Gives each result that a log holds, in order, repeats included. */
export type LogParser = (log: string) => Iterable<TestResult>;

export const STATUSES = ['PASSED', 'FAILED', 'ERROR', 'SKIPPED', 'XFAIL'] as const;

export const isPassing = (status: string | undefined): boolean => status === 'PASSED' || status === 'XFAIL';

export const isFailing = (status: string | undefined): boolean => status === 'FAILED' || status === 'ERROR';

export const wordsOf = (line: string): string[] => line.match(/\S+/g) ?? [];
