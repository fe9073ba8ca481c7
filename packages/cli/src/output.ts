import { type Paint, jsonText, painter, plainLines } from '@swarph/report';
import { hasColours, writeOut } from './standard-output.ts';

/** The meaning of each is the same for every command. */
export const EXIT = { passed: 0, rejected: 1, 'not-run': 2 } as const;

export type Outcome = keyof typeof EXIT;

export function worstOf(outcomes: readonly Outcome[]): Outcome {
  if (outcomes.includes('rejected')) return 'rejected';
  return outcomes.includes('not-run') ? 'not-run' : 'passed';
}

export const paint: Paint = (colour, text) => painter(hasColours())(colour, text);

/** Results, and nothing else, go to standard output. */
export function print(text: string): void {
  writeOut(`${text}\n`);
}

export function printResult<Result>(
  result: Result,
  asJson: boolean | undefined,
  asText: (result: Result, paint: Paint) => string,
): void {
  print(asJson ? jsonText(result) : asText(result, paint));
}

export function note(message: string): void {
  process.stderr.write(`${plainLines(message)}\n`);
}

export function warn(message: string): void {
  note(`warning: ${message}`);
}

export function complain(message: string): void {
  note(`error: ${message}`);
}
